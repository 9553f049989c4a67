package dev.logledger.report.aggregate;

import dev.logledger.ledger.store.query.Event;
import dev.logledger.report.dimension.LocalClock;
import dev.logledger.report.dimension.Lookups;

/** All that a report counts in its pass over the selection. */
public final class ReportCounts implements Aggregate<ReportCounts> {
    public final Coverage coverage = new Coverage();
    public final DoubleLogging doubleLogging = new DoubleLogging();
    public final TrafficCounts traffic;
    public final AudienceCounts audience;
    public final EntryCounts entries;

    public ReportCounts(LocalClock clock, Lookups lookups) {
        traffic = new TrafficCounts(clock);
        audience = new AudienceCounts(clock, lookups);
        entries = new EntryCounts(clock);
    }

    @Override
    public void add(Event event) {
        coverage.add(event);
        doubleLogging.add(event);
        traffic.add(event);
        audience.add(event);
        entries.add(event);
    }

    @Override
    public void merge(ReportCounts other) {
        coverage.merge(other.coverage);
        doubleLogging.merge(other.doubleLogging);
        traffic.merge(other.traffic);
        audience.merge(other.audience);
        entries.merge(other.entries);
    }
}
