package dev.logledger.ledger.store.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.ledger.store.Ledger;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Severity;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Moves an event from SQLite as one value, since each value costs a native call. 0xff, never in UTF-8, ends each part. */
final class PackedEvents {
    /** In the order in which {@link #unpack} reads them. */
    private static final List<Column> COLUMNS = List.of(
            Column.SOURCE_ID,
            Column.IS_REQUEST,
            Column.TIMESTAMP,
            Column.STATUS,
            Column.BYTES,
            Column.DURATION_MS,
            Column.IP,
            Column.HOST,
            Column.METHOD,
            Column.PATH,
            Column.USER_AGENT,
            Column.REFERRER,
            Column.LEVEL,
            Column.SEVERITY,
            Column.MESSAGE);

    private static final int MESSAGE_CHARACTERS = 2000;
    private static final int TIME_LENGTH = "2024-05-12T14:22:01".length();

    final Clause expression;

    private final Map<Long, LogFile> files;
    private final int named;
    private byte[] row = {};
    private int start;
    private int end;

    PackedEvents(Ledger ledger, Projection projection) {
        files = LogFile.bySourceId(ledger);
        named = projection.names().size();
        List<Clause> parts = new ArrayList<>();
        for (Column column : COLUMNS) {
            String value = column == Column.MESSAGE
                    ? "substr(message, 1, " + MESSAGE_CHARACTERS + ")"
                    : ledger.logs.valueOf(column);
            parts.add(Clause.of(projection.columns().contains(column) ? value : "NULL"));
        }
        projection.names().forEach(name -> parts.add(NamedValues.json(ledger, name)));
        expression = Clause.format("concat(%s, x'ff')", Clause.join(", x'ff', ", parts));
    }

    Event unpack(byte[] packed) {
        row = packed;
        end = -1;
        return new Event(
                1,
                files.getOrDefault(number(), LogFile.UNKNOWN),
                number() == 1,
                advance() ? second(row, start, end) : Event.NO_TIME,
                (int) number(),
                number(),
                real(),
                text(),
                text(),
                text(),
                text(),
                text(),
                text(),
                text(),
                Severity.ofLevel(text()),
                text(),
                named == 0 ? List.of() : namedValues());
    }

    /** Reads a stored time. One that a user has overwritten with something else counts as absent. */
    static long second(byte[] text, int from, int to) {
        try {
            return to - from < TIME_LENGTH
                    ? Event.NO_TIME
                    : LocalDate.of(digits(text, from, 4), digits(text, from + 5, 2), digits(text, from + 8, 2))
                                            .toEpochDay()
                                    * 86_400
                            + digits(text, from + 11, 2) * 3600L
                            + digits(text, from + 14, 2) * 60L
                            + digits(text, from + 17, 2);
        } catch (DateTimeException e) {
            return Event.NO_TIME;
        }
    }

    private static int digits(byte[] text, int from, int count) {
        return (int) Bytes.parseDigits(text, from, from + count);
    }

    private List<@Nullable Object> namedValues() {
        List<@Nullable Object> values = new ArrayList<>(named);
        for (int i = 0; i < named; i++) {
            String json = text();
            values.add(json.isEmpty() ? null : NamedValues.decode(json));
        }
        return values;
    }

    private boolean advance() {
        start = end + 1;
        end = start;
        while (row[end] != (byte) 0xff) {
            end++;
        }
        return end > start;
    }

    private String text() {
        return advance() ? new String(row, start, end - start, UTF_8) : "";
    }

    private long number() {
        return advance() ? Bytes.parseDigits(row, start, end) : -1;
    }

    private double real() {
        String text = text();
        return text.isEmpty() ? -1 : NumberUtils.toDouble(text, -1);
    }
}
