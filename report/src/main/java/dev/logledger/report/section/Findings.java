package dev.logledger.report.section;

import dev.logledger.ledger.store.query.EventSource;
import dev.logledger.ledger.store.query.LineTotals;
import dev.logledger.ledger.store.query.Projection;
import dev.logledger.ledger.store.query.Selection;
import dev.logledger.report.aggregate.ReportCounts;
import dev.logledger.report.count.Counter;
import dev.logledger.report.dimension.Browsers;
import dev.logledger.report.dimension.LocalClock;
import dev.logledger.report.table.HumanFormat;
import dev.logledger.report.table.Table;

/**
 * What the sections are made from.
 *
 * @param source for the questions that the counts raise, such as what lay behind a peak
 */
public record Findings(
        ReportCounts counts,
        LineTotals lines,
        Selection selection,
        ReportOptions options,
        LocalClock clock,
        Browsers browsers,
        EventSource source) {
    /** Counts the selected events, in one pass. */
    public static Findings of(EventSource source, LineTotals lines, Selection selection, ReportOptions options) {
        LocalClock clock = new LocalClock(selection.zone());
        ReportCounts counts = new ReportCounts(clock, options.lookups());
        Browsers browsers = new Browsers();
        source.read(selection, Projection.WHOLE_EVENTS, event -> {
            if (counts.traffic.totals.requests() == 0 && event.isRequest()) {
                browsers.prepare();
            }
            counts.add(event);
        });
        return new Findings(counts, lines, selection, options, clock, browsers, source);
    }

    boolean hasRequests() {
        return counts.traffic.totals.requests() > 0;
    }

    /** Returns a time as people read it, in the selection's zone. */
    String shown(long second) {
        return HumanFormat.of(clock.format(second), Table.Unit.TIME);
    }

    Table ranking(String id, String title, String heading, String countHeading, Counter<String> counter) {
        Table table = Table.of(id, title, Table.Shape.RANKING, heading, countHeading);
        counter.top(options.top()).forEach(entry -> table.add(entry.getKey(), entry.getValue()));
        return table.estimateIf(counter.isEstimate());
    }
}
