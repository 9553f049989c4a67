package dev.logledger.parse.formats.line;

import dev.logledger.parse.bytes.Bytes;

/**
 * What every line of a format has. It is tested with a few bit operations, so that most formats are never tried on a
 * line, and never compiled.
 *
 * @param firstLow a bit for each byte below 64 that a line can start with
 * @param firstHigh the same for the bytes from 64 on, where 127 stands for all that are not ASCII
 * @param marks the {@link #markOf marks} of the punctuation that a line must hold
 * @param keys the {@link #bitOfKey bits} of the top-level JSON keys that a line must have
 */
public record Signature(long firstLow, long firstHigh, long marks, long keys) {
    public static final Signature ANY = new Signature(-1, -1, 0, 0);
    public static final String DIGITS = "0123456789";
    public static final String LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    public static final int FIRST_BYTES = 128;

    private static final String PUNCTUATION = "\t!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";
    private static final long[] MARKS = new long[256];

    static {
        for (int i = 0; i < PUNCTUATION.length(); i++) {
            MARKS[PUNCTUATION.charAt(i)] = 1L << i;
        }
    }

    /** Returns the signature of lines that start with one of these ASCII characters. */
    public static Signature startingWith(String characters) {
        long[] bits = new long[2];
        for (int i = 0; i < characters.length(); i++) {
            bits[characters.charAt(i) >> 6] |= 1L << characters.charAt(i);
        }
        return new Signature(bits[0], bits[1], 0, 0);
    }

    public static Signature parse(String text) {
        String[] words = text.split(" ");
        return new Signature(
                Long.parseLong(words[0]), Long.parseLong(words[1]), Long.parseLong(words[2]), Long.parseLong(words[3]));
    }

    /** Returns a bit for a punctuation character, and 0 for any other. */
    public static long markOf(int character) {
        return MARKS[character & 0xff];
    }

    public static long marksIn(byte[] bytes, int from, int to) {
        long marks = 0;
        for (int at = from; at < to; at++) {
            marks |= MARKS[bytes[at] & 0xff];
        }
        return marks;
    }

    public static long bitOfKey(String key) {
        return 1L << key.hashCode();
    }

    public static int indexOfFirst(byte first) {
        return first < 0 ? FIRST_BYTES - 1 : first;
    }

    public Signature holding(String punctuation) {
        byte[] bytes = Bytes.of(punctuation);
        return new Signature(firstLow, firstHigh, marks | marksIn(bytes, 0, bytes.length), keys);
    }

    public Signature withKey(String key) {
        return new Signature(firstLow, firstHigh, marks, keys | bitOfKey(key));
    }

    /** @param index from {@link #indexOfFirst} */
    public boolean allowsFirst(int index) {
        return ((index < 64 ? firstLow : firstHigh) >> index & 1) == 1;
    }

    @Override
    public String toString() {
        return firstLow + " " + firstHigh + " " + marks + " " + keys;
    }
}
