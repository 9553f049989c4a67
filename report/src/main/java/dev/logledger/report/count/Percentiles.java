package dev.logledger.report.count;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Computes percentiles. They are exact until there are too many distinct values, which are then rounded to three
 * significant digits.
 */
public final class Percentiles {
    private static final int CAPACITY = 200_000;
    private static final MathContext ROUNDING = new MathContext(3);

    private Map<Double, long[]> counts = new HashMap<>();
    private long total;
    private boolean estimate;

    public void add(double value, long times) {
        total += times;
        put(value, times);
        if (!estimate && counts.size() > CAPACITY) {
            Map<Double, long[]> exact = counts;
            counts = new HashMap<>();
            estimate = true;
            exact.forEach((each, count) -> put(each, count[0]));
        }
    }

    public void merge(Percentiles other) {
        other.counts.forEach((value, count) -> add(value, count[0]));
        estimate |= other.estimate;
    }

    private void put(double value, long times) {
        double kept = estimate && Double.isFinite(value) ? new BigDecimal(value, ROUNDING).doubleValue() : value;
        counts.computeIfAbsent(kept, key -> new long[1])[0] += times;
    }

    /** Returns the nearest-rank percentile, or null if there are no values. */
    public @Nullable Double at(int percent) {
        long seen = 0;
        for (Map.Entry<Double, long[]> value : new TreeMap<>(counts).entrySet()) {
            seen += value.getValue()[0];
            if (seen * 100 >= total * percent) {
                return value.getKey();
            }
        }
        return null;
    }

    /** How many distinct values are held. */
    public int size() {
        return counts.size();
    }

    public boolean isEstimate() {
        return estimate;
    }
}
