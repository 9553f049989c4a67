package dev.logledger.report.section;

import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.query.Event;
import dev.logledger.ledger.store.query.Selection;
import dev.logledger.parse.row.Severity;
import dev.logledger.report.count.Counter;
import dev.logledger.report.count.Timeline;
import dev.logledger.report.table.HumanFormat;
import dev.logledger.report.table.Table;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;

/** The levels and errors of application logs. */
final class ApplicationSection implements SectionBuilder {
    private static final int OTHER = 0;
    private static final int WARNING = 1;
    private static final int ERROR = 2;
    /** Numbers and hex ids, which are masked so that occurrences of one error group together. */
    private static final Pattern VARIABLE = Pattern.compile("\\b[a-f]*+\\d[\\da-f]*+\\b|\\d++");

    private final Timeline timeline = new Timeline(3);
    private final Counter<String> levels = new Counter<>();
    private final Counter<String> errors = new Counter<>();

    @Override
    public void add(Event entry) {
        if (entry.isRequest()) {
            return;
        }
        Severity severity = entry.severity();
        int kind = severity == Severity.ERROR || severity == Severity.FATAL
                ? ERROR
                : severity == Severity.WARN ? WARNING : OTHER;
        levels.add(entry.level().isEmpty() ? "unknown" : entry.level());
        if (entry.second() != Event.NO_TIME) {
            timeline.at(entry.second(), entry.id())[kind]++;
        }
        if (kind == ERROR) {
            errors.add(
                    VARIABLE.matcher(entry.message().strip().lines().findFirst().orElse("-"))
                            .replaceAll("#"));
        }
    }

    @Override
    public List<Section> build(Ledger ledger, Selection selection) {
        if (levels.top(1).isEmpty()) {
            return List.of();
        }
        Table series = Table.of(
                "levels_over_time",
                "Levels over time",
                Table.Shape.SERIES,
                "start:From:TEXT",
                "other:Other",
                "warnings:Warnings",
                "errors:Errors");
        timeline.finish()
                .forEach((start, period) -> series.add(
                        Instant.ofEpochSecond(start).toString(),
                        period.counts[OTHER],
                        period.counts[WARNING],
                        period.counts[ERROR]));
        return List.of(new Section(
                "Application logs",
                List.of(
                        series.noting(HumanFormat.perStep(timeline.step())),
                        Table.ranking("levels", "Levels", "level:Level", "entries:Entries", levels),
                        Table.ranking(
                                        "commonest_errors",
                                        "Commonest errors",
                                        "message:Message",
                                        "entries:Entries",
                                        errors)
                                .noting("By first line, with # for numbers."))));
    }
}
