package dev.logledger.report;

import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.query.NoRows;
import dev.logledger.ledger.store.query.RowScanner;
import dev.logledger.ledger.store.query.Selection;
import dev.logledger.report.aggregate.OwnSites;
import dev.logledger.report.dimension.Dimensions;
import dev.logledger.report.dimension.Lookups;
import dev.logledger.report.measure.Groups;
import dev.logledger.report.measure.Measure;
import dev.logledger.report.pattern.Patterns;
import dev.logledger.report.table.HumanFormat;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The first groups of the selected rows, with their figures.
 *
 * @param columns the dimensions, and then what was measured
 * @param notes what a reader should know about the answer, or why it is empty
 */
public record Top(List<String> columns, List<List<@Nullable Object>> rows, List<String> notes) {
    /** These are always measured, and shown where they say something. */
    private static final List<Measure> OF_REQUESTS =
            List.of(Measure.REQUESTS, Measure.SERVER_ERRORS, Measure.BYTES, Measure.P95_MS);

    /** @param asked its measures come after those of requests and those that its dimensions bring */
    public static Top of(Ledger ledger, Selection selection, Groups.Question asked, int limit, Lookups lookups) {
        RowScanner scanner = new RowScanner(ledger);
        Dimensions known = Dimensions.of(ledger, selection);
        List<String> names = asked.dimensions();
        List<Measure> brought = names.stream()
                .flatMap(name -> known.measuresOf(name).stream())
                .filter(key -> !names.contains(key))
                .map(Measure::parse)
                .toList();
        Map<String, Measure> byKey = new LinkedHashMap<>();
        Stream.of(OF_REQUESTS, brought, asked.measures())
                .flatMap(List::stream)
                .forEach(measure -> byKey.putIfAbsent(measure.key(), measure));
        List<Measure> measures = List.copyOf(byKey.values());

        Groups groups = Groups.of(
                scanner,
                selection,
                new Groups.Question(names, measures, asked.sort()),
                known,
                Groups.Membership.NEEDS_CRAWLER_AND_SITE);
        int site = names.indexOf(Dimensions.REFERRER_SITE);
        Set<String> own = site < 0 ? Set.of() : OwnSites.of(scanner, selection, lookups);
        Groups.Winners winners = groups.first(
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
        if (names.contains(Dimensions.PATTERN) && Patterns.of(ledger).isEstimate()) {
            notes.add("There were too many different messages to hold, so the patterns are an estimate."
                    + " Their counts are exact, but some that belong together may be apart.");
        }
        notes.addAll(notesOnFigures(groups, measures, winners));
        List<String> shown = measures.stream()
                .filter(measure -> asked.measures().contains(measure)
                        || (measure.key().equals(asked.sort()) && !names.contains(asked.sort()))
                        || saysSomething(measure, brought.contains(measure), winners.groups()))
                .map(Measure::key)
                .toList();
        return tabulate(names, shown, winners.groups(), notes);
    }

    private static boolean saysSomething(Measure measure, boolean isBrought, List<Groups.Measured> groups) {
        if (!OF_REQUESTS.contains(measure)) {
            return true;
        }
        boolean repeatsCount = measure.equals(Measure.REQUESTS)
                && !isBrought
                && groups.stream().allMatch(group -> requestsOf(group) == group.count());
        return !repeatsCount
                && groups.stream()
                        .anyMatch(group ->
                                requestsOf(group) > 0 && group.figures().get(measure.key()) != null);
    }

    private static long requestsOf(Groups.Measured group) {
        return group.figures().get(Measure.REQUESTS.key()) instanceof Long requests ? requests : 0;
    }

    private static List<String> notesOnFigures(Groups groups, List<Measure> measures, Groups.Winners winners) {
        List<String> notes = new ArrayList<>();
        for (Measure measure : measures) {
            if (groups.leftOutOf(measure) > 0) {
                notes.add("Left out of " + measure.key() + ", "
                        + (measure.key().endsWith("_duration_ms")
                                ? "without a response time, such as a 101: "
                                : "with a value that is no number: ")
                        + HumanFormat.count(groups.leftOutOf(measure), "row") + ".");
            }
        }
        if (winners.mayLackGroups()) {
            notes.add("There were too many groups or values to hold, so the ranking is an estimate."
                    + " These counts are exact, but a group that is spread thinly may be missing.");
        }
        winners.estimates()
                .forEach(
                        key -> notes.add("There were too many different values to hold, so " + key + " is an estimate, "
                                + (key.startsWith("distinct_") ? "mostly within 1%." : "rounded to three digits.")));
        return notes;
    }

    private static Top tabulate(
            List<String> names, List<String> keys, List<Groups.Measured> groups, List<String> notes) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Groups.Measured group : groups) {
            List<@Nullable Object> row = new ArrayList<>(group.key().values());
            row.add(group.count());
            keys.forEach(key -> row.add(group.figures().get(key)));
            rows.add(row);
        }
        return new Top(
                Stream.of(names, List.of(Groups.COUNT), keys)
                        .flatMap(List::stream)
                        .toList(),
                rows,
                notes);
    }
}
