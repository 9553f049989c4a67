package dev.logledger.ledger.columns;

import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;

/**
 * Sorts texts by their bytes. Each pass packs a few bytes of a text with its code into a long, so that the sorting is of
 * plain numbers, which is several times quicker than comparing texts.
 */
public final class TextOrder {
    private static final int CODE_BITS = 24;
    private static final int BYTES_PER_PASS = (Long.SIZE - CODE_BITS) / Byte.SIZE;

    /** Texts that agree in this many bytes stay in any order. */
    private static final int DEEPEST = 200;

    /** A range up to this long is sorted to its end at once. */
    private static final int SHORT_RANGE = 4096;

    /** The entries {@code [from, to)}, whose texts agree in their first {@code depth} bytes. */
    private record Range(int from, int to, int depth) {}

    private final Texts texts;
    private final long[] entries;
    private final Queue<Range> unsorted = new PriorityQueue<>(Comparator.comparingInt(Range::from));
    private int taken;

    /** @param texts fewer than 2^24 */
    public TextOrder(Texts texts) {
        this.texts = texts;
        entries = new long[texts.size()];
        Arrays.setAll(entries, code -> code);
        unsorted.add(new Range(0, entries.length, 0));
    }

    /** Returns the codes of the next texts, or none after the last. It sorts only as far as that needs, so their use can start early. */
    public int[] next(int most) {
        int from = taken;
        taken += Math.min(most, entries.length - from);
        while (!unsorted.isEmpty() && unsorted.element().from < taken) {
            Range range = unsorted.remove();
            sort(range.from, range.to, range.depth);
        }
        return Arrays.stream(entries, from, taken).mapToInt(TextOrder::codeOf).toArray();
    }

    private void sort(int from, int to, int depth) {
        for (int i = from; i < to; i++) {
            entries[i] = entryOf(codeOf(entries[i]), depth);
        }
        Arrays.sort(entries, from, to);
        for (int start = from, end = from; start < to && depth < DEEPEST; start = end) {
            while (end < to && entries[end] >> CODE_BITS == entries[start] >> CODE_BITS) {
                end++;
            }
            if (end - start > SHORT_RANGE) {
                unsorted.add(new Range(start, end, depth + BYTES_PER_PASS));
            } else if (end - start > 1) {
                sort(start, end, depth + BYTES_PER_PASS);
            }
        }
    }

    /** The sign is flipped, since longs sort as signed and bytes as unsigned. */
    private long entryOf(int code, int depth) {
        long packed = 0;
        int start = texts.start(code) + depth;
        for (int at = start; at < start + BYTES_PER_PASS; at++) {
            packed = packed << Byte.SIZE | (at < texts.end(code) ? texts.bytes()[at] & 0xff : 0);
        }
        return (packed << CODE_BITS | code) ^ Long.MIN_VALUE;
    }

    private static int codeOf(long entry) {
        return (int) entry & (1 << CODE_BITS) - 1;
    }
}
