package dev.logledger.report;

import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.query.NoRows;
import dev.logledger.ledger.store.query.RowScanner;
import dev.logledger.ledger.store.query.Selection;
import dev.logledger.report.aggregate.Groups;
import dev.logledger.report.aggregate.Measures;
import dev.logledger.report.aggregate.OwnSites;
import dev.logledger.report.aggregate.RequestSum;
import dev.logledger.report.dimension.Dimensions;
import dev.logledger.report.dimension.GroupKey;
import dev.logledger.report.dimension.LocalClock;
import dev.logledger.report.dimension.Lookups;
import dev.logledger.report.table.HumanFormat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The largest groups of the selected rows.
 *
 * @param columns the dimensions, and then what was measured
 * @param notes what a reader should know about the answer, or why it is empty
 */
public record Top(List<String> columns, List<List<@Nullable Object>> rows, List<String> notes) {
    public static Top of(Ledger ledger, Selection selection, List<String> names, int limit, Lookups lookups) {
        RowScanner scanner = new RowScanner(ledger);
        Groups groups = new Groups(
                scanner, selection, names, new Dimensions(ledger, new LocalClock(selection.zone()), lookups));
        int site = names.indexOf(Dimensions.REFERRER_SITE);
        Set<String> own = site < 0 ? Set.of() : OwnSites.of(scanner, selection, lookups);
        Groups.Winners winners = groups.largest(
                limit, key -> site < 0 || !own.contains(key.values().get(site)));
        List<String> notes = new ArrayList<>(groups.hasNoRows() ? NoRows.explain(ledger, selection) : List.of());
        if (groups.ungrouped() > 0) {
            notes.add("Left out, without " + String.join(" or ", names) + ": "
                    + HumanFormat.count(groups.ungrouped(), "row") + ".");
        }
        if (!own.isEmpty()) {
            notes.add("Left out as the site's own: " + String.join(", ", own) + ". --site names them.");
        }
        if (names.contains("verified") && lookups.ranges().isEmpty()) {
            notes.add("Nothing can be verified without --crawler-ranges NAME=FILE.");
        }
        if (winners.isEstimate()) {
            notes.add(
                    "There were too many groups to hold. These counts are exact, but a group that is spread thinly may be missing.");
        }
        return tabulate(names, List.copyOf(winners.groups().entrySet()), notes);
    }

    private static Top tabulate(List<String> names, List<Map.Entry<GroupKey, Measures>> groups, List<String> notes) {
        Map<String, Function<Measures, @Nullable Object>> figures =
                new LinkedHashMap<>(Map.of("count", Measures::rows));
        if (groups.stream().anyMatch(group -> group.getValue().requests() > 0)) {
            figures.put("server_errors", group -> group.sums.get(RequestSum.SERVER_ERRORS));
            figures.put("bytes", group -> group.sums.get(RequestSum.BYTES));
        }
        if (groups.stream().anyMatch(group -> group.getValue().latency.size() > 0)) {
            figures.put("p95_ms", group -> group.latency.at(95));
        }
        if (groups.stream().anyMatch(group -> group.getValue().latency.isEstimate())) {
            notes.add("There were too many different latencies to hold, so p95_ms is rounded to three digits.");
        }
        List<List<@Nullable Object>> rows = new ArrayList<>();
        groups.stream()
                .sorted(Comparator.comparing((Map.Entry<GroupKey, Measures> group) ->
                                -group.getValue().rows())
                        .thenComparing(Map.Entry::getKey))
                .forEach(group -> {
                    List<@Nullable Object> row = new ArrayList<>(group.getKey().values());
                    figures.values().forEach(figure -> row.add(figure.apply(group.getValue())));
                    rows.add(row);
                });
        return new Top(Stream.concat(names.stream(), figures.keySet().stream()).toList(), rows, notes);
    }
}
