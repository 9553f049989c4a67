package dev.logledger.ledger.store.query;

import com.fasterxml.jackson.core.JsonParser;
import dev.logledger.ledger.columns.Batch;
import dev.logledger.ledger.columns.Rows;
import dev.logledger.ledger.columns.Texts;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.text.Json;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Finds what a name means: a column of {@code logs}, the user's own included, or else a member of {@code fields}. */
public final class NamedValues {
    /** Put before a name, it means the field even where a column or a dimension is called the same. */
    private static final String FIELD_PREFIX = "fields.";

    private NamedValues() {}

    /** Whether the name is a column's, or any row has such a field. */
    public static boolean exists(Ledger ledger, String name) {
        return columns(ledger).contains(name)
                || Clause.format("fields NOT NULL AND %s NOT NULL", json(ledger, name))
                        .holdsForAnyRow(ledger);
    }

    /** The columns, and the fields of the first and last rows that have any, for suggestions. */
    public static Set<String> known(Ledger ledger) {
        Set<String> names = columns(ledger);
        for (String order : List.of("ASC", "DESC")) {
            ledger.sql.forEach(
                    "SELECT DISTINCT replace(substr(fullkey, 3), '\"', '') FROM (SELECT fields FROM logs WHERE fields NOT NULL"
                            + " ORDER BY id " + order
                            + " LIMIT 2000), json_tree(fields) WHERE atom NOT NULL LIMIT 2000",
                    row -> names.add(row.getString(1)));
        }
        return names;
    }

    /** The value as JSON text, which keeps its type, or NULL. A dotted name is tried as it is, and then as a path. */
    static Clause json(Ledger ledger, String name) {
        if (columns(ledger).contains(name)) {
            return Clause.of("nullif(json_quote(iif(typeof(%1$s) = 'blob', hex(%1$s), %1$s)), 'null')"
                    .formatted(column(ledger, name)));
        }
        String field = name.startsWith(FIELD_PREFIX) ? name.substring(FIELD_PREFIX.length()) : name;
        String path = "$.\"" + field.replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
        return field.contains(".")
                ? Clause.of(
                        "nullif(coalesce(fields -> ?, fields -> ?), 'null')",
                        path,
                        path.replaceAll("(?<!^\\$)\\.", "\".\""))
                : Clause.of("nullif(fields -> ?, 'null')", path);
    }

    /** Compares as text, since a log may write a number or a truth value with or without quotes. */
    static Rows equalTo(Rows rows, String name, String value, PartReader reader) {
        Optional<Column> held = heldText(name);
        if (held.isPresent()) {
            return rows.where(held.get(), Texts.Test.of(value::equals));
        }
        if (isColumn(reader.ledger, name)) {
            return reader.where(
                    rows,
                    Clause.of(
                            "CAST(%1$s AS TEXT) = ? OR %1$s = ?".formatted(column(reader.ledger, name)), value, value));
        }
        Clause json = json(reader.ledger, name);
        return reader.where(
                rows.noted(Column.FIELDS, true),
                Clause.format("%s IN (%s, %s ->> '$')", Clause.of("?", value), json, json));
    }

    /** Returns the column of this name, if batches hold its texts. */
    public static Optional<Column> heldText(String name) {
        return Batch.TEXTS.stream()
                .filter(column -> column.label().equals(name))
                .findFirst();
    }

    static boolean isColumn(Ledger ledger, String name) {
        return columns(ledger).contains(name);
    }

    private static String column(Ledger ledger, String name) {
        return Column.ALL.stream()
                .filter(column -> column.label().equals(name))
                .findFirst()
                .map(ledger.logs::valueOf)
                .orElseGet(() -> '"' + name.replace("\"", "\"\"") + '"');
    }

    private static Set<String> columns(Ledger ledger) {
        Set<String> names = new TreeSet<>(
                ledger.sql.list("SELECT name FROM pragma_table_xinfo('logs', 'main')", row -> row.getString(1)));
        Column.ALL.forEach(column -> names.add(column.label()));
        return names;
    }

    /** Reads what {@link #json} gave: a string, a number or a truth value. An object or an array stays text. */
    public static Object decode(String json) {
        if (json.charAt(0) == '"' && json.indexOf('\\') < 0) {
            return json.substring(1, json.length() - 1);
        }
        byte[] bytes = Bytes.of(json);
        long digits = bytes.length < 18 && Bytes.skipDigits(bytes, 0, bytes.length) == bytes.length
                ? Bytes.parseDigits(bytes, 0, bytes.length)
                : -1;
        if (digits >= 0) {
            return digits;
        }
        try (JsonParser parser = Json.parser(bytes, 0, bytes.length)) {
            return switch (parser.nextToken()) {
                case VALUE_STRING -> parser.getText();
                case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
                case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getNumberValueExact();
                default -> json;
            };
        } catch (IOException pastTheParsersLimits) {
            return json;
        }
    }
}
