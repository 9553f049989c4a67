package dev.logledger.ledger.traffic;

import dev.logledger.ledger.columns.Capacity;
import dev.logledger.ledger.columns.NumberCodes;
import dev.logledger.ledger.columns.Rows;
import dev.logledger.parse.row.Column;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;

/**
 * Counts the distinct addresses and agents of each day, by 64-bit hashes. Past a limit it keeps an ever smaller sample of
 * them. Thread-safe.
 */
public final class Visitors {
    public static final int CAPACITY = Capacity.upTo(3_000_000);

    /** What a day costs besides its visitors, in visitors. */
    public static final int DAY_COST = 16;

    private static final int MOST_PRESIZED = 1 << 16;

    private final LongUnaryOperator dayOfSecond;
    private final NavigableMap<Long, NumberCodes> days = new TreeMap<>();
    private NumberCodes newest = new NumberCodes();
    private long held;

    /** The sample keeps one visitor in 2^level. */
    private int level;

    public Visitors(LongUnaryOperator dayOfSecond) {
        this.dayOfSecond = dayOfSecond;
    }

    public static Visitors byUtcDay() {
        return new Visitors(second -> Math.floorDiv(second, 86_400));
    }

    public void add(Rows pageViews) {
        Rows timed = pageViews.having(Column.TIMESTAMP);
        if (!timed.isEmpty()) {
            add(timed.valuesOf(Column.TIMESTAMP), timed.hashesOf(Column.IP), timed.hashesOf(Column.USER_AGENT));
        }
    }

    public synchronized NavigableMap<Long, Long> byDay() {
        NavigableMap<Long, Long> counts = new TreeMap<>();
        days.forEach((day, hashes) -> counts.put(day, (long) hashes.size() << level));
        return counts;
    }

    /** The sum over all days. */
    public synchronized long total() {
        return held - (long) DAY_COST * days.size() << level;
    }

    public synchronized boolean isEstimate() {
        return level > 0;
    }

    private synchronized void add(long[] seconds, long[] addresses, long[] agents) {
        NumberCodes seen = null;
        long minute = 0;
        for (int i = 0; i < seconds.length; i++) {
            long hash = Long.rotateLeft(addresses[i], 1) + agents[i];
            if (Long.numberOfLeadingZeros(hash) < level) {
                continue;
            }
            if (seen == null || seconds[i] < minute || seconds[i] >= minute + 60) {
                minute = seconds[i] - Math.floorMod(seconds[i], 60);
                seen = seenOn(dayOfSecond.applyAsLong(seconds[i]));
            }
            held -= seen.size();
            seen.codeOf(hash);
            held += seen.size();
        }
        while (held > CAPACITY) {
            thin();
        }
    }

    private NumberCodes seenOn(long day) {
        NumberCodes seen = days.get(day);
        if (seen == null) {
            // A table as large as that of the last day added seldom has to grow.
            seen = new NumberCodes(Math.min(newest.size(), MOST_PRESIZED));
            newest = seen;
            days.put(day, seen);
            held += DAY_COST;
        }
        return seen;
    }

    private void thin() {
        level++;
        newest = new NumberCodes();
        days.replaceAll((day, hashes) -> {
            NumberCodes kept = new NumberCodes();
            IntStream.range(0, hashes.size())
                    .mapToLong(hashes::number)
                    .filter(hash -> Long.numberOfLeadingZeros(hash) >= level)
                    .forEach(kept::codeOf);
            return kept;
        });
        days.values().removeIf(hashes -> hashes.size() == 0);
        held = days.values().stream()
                .mapToLong(hashes -> hashes.size() + DAY_COST)
                .sum();
    }
}
