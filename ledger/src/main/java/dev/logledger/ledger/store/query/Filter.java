package dev.logledger.ledger.store.query;

import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.traffic.Traffic;
import dev.logledger.parse.formats.field.Networks;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Severity;
import dev.logledger.parse.text.LogledgerException;
import dev.logledger.parse.text.Spelling;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The ways to choose rows, other than by a span of time. Each takes values as users write them. */
public enum Filter {
    STATUS,
    METHOD,
    SEVERITY,
    PATH,
    EXCLUDE_PATH,
    FILE,
    HOST,
    ORIGIN,
    IP,
    FIELD,
    /** Takes page views only, whatever its value. */
    PAGE_VIEWS;

    /** The command line's name for it. */
    public String option() {
        return "--" + name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Whether it takes whole logs or sites, so that a silence among the chosen rows is a real one. */
    public boolean keepsLogsWhole() {
        return this == FILE || this == HOST || this == ORIGIN;
    }

    /** Returns the value in its usual spelling, or throws with the nearest valid one. */
    String checked(String value) {
        return switch (this) {
            case STATUS -> status(value.strip().toLowerCase(Locale.ROOT));
            case METHOD -> value.toUpperCase(Locale.ROOT);
            case SEVERITY -> severity(value).label();
            case IP -> {
                new Networks(List.of(value), option());
                yield value;
            }
            case FIELD -> {
                if (value.indexOf('=') < 1) {
                    throw new LogledgerException("--field '" + value
                            + "' needs a name and a value, as in --field upstream_addr=10.0.0.2:80.");
                }
                yield value;
            }
            default -> value;
        };
    }

    /** The condition that a row meets if it matches any of the values. */
    Clause condition(Ledger ledger, List<String> values) {
        if (this == IP) {
            return Functions.inNetworks(ledger, values);
        }
        Clause any = Clause.join(
                " OR ", values.stream().map(value -> matches(ledger, value)).toList());
        return this == EXCLUDE_PATH ? Clause.format("path IS NULL OR NOT (%s)", any) : any;
    }

    private Clause matches(Ledger ledger, String value) {
        return switch (this) {
            case STATUS ->
                Clause.of(
                        "status BETWEEN ? AND ?",
                        Integer.parseInt(value.replace('x', '0')),
                        Integer.parseInt(value.replace('x', '9')));
            case METHOD -> Clause.of("method = ? COLLATE NOCASE", value);
            case SEVERITY -> Clause.of(atLeast(ledger, severity(value)));
            case PATH, EXCLUDE_PATH -> Clause.of("path GLOB ?", value);
            case FILE ->
                Clause.of(
                        "source_id IN (SELECT id FROM sources, (SELECT ? AS name)"
                                + " WHERE path GLOB name OR path GLOB '*/' || name OR log GLOB name OR log GLOB '*/' || name)",
                        value.replaceFirst("^(\\./)+", ""));
            case HOST -> Clause.of("host = ? COLLATE NOCASE", value);
            case ORIGIN -> Clause.of("source_id IN (SELECT id FROM sources WHERE origin = ?)", value);
            case FIELD -> NamedValues.equalTo(ledger, value.split("=", 2)[0], value.split("=", 2)[1]);
            case PAGE_VIEWS ->
                Clause.of(ledger.logs.valueOf(Column.IS_REQUEST) + " AND " + Traffic.FETCHES_PAGE + " AND "
                        + Functions.isPerson(ledger));
            case IP -> throw new IllegalStateException("addresses are matched all at once");
        };
    }

    static String atLeast(Ledger ledger, Severity least) {
        return EnumSet.range(least, Severity.FATAL).stream()
                .map(Severity::label)
                .collect(Collectors.joining("', '", ledger.logs.valueOf(Column.SEVERITY) + " IN ('", "')"));
    }

    private static String status(String value) {
        if (value.matches("[1-9](\\d\\d|\\dx|xx)")) {
            return value;
        }
        String nearest = value.matches("[1-5]\\d\\d.+")
                ? value.substring(0, 3)
                : value.matches("[1-5].*") ? value.charAt(0) + "xx" : "5xx";
        throw new LogledgerException("There is no status '" + value + "'. Did you mean '" + nearest
                + "'? Give a code such as 404 or a class such as 5xx, and repeat --status for several.");
    }

    private static Severity severity(String value) {
        Severity severity = Severity.ofLevel(value.toLowerCase(Locale.ROOT));
        if (severity == null) {
            List<String> labels =
                    Stream.of(Severity.values()).map(Severity::label).toList();
            throw new LogledgerException("There is no severity '" + value + "'. Did you mean '"
                    + Spelling.nearest(value, labels) + "'? They are " + String.join(", ", labels) + ".");
        }
        return severity;
    }
}
