package dev.logledger.report.section;

import static java.util.Objects.requireNonNull;

import dev.logledger.ledger.store.query.Projection;
import dev.logledger.ledger.store.query.Selection;
import dev.logledger.report.aggregate.ReportCounts;
import dev.logledger.report.count.Counter;
import dev.logledger.report.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The totals of the period before, and what has changed since. */
final class ComparisonSection {
    private ComparisonSection() {}

    static Optional<Section> of(Findings findings) {
        Selection period = findings.options().before();
        if (period == null) {
            return Optional.empty();
        }
        ReportCounts now = findings.counts();
        ReportCounts before =
                new ReportCounts(findings.clock(), findings.options().lookups());
        findings.source().read(period, Projection.WHOLE_EVENTS, before::add);
        String note = "From " + findings.shown(requireNonNull(period.since()).getEpochSecond()) + " until "
                + findings.shown(requireNonNull(period.until()).getEpochSecond()) + "."
                + (before.coverage.rows() == 0 ? " It has no rows." : "");
        List<Table> tables = new ArrayList<>();
        if (findings.hasRequests()
                || before.traffic.totals.requests() > 0
                || now.entries.levels.keys().isEmpty()) {
            Table previous = TrafficSection.totals("previous", "The period before", before);
            tables.add(previous.noting(note));
            tables.add(change(TrafficSection.totals("totals", "Totals", now), previous));
            tables.add(movers(findings, "changed_pages", "Page", now.audience.pages, before.audience.pages));
            tables.add(
                    movers(findings, "changed_failures", "Failing route", now.traffic.failing, before.traffic.failing));
        }
        if (!now.entries.levels.keys().isEmpty()
                || !before.entries.levels.keys().isEmpty()) {
            tables.add(movers(findings, "changed_errors", "Logged error", now.entries.errors, before.entries.errors)
                    .noting(tables.isEmpty() ? note : ""));
        }
        return Optional.of(new Section("comparison", "Against the period before", tables));
    }

    private static Table change(Table now, Table before) {
        Table table = Table.of(
                "change",
                "Change since then",
                Table.Shape.FIGURES,
                now.headings().stream()
                        .map(heading -> heading.id() + ":" + heading.label() + ":CHANGE")
                        .toArray(String[]::new));
        return table.add(IntStream.range(0, now.headings().size())
                        .mapToObj(i -> change(
                                now.rows().get(0).get(i), before.rows().get(0).get(i)))
                        .toArray())
                .estimating("visitors", now.hasEstimates() || before.hasEstimates());
    }

    /** Returns 0.1 for a rise by a tenth, or null if there was nothing before. */
    private static @Nullable Double change(@Nullable Object now, @Nullable Object before) {
        return now instanceof Number value && before instanceof Number base && base.doubleValue() > 0
                ? value.doubleValue() / base.doubleValue() - 1
                : null;
    }

    private static Table movers(
            Findings findings, String id, String noun, Counter<String> now, Counter<String> before) {
        Table table = Table.of(
                id,
                noun + "s that changed most",
                Table.Shape.LIST,
                "name:" + noun + ":TEXT",
                "count:Now",
                "previous:Before",
                "change:Change:CHANGE");
        Counter<String> differences = new Counter<>();
        Stream.concat(now.keys().stream(), before.keys().stream())
                .distinct()
                .filter(key -> now.count(key) != before.count(key))
                .forEach(key -> differences.add(key, Math.abs(now.count(key) - before.count(key))));
        for (Map.Entry<String, Long> mover : differences.top(findings.options().top())) {
            String key = mover.getKey();
            table.add(key, now.count(key), before.count(key), change(now.count(key), before.count(key)));
        }
        return table.estimateIf(now.isEstimate() || before.isEstimate() || differences.isEstimate());
    }
}
