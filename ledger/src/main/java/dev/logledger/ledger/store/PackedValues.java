package dev.logledger.ledger.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.ledger.columns.Batch;
import dev.logledger.ledger.columns.TextColumn;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.row.Column;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Reads several values that SQLite gave as one, since each value costs a native call. 0xff, never in UTF-8, ends each. */
public final class PackedValues {
    private static final int TIME_LENGTH = "2024-05-12T14:22:01".length();
    private static final int DATE_LENGTH = "2024-05-12".length();

    private byte[] row = {};
    private int start;
    private int end;
    private byte[] lastDate = {};
    private long lastDay;

    /** Returns the SQL that packs the values of some expressions. */
    public static String expression(List<String> values) {
        return "concat(" + String.join(", x'ff', ", values) + ", x'ff')";
    }

    /** Returns the SQL that packs all columns for {@link #toRow}. 0xfe, never in UTF-8 either, stands for NULL. */
    static String wholeRow(Function<Column, String> valueOf) {
        return expression(Column.ALL.stream()
                .map(column -> switch (column.type()) {
                    case TEXT -> "coalesce(" + valueOf.apply(column) + ", x'fe')";
                    case INTEGER -> valueOf.apply(column);
                    case REAL -> "nullif(quote(" + valueOf.apply(column) + "), 'NULL')";
                })
                .toList());
    }

    /** Returns the columns that are not NULL, or null if a value is not of its column's type. */
    @Nullable
    Map<Column, Object> toRow() {
        Map<Column, Object> values = new EnumMap<>(Column.class);
        for (Column column : Column.ALL) {
            if (column.type() == Column.Type.TEXT) {
                if (!advance() || row[start] != (byte) 0xfe) {
                    values.put(column, text());
                }
                continue;
            }
            long number = column.type() == Column.Type.REAL ? nextReal() : nextInteger();
            if (number != Batch.ABSENT) {
                values.put(
                        column,
                        column.type() == Column.Type.REAL ? (Object) Double.longBitsToDouble(number) : (Object) number);
            } else if (end > start) {
                return null;
            }
        }
        return end == row.length - 1 ? values : null;
    }

    public PackedValues of(byte[] packed) {
        row = packed;
        end = -1;
        return this;
    }

    public void nextText(TextColumn column, int index) {
        advance();
        column.set(index, row, start, end);
    }

    /** Returns {@link Batch#ABSENT} for NULL, and for what a user has overwritten with another type. */
    public long nextInteger() {
        if (!advance()) {
            return Batch.ABSENT;
        }
        long digits = Bytes.parseDigits(row, start, end);
        return digits >= 0 ? digits : NumberUtils.toLong(text(), Batch.ABSENT);
    }

    /** Returns the bits of a double. */
    public long nextReal() {
        double real = advance() && row[start] != 'N' ? NumberUtils.toDouble(text(), Double.NaN) : Double.NaN;
        return Double.isNaN(real) ? Batch.ABSENT : Double.doubleToLongBits(real);
    }

    /** Returns an epoch second. */
    public long nextTime() {
        advance();
        if (end - start < TIME_LENGTH) {
            return Batch.ABSENT;
        }
        if (!Arrays.equals(row, start, start + DATE_LENGTH, lastDate, 0, lastDate.length)) {
            try {
                lastDay = LocalDate.of(digits(0, 4), digits(5, 2), digits(8, 2)).toEpochDay();
            } catch (DateTimeException e) {
                return Batch.ABSENT;
            }
            lastDate = Arrays.copyOfRange(row, start, start + DATE_LENGTH);
        }
        return lastDay * 86_400 + digits(11, 2) * 3600L + digits(14, 2) * 60L + digits(17, 2);
    }

    private int digits(int offset, int count) {
        return (int) Bytes.parseDigits(row, start + offset, start + offset + count);
    }

    private String text() {
        return new String(row, start, end - start, UTF_8);
    }

    private boolean advance() {
        start = Math.min(end + 1, row.length);
        end = Bytes.indexOf(row, start, row.length, 0xff);
        return end > start;
    }
}
