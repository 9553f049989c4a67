package dev.logledger.report.count;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Counts events per period of time. Periods start at one minute, and widen when there are too many. */
public final class Timeline {
    private static final long[] STEPS = {
        60, 300, 900, 3600, 21_600, 86_400, 604_800, 2_419_200, 31_449_600, 3_144_960_000L
    };
    private static final int CAPACITY = 50_000;
    private static final int MOST_POINTS = 200;

    /** One period's counts, and the range of its row ids. */
    public static final class Period {
        public final long[] counts;
        public long firstId = Long.MAX_VALUE;
        public long lastId;

        Period(int width) {
            counts = new long[width];
        }
    }

    private final int width;
    private Map<Long, Period> periods = new HashMap<>();
    private int stepIndex;

    /** @param width how many counts each period has */
    public Timeline(int width) {
        this.width = width;
    }

    /** Returns the mutable counts of the period that contains {@code second}, and records the row's id in it. */
    public long[] at(long second, long id) {
        while (periods.size() > CAPACITY) {
            coarsen();
        }
        Period period = periods.computeIfAbsent(second - Math.floorMod(second, step()), start -> new Period(width));
        period.firstId = Math.min(period.firstId, id);
        period.lastId = Math.max(period.lastId, id);
        return period.counts;
    }

    public long step() {
        return STEPS[stepIndex];
    }

    /** Returns the start times of the non-empty periods, in order. */
    public long[] starts() {
        return periods.keySet().stream().mapToLong(Long::longValue).sorted().toArray();
    }

    /** Widens the periods until they fit a chart or reach {@code longestStep}, and returns them by start time. */
    public NavigableMap<Long, Period> upTo(long longestStep) {
        NavigableMap<Long, Period> all = new TreeMap<>(periods);
        if (!all.isEmpty() && step() < longestStep && (all.lastKey() - all.firstKey()) / step() >= MOST_POINTS) {
            coarsen();
            return upTo(longestStep);
        }
        return all;
    }

    /** Returns the periods for a chart, including the empty ones. */
    public NavigableMap<Long, Period> finish() {
        NavigableMap<Long, Period> all = upTo(Long.MAX_VALUE);
        if (all.isEmpty()) {
            return all;
        }
        for (long start = all.firstKey(); start < all.lastKey(); start += step()) {
            all.putIfAbsent(start, new Period(width));
        }
        return all;
    }

    private void coarsen() {
        Map<Long, Period> finer = periods;
        periods = new HashMap<>();
        stepIndex++;
        finer.forEach((start, period) -> {
            at(start, period.firstId);
            long[] counts = at(start, period.lastId);
            Arrays.setAll(counts, i -> counts[i] + period.counts[i]);
        });
    }
}
