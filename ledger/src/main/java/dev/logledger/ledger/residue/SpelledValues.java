package dev.logledger.ledger.residue;

import static java.util.Objects.requireNonNull;

import dev.logledger.ledger.columns.JsonValueSpans;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives a row's values as logs write them, one at a time. Not thread-safe. */
public final class SpelledValues {
    /** The bits of the columns whose values may be taken out of a line. */
    public static final long COLUMNS = Stream.of(Spelling.values())
            .mapToLong(spelling -> spelling.column.bit())
            .reduce(Column.FIELDS.bit(), (one, other) -> one | other);

    private static final Spelling[] SPELLINGS = Spelling.values();

    /** By code, the column whose text is spelt as it is stored, or null. */
    private static final @Nullable Column[] PLAIN_TEXTS = new Column[Codes.FIRST_FIELD];

    static {
        for (Spelling spelling : SPELLINGS) {
            boolean isPlain = spelling.column.type() == Column.Type.TEXT
                    && spelling.column != Column.TIMESTAMP
                    && spelling != Spelling.LEVEL_IN_CAPITALS;
            PLAIN_TEXTS[Codes.FIRST_SPELLING + spelling.ordinal()] = isPlain ? spelling.column : null;
        }
    }

    private static final long NANOS_PER_SECOND = 1_000_000_000;
    private static final double NANOS_PER_MILLI = 1e6;
    private static final int HALF_AN_HOUR = 1800;
    private static final int LONGEST_IN_CAPITALS = 40;

    /** A number is written backwards, from a word before this array's end, so that it can be read by words. */
    private final byte[] digits = new byte[LONGEST_IN_CAPITALS + Long.BYTES];

    private Row row = new Row();
    private @Nullable JsonValueSpans fields;
    private int fieldCount;

    /** The selected value is {@code bytes[from, to)}. */
    byte[] bytes = digits;

    int from;
    int to;

    /** @param fieldValues where the values are in the row's {@code fields} */
    public SpelledValues of(Row values, JsonValueSpans fieldValues) {
        row = values;
        fields = fieldValues;
        fieldCount = Math.min(Codes.MOST_FIELDS, fieldValues.count());
        return this;
    }

    int fieldCount() {
        return fieldCount;
    }

    /** Returns a number that rows share if they have the same columns and as many fields, and so likely the same layout. */
    long shape() {
        return (row.presentColumns() & COLUMNS) << Byte.SIZE | fieldCount;
    }

    /** Selects the value that a code of {@link Codes} stands for. Returns false if the row has none, or an empty one. */
    boolean select(int code) {
        if (code >= Codes.FIRST_FIELD) {
            return code - Codes.FIRST_FIELD < fieldCount && selectField(code - Codes.FIRST_FIELD);
        }
        Column text = code < 0 ? null : PLAIN_TEXTS[code];
        return text != null ? selectText(text) : selectRespelt(code - Codes.FIRST_SPELLING);
    }

    private boolean selectText(Column column) {
        if (!row.has(column)) {
            return false;
        }
        bytes = row.textArray(column);
        from = row.textStart(column);
        to = from + row.textLength(column);
        return from < to;
    }

    private boolean selectRespelt(int ordinal) {
        if (ordinal < 0 || ordinal >= SPELLINGS.length || !row.has(SPELLINGS[ordinal].column)) {
            return false;
        }
        Spelling spelling = SPELLINGS[ordinal];
        if (spelling == Spelling.LEVEL_IN_CAPITALS) {
            selectText(Column.LEVEL);
            capitalize();
        } else {
            long number = spelling.column == Column.TIMESTAMP ? row.epochSecond() : row.integer(spelling.column);
            bytes = digits;
            from = LONGEST_IN_CAPITALS;
            to = LONGEST_IN_CAPITALS;
            if (number >= 0) {
                write(spelling, number);
            }
        }
        return from < to;
    }

    /** A string is given without its quotes, which a text log lacks. */
    private boolean selectField(int place) {
        JsonValueSpans spans = requireNonNull(fields);
        bytes = row.textArray(Column.FIELDS);
        int quotes = spans.start(place) < spans.end(place) && bytes[spans.start(place)] == '"' ? 1 : 0;
        from = spans.start(place) + quotes;
        to = spans.end(place) - quotes;
        return from < to;
    }

    private void capitalize() {
        int length = Math.min(LONGEST_IN_CAPITALS, to - from);
        for (int i = 0; i < length; i++) {
            byte character = bytes[from + i];
            digits[i] = character >= 'a' && character <= 'z' ? (byte) (character - 'a' + 'A') : character;
        }
        bytes = digits;
        from = 0;
        to = length;
    }

    private void write(Spelling spelling, long number) {
        switch (spelling) {
            case MINUTE_AND_SECOND -> writeMinuteAndSecond(number);
            case MINUTE_AND_SECOND_HALF_AN_HOUR_OFF -> writeMinuteAndSecond(number + HALF_AN_HOUR);
            case FRACTION_OF_NINE_DIGITS -> writeDigits(number, 9);
            case FRACTION_OF_SIX_DIGITS -> writeDigits(number / 1000, 6);
            case FRACTION_OF_THREE_DIGITS -> writeDigits(number / 1_000_000, 3);
            case FRACTION_WITHOUT_LAST_ZEROS -> writeFraction(number, 9, 0);
            case SECONDS_WITH_THREE_DECIMALS -> writeDuration(number, NANOS_PER_SECOND, 9, 3);
            case SECONDS -> writeDuration(number, NANOS_PER_SECOND, 9, 0);
            case MILLISECONDS -> writeDuration(number, 1_000_000, 6, 0);
            case MICROSECONDS -> writeDuration(number, 1000, 3, 0);
            case NANOSECONDS -> writeDuration(number, 1, 0, 0);
            default -> writeDigits(number, 1);
        }
    }

    private void writeMinuteAndSecond(long epochSecond) {
        int seconds = (int) (epochSecond % 60);
        int minutes = (int) (epochSecond / 60 % 60);
        from -= "mm:ss".length();
        digits[from] = (byte) ('0' + minutes / 10);
        digits[from + 1] = (byte) ('0' + minutes % 10);
        digits[from + 2] = ':';
        digits[from + 3] = (byte) ('0' + seconds / 10);
        digits[from + 4] = (byte) ('0' + seconds % 10);
    }

    /** @param bits those of the duration in milliseconds */
    private void writeDuration(long bits, long nanosPerUnit, int decimals, int fewestDecimals) {
        long nanos = Math.round(Double.longBitsToDouble(bits) * NANOS_PER_MILLI);
        writeFraction(nanos % nanosPerUnit, decimals, fewestDecimals);
        if (from < to) {
            digits[--from] = '.';
        }
        writeDigits(nanos / nanosPerUnit, 1);
    }

    private void writeFraction(long fraction, int decimals, int fewestDecimals) {
        long rest = fraction;
        int count = decimals;
        for (; count > fewestDecimals && rest % 10 == 0; count--) {
            rest /= 10;
        }
        writeDigits(rest, count);
    }

    private void writeDigits(long number, int fewest) {
        int at = from;
        for (long rest = number; rest > 0 || from - at < fewest; rest /= 10) {
            digits[--at] = (byte) ('0' + rest % 10);
        }
        from = at;
    }
}
