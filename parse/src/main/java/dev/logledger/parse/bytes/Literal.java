package dev.logledger.parse.bytes;

import java.util.Arrays;

/** A fixed text that every line is compared with, a word at a time. */
public final class Literal {

    private static final int HEAD_BYTES = 2 * Long.BYTES;

    /** Has room for the head, and for a whole word after the text. */
    private final byte[] padded;

    private final int length;

    /** Most texts fit in their first two words, which are compared without a loop. A mask has the bits that are the text's. */
    private final long first;

    private final long second;
    private final long firstMask;
    private final long secondMask;

    public Literal(byte[] text) {
        padded = Arrays.copyOf(text, text.length + HEAD_BYTES);
        length = text.length;
        first = Bytes.word(padded, 0);
        second = Bytes.word(padded, Long.BYTES);
        firstMask = Bytes.maskOf(length);
        secondMask = Bytes.maskOf(length - Long.BYTES);
    }

    public Literal(String text) {
        this(Bytes.of(text));
    }

    public int length() {
        return length;
    }

    /** Whether the slice starts with it. */
    public boolean isAt(byte[] bytes, int from, int to) {
        if (to - from < length) {
            return false;
        }
        if (from + HEAD_BYTES > bytes.length) {
            return Bytes.areEqual(bytes, from, padded, 0, length);
        }
        return ((Bytes.word(bytes, from) ^ first) & firstMask
                                | (Bytes.word(bytes, from + Long.BYTES) ^ second) & secondMask)
                        == 0
                && (length <= HEAD_BYTES
                        || Bytes.areEqual(bytes, from + HEAD_BYTES, padded, HEAD_BYTES, length - HEAD_BYTES));
    }
}
