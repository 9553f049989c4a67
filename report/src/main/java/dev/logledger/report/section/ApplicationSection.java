package dev.logledger.report.section;

import dev.logledger.ledger.store.query.Span;
import dev.logledger.report.aggregate.EntryCounts;
import dev.logledger.report.count.Counter;
import dev.logledger.report.table.HumanFormat;
import dev.logledger.report.table.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The levels and errors of application logs. */
final class ApplicationSection {
    private ApplicationSection() {}

    static Optional<Section> of(Findings findings) {
        EntryCounts entries = findings.counts().entries;
        if (entries.levels.keys().isEmpty()) {
            return Optional.empty();
        }
        Span span = findings.counts().coverage.mainSpan();
        Table series = Table.of(
                "levels_over_time",
                "Levels over time",
                Table.Shape.SERIES,
                "start:From:TIME",
                "other:Other",
                "warnings:Warnings",
                "errors:Errors");
        entries.timeline
                .chart(span)
                .forEach((start, sums) -> series.add(
                        findings.clock().format(start),
                        sums.get(EntryCounts.Sum.ENTRIES)
                                - sums.get(EntryCounts.Sum.WARNINGS)
                                - sums.get(EntryCounts.Sum.ERRORS),
                        sums.get(EntryCounts.Sum.WARNINGS),
                        sums.get(EntryCounts.Sum.ERRORS)));
        return Optional.of(new Section(
                "applications",
                "Application logs",
                List.of(
                        series.noting(HumanFormat.perStep(entries.timeline.chartStep(span))),
                        errors(findings, entries.errors),
                        findings.ranking("levels", "Levels", "level:Level:TEXT", "entries:Entries", entries.levels))));
    }

    private static Table errors(Findings findings, Counter<String> errors) {
        Table table = Table.of(
                "commonest_errors",
                "Commonest errors",
                Table.Shape.WIDE,
                "entries:Entries",
                "first_seen:First seen:TIME",
                "last_seen:Last seen:TIME",
                "message:Message:TEXT");
        for (Map.Entry<String, Long> error : errors.top(findings.options().top())) {
            Optional<Span> seen = errors.seen(error.getKey());
            table.add(
                    error.getValue(),
                    seen.map(span -> findings.clock().format(span.start())).orElse(null),
                    seen.map(span -> findings.clock().format(span.end() - 1)).orElse(null),
                    error.getKey());
        }
        return table.noting("By first line, with # for numbers other than statuses and servers' addresses.")
                .estimateIf(errors.isEstimate());
    }
}
