package dev.logledger.ledger.store.query;

import dev.logledger.ledger.store.Ledger;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.text.Spelling;
import java.util.ArrayList;
import java.util.List;

/** Says why a selection matches nothing. It may read the table several times, so ask only after an empty answer. */
public final class NoRows {
    private NoRows() {}

    /** Returns a sentence for each part of the selection that matches no row, or none if the selection has rows. */
    public static List<String> explain(Ledger ledger, Selection selection) {
        if (selection.condition(ledger).holdsForAnyRow(ledger)) {
            return List.of();
        }
        if (!Clause.of("1").holdsForAnyRow(ledger)) {
            return List.of("The database has no rows.");
        }
        List<String> reasons = new ArrayList<>();
        if (!selection.withOnly(filter -> false).condition(ledger).holdsForAnyRow(ledger)) {
            reasons.add(aboutTime(ledger));
        }
        selection.filters().forEach((filter, values) -> {
            if (!filter.condition(ledger, values).holdsForAnyRow(ledger)) {
                reasons.add(Selection.ALL.with(filter, values).describeFilters() + " matches no row"
                        + about(ledger, filter, values.get(0)));
            }
        });
        return reasons.isEmpty()
                ? List.of("Each option matches some rows, but no row matches them all; leave one out.")
                : reasons;
    }

    private static String aboutTime(Ledger ledger) {
        return ledger.sql
                .first(
                        "SELECT 'No row is in that period. The rows run from ' || min(timestamp) || ' to ' || max(timestamp) || '.' FROM logs",
                        row -> row.getString(1))
                .orElse("No row has a time, so --since and --until match none.");
    }

    private static String about(Ledger ledger, Filter filter, String value) {
        return switch (filter) {
            case HOST ->
                nearest(
                        value,
                        values(ledger, "host", "logs"),
                        "these logs name no host. Choose a site's log with --file, or log $host");
            case ORIGIN -> nearest(value, values(ledger, "origin", "sources"), "no log was loaded with --origin");
            case FILE -> nearest(value, values(ledger, "path", "sources"), "no file is loaded");
            case METHOD -> nearest(value, values(ledger, "method", "logs"), "these logs hold no requests");
            case STATUS -> nearest(value, values(ledger, "status", "logs"), "these logs hold no requests");
            case SEVERITY ->
                values(ledger, ledger.logs.valueOf(Column.SEVERITY), "logs").isEmpty()
                        ? ": these logs have no levels. For requests, use --status."
                        : ": nothing that severe was logged.";
            case PATH, EXCLUDE_PATH -> ". A glob must match the whole path, without its query, as '/api/*' does.";
            case FIELD -> {
                String name = value.split("=", 2)[0];
                yield NamedValues.exists(ledger, name)
                        ? ". 'logledger top " + name + "' lists its values."
                        : ": none has that field. Did you mean '" + Spelling.nearest(name, NamedValues.known(ledger))
                                + "'?";
            }
            case IP -> ". 'logledger top ip' lists the clients.";
            case PAGE_VIEWS -> ": no person fetched a page.";
        };
    }

    private static String nearest(String value, List<String> present, String whyNone) {
        return present.isEmpty()
                ? ": " + whyNone + "."
                : ". The nearest that these logs have is '" + Spelling.nearest(value, present) + "'.";
    }

    private static List<String> values(Ledger ledger, String column, String table) {
        return ledger.sql.list(
                "SELECT DISTINCT substr(%1$s, 1, 300) FROM %2$s WHERE %1$s != '' LIMIT 5000".formatted(column, table),
                row -> row.getString(1));
    }
}
