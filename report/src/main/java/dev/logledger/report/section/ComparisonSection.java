package dev.logledger.report.section;

import static java.util.Objects.requireNonNull;

import dev.logledger.ledger.store.query.Selection;
import dev.logledger.report.aggregate.ReportCounts;
import dev.logledger.report.count.Counts;
import dev.logledger.report.table.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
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
                new ReportCounts(findings.scanner(), period, findings.options().lookups());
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

    private static Table movers(Findings findings, String id, String noun, Counts<String> now, Counts<String> before) {
        Table table = Table.of(
                id,
                noun + "s that changed most",
                Table.Shape.LIST,
                "name:" + noun + ":TEXT",
                "count:Now",
                "previous:Before",
                "change:Change:CHANGE");
        Comparator<Map.Entry<String, Long>> order =
                Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey());
        NavigableSet<Map.Entry<String, Long>> largest = new TreeSet<>(order);
        Stream.concat(now.eachKey(), before.eachKey()).forEach(key -> {
            largest.add(Map.entry(key, Math.abs(now.count(key) - before.count(key))));
            if (largest.size() > findings.options().top() || largest.last().getValue() == 0) {
                largest.pollLast();
            }
        });
        for (Map.Entry<String, Long> mover : largest) {
            String key = mover.getKey();
            table.add(key, now.count(key), before.count(key), change(now.count(key), before.count(key)));
        }
        return table.estimateIf(now.isEstimate() || before.isEstimate());
    }
}
