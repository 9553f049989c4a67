package dev.logledger.ledger.columns;

import java.util.Arrays;
import java.util.stream.LongStream;

/**
 * Sorts texts by their bytes. Each pass packs a few bytes of a text with its code into a long, so that the sorting is of
 * plain numbers, which is several times quicker than comparing texts.
 */
public final class TextOrder {
    private static final int CODE_BITS = 24;
    private static final int BYTES_PER_PASS = (Long.SIZE - CODE_BITS) / Byte.SIZE;

    /** Texts that agree in this many bytes stay in any order. */
    private static final int DEEPEST = 200;

    private final Texts texts;
    private final long[] entries;

    private TextOrder(Texts texts) {
        this.texts = texts;
        entries = new long[texts.size()];
        Arrays.setAll(entries, code -> code);
    }

    /** Returns the codes of fewer than 2^24 texts, in the order of their first bytes. */
    public static int[] of(Texts texts) {
        TextOrder order = new TextOrder(texts);
        order.sort(0, texts.size(), 0);
        return LongStream.of(order.entries).mapToInt(TextOrder::codeOf).toArray();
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
            if (end - start > 1) {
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
