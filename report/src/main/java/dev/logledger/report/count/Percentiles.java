package dev.logledger.report.count;

import dev.logledger.ledger.columns.NumberCodes;
import dev.logledger.ledger.columns.Rows;
import dev.logledger.parse.row.Column;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Computes percentiles of durations. They are exact until there are too many distinct values, which are then rounded to
 * three significant digits. Counting is thread-safe.
 */
public final class Percentiles {
    private static final int CAPACITY = 500_000;
    private static final MathContext ROUNDING = new MathContext(3);

    /** Each value is held as the bits of its double, which for values from 0 up are in the same order. */
    private NumberCodes values = new NumberCodes();

    private long[] counts = new long[8];
    private long total;
    private boolean estimate;

    public void add(Rows requests) {
        Rows timed = requests.between(Column.DURATION_MS, 0, Long.MAX_VALUE);
        if (!timed.isEmpty()) {
            add(timed.valuesOf(Column.DURATION_MS));
        }
    }

    /** Returns the nearest-rank percentile, or null if there are no values. */
    public @Nullable Double at(int percent) {
        long seen = 0;
        for (long bits : IntStream.range(0, values.size())
                .mapToLong(values::number)
                .sorted()
                .toArray()) {
            seen += counts[values.codeOf(bits)];
            if (seen * 100 >= total * percent) {
                return Double.longBitsToDouble(bits);
            }
        }
        return null;
    }

    /** How many distinct values are held. */
    public synchronized int size() {
        return values.size();
    }

    public boolean isEstimate() {
        return estimate;
    }

    private synchronized void add(long[] durations) {
        total += durations.length;
        for (long bits : durations) {
            put(bits, 1);
        }
        if (!estimate && values.size() > CAPACITY) {
            NumberCodes exact = values;
            long[] times = counts;
            values = new NumberCodes();
            counts = new long[8];
            estimate = true;
            IntStream.range(0, exact.size()).forEach(code -> put(exact.number(code), times[code]));
        }
    }

    private void put(long bits, long times) {
        double value = Double.longBitsToDouble(bits);
        int code = values.codeOf(
                estimate && Double.isFinite(value)
                        ? Double.doubleToLongBits(new BigDecimal(value, ROUNDING).doubleValue())
                        : bits);
        counts = code < counts.length ? counts : Arrays.copyOf(counts, 2 * code);
        counts[code] += times;
    }
}
