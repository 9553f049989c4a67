package dev.logledger.report.aggregate;

import dev.logledger.ledger.store.query.Event;
import dev.logledger.parse.row.Severity;
import dev.logledger.report.count.Counter;
import dev.logledger.report.count.Timeline;
import dev.logledger.report.dimension.ErrorShapes;
import dev.logledger.report.dimension.LocalClock;

/** The levels and errors of application logs. */
public final class EntryCounts implements Aggregate<EntryCounts> {
    /** What is summed over entries. */
    public enum Sum {
        OTHER,
        WARNINGS,
        ERRORS
    }

    public final Timeline<Sum> timeline;
    public final Counter<String> levels = new Counter<>();
    public final Counter<String> errors = new Counter<>();

    EntryCounts(LocalClock clock) {
        timeline = new Timeline<>(clock);
    }

    @Override
    public void add(Event entry) {
        if (entry.isRequest()) {
            return;
        }
        levels.add(entry.level().isEmpty() ? "unknown" : entry.level(), entry.weight());
        if (entry.hasTime()) {
            Sum kind = entry.isErrorEntry() ? Sum.ERRORS : entry.severity() == Severity.WARN ? Sum.WARNINGS : Sum.OTHER;
            timeline.at(entry.second()).add(kind, entry.weight());
        }
        if (entry.isErrorEntry() && entry.hasTime()) {
            errors.add(ErrorShapes.of(entry.message()), entry.weight(), entry.second());
        } else if (entry.isErrorEntry()) {
            errors.add(ErrorShapes.of(entry.message()), entry.weight());
        }
    }

    @Override
    public void merge(EntryCounts other) {
        timeline.merge(other.timeline);
        levels.merge(other.levels);
        errors.merge(other.errors);
    }
}
