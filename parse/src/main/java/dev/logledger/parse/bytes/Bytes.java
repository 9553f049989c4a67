package dev.logledger.parse.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Searches in byte slices, eight bytes at a time. Every range is {@code [from, to)}. */
public final class Bytes {
    /** {@link #copyOverrunning} is quickest up to this length, from an array that goes on for as long. */
    public static final int SHORT_COPY = 2 * Long.BYTES;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int STRIDE = 4 * Long.BYTES;
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;
    static final long CASE_BITS = 0x2020202020202020L;

    private Bytes() {}

    /** The first position of {@code target}, or {@code to} if there is none. */
    public static int indexOf(byte[] bytes, int from, int to, int target) {
        long pattern = ONES * (target & 0xff);
        int at = from;
        // The last word is read past the range where the array allows it, which is quicker than its bytes one by one.
        for (int limit = Math.min(to, bytes.length - Long.BYTES + 1); at < limit; at += Long.BYTES) {
            long hits = zeroBytes((long) WORDS.get(bytes, at) ^ pattern);
            if (hits != 0) {
                return Math.min(to, at + (Long.numberOfTrailingZeros(hits) >>> 3));
            }
        }
        while (at < to && bytes[at] != (byte) target) {
            at++;
        }
        return Math.max(from, Math.min(to, at));
    }

    /** As {@link #indexOf(byte[], int, int, int)}, but quicker where the byte is far off, as the end of a line is. */
    public static int indexOfFar(byte[] bytes, int from, int to, int target) {
        long pattern = ONES * (target & 0xff);
        int at = from;
        for (; at + STRIDE <= to; at += STRIDE) {
            if ((zeroBytes(word(bytes, at) ^ pattern)
                            | zeroBytes(word(bytes, at + 8) ^ pattern)
                            | zeroBytes(word(bytes, at + 16) ^ pattern)
                            | zeroBytes(word(bytes, at + 24) ^ pattern))
                    != 0) {
                break;
            }
        }
        return indexOf(bytes, at, to, target);
    }

    /** The first position of a line feed or a NUL, or {@code to} if there is none. It suits a long range. */
    public static int indexOfLineFeedOrNul(byte[] bytes, int from, int to) {
        // Only these two bytes, and the rare controls 2 and 8, have no bit that a line feed lacks.
        long otherBits = ~(ONES * '\n');
        int at = from;
        for (; at + STRIDE <= to; at += STRIDE) {
            long first = zeroBytes(word(bytes, at) & otherBits);
            long second = zeroBytes(word(bytes, at + 8) & otherBits);
            long third = zeroBytes(word(bytes, at + 16) & otherBits);
            long fourth = zeroBytes(word(bytes, at + 24) & otherBits);
            if ((first | second | third | fourth) != 0) {
                at += trailingZeros(
                                trailingZeros(trailingZeros(Long.numberOfTrailingZeros(fourth), third), second), first)
                        >>> 3;
                break;
            }
        }
        while (at < to && bytes[at] != '\n' && bytes[at] != 0) {
            at++;
        }
        return at;
    }

    /** Counts the trailing zeros of several words without a branch, from the count of the words above the lowest. */
    private static int trailingZeros(int ofHigherWords, long lowest) {
        int zeros = Long.numberOfTrailingZeros(lowest);
        return zeros + zeros / Long.SIZE * ofHigherWords;
    }

    /** The first position of a digit, or {@code to} if there is none. */
    public static int indexOfDigit(byte[] bytes, int from, int to) {
        int at = from;
        for (int limit = Math.min(to, bytes.length - Long.BYTES + 1); at < limit; at += Long.BYTES) {
            // A digit becomes 0 to 9, and only such a byte stays below 0x80 when 0x76 is added.
            long shifted = word(bytes, at) ^ ONES * '0';
            long hits = ~((shifted & ~HIGH_BITS) + ONES * 0x76 | shifted) & HIGH_BITS;
            if (hits != 0) {
                return Math.min(to, at + (Long.numberOfTrailingZeros(hits) >>> 3));
            }
        }
        while (at < to && !isDigit(bytes[at])) {
            at++;
        }
        return Math.min(to, at);
    }

    /** The first position of any of three bytes, or {@code to} if there is none. */
    public static int indexOfAny(byte[] bytes, int from, int to, char first, char second, char third) {
        int at = from;
        for (; at + Long.BYTES <= to; at += Long.BYTES) {
            long word = word(bytes, at);
            if ((zeroBytes(word ^ ONES * first) | zeroBytes(word ^ ONES * second) | zeroBytes(word ^ ONES * third))
                    != 0) {
                break;
            }
        }
        while (at < to && bytes[at] != first && bytes[at] != second && bytes[at] != third) {
            at++;
        }
        return at;
    }

    /** The first position of {@code target}, or {@code to} if there is none. */
    public static int indexOf(byte[] bytes, int from, int to, byte[] target) {
        int at = indexOf(bytes, from, to, target[0]);
        while (at < to && !startsWith(bytes, at, to, target)) {
            at = indexOf(bytes, at + 1, to, target[0]);
        }
        return at;
    }

    /** As {@link #indexOf(byte[], int, int, byte[])}, but quicker in a long range, where the first byte alone is common. */
    public static int search(byte[] bytes, int from, int to, byte[] target) {
        int middle = target.length / 2;
        int last = target.length - 1;
        long firsts = ONES * (target[0] & 0xff);
        long middles = ONES * (target[middle] & 0xff);
        long lasts = ONES * (target[last] & 0xff);
        int at = from;
        for (int limit = to - last - Long.BYTES; at <= limit; at += Long.BYTES) {
            long hits = zeroBytes((word(bytes, at) ^ firsts)
                    | (word(bytes, at + middle) ^ middles)
                    | (word(bytes, at + last) ^ lasts));
            for (; hits != 0; hits &= hits - 1) {
                int start = at + (Long.numberOfTrailingZeros(hits) >>> 3);
                if (startsWith(bytes, start, to, target)) {
                    return start;
                }
            }
        }
        return indexOf(bytes, at, to, target);
    }

    /** As {@link #search}, for a text in lower case, whatever the case of the range's own ASCII letters. */
    public static int searchInAnyCase(byte[] bytes, int from, int to, byte[] lowerCase) {
        int middle = lowerCase.length / 2;
        int last = lowerCase.length - 1;
        long firsts = ONES * (lowerCase[0] & 0xff) | CASE_BITS;
        long middles = ONES * (lowerCase[middle] & 0xff) | CASE_BITS;
        long lasts = ONES * (lowerCase[last] & 0xff) | CASE_BITS;
        int at = from;
        for (int limit = to - last - Long.BYTES; at <= limit; at += Long.BYTES) {
            long hits = zeroBytes(((word(bytes, at) | CASE_BITS) ^ firsts)
                    | ((word(bytes, at + middle) | CASE_BITS) ^ middles)
                    | ((word(bytes, at + last) | CASE_BITS) ^ lasts));
            for (; hits != 0; hits &= hits - 1) {
                int start = at + (Long.numberOfTrailingZeros(hits) >>> 3);
                if (startsWithInAnyCase(bytes, start, to, lowerCase)) {
                    return start;
                }
            }
        }
        while (at + last < to && !startsWithInAnyCase(bytes, at, to, lowerCase)) {
            at++;
        }
        return at + last < to ? at : to;
    }

    /** The first position of a backslash or a byte beyond ASCII, or {@code to} if there is none. It suits a long range. */
    public static int indexOfSpecial(byte[] bytes, int from, int to) {
        int at = from;
        for (; at + STRIDE <= to; at += STRIDE) {
            if ((specials(word(bytes, at))
                            | specials(word(bytes, at + 8))
                            | specials(word(bytes, at + 16))
                            | specials(word(bytes, at + 24)))
                    != 0) {
                break;
            }
        }
        while (at < to && bytes[at] >= 0 && bytes[at] != '\\') {
            at++;
        }
        return at;
    }

    private static long specials(long word) {
        return ((word ^ ONES * '\\') - ONES | word) & HIGH_BITS;
    }

    /** The first quote, backslash or control character, which a JSON string cannot hold as it is; or {@code to}. */
    public static int indexOfJsonSpecial(byte[] bytes, int from, int to) {
        int at = from;
        for (int limit = Math.min(to, bytes.length - Long.BYTES + 1); at < limit; at += Long.BYTES) {
            long word = word(bytes, at);
            long hits = zeroBytes(word ^ ONES * '"')
                    | zeroBytes(word ^ ONES * '\\')
                    | (word - ONES * ' ') & ~word & HIGH_BITS;
            if (hits != 0) {
                return Math.min(to, at + (Long.numberOfTrailingZeros(hits) >>> 3));
            }
        }
        while (at < to && bytes[at] != '"' && bytes[at] != '\\' && (bytes[at] & 0xff) >= ' ') {
            at++;
        }
        return Math.min(to, at);
    }

    /** The last position of {@code target}, or {@code from - 1} if there is none. */
    public static int lastIndexOf(byte[] bytes, int from, int to, int target) {
        int at = to - 1;
        while (at >= from && bytes[at] != (byte) target) {
            at--;
        }
        return at;
    }

    public static int count(byte[] bytes, int from, int to, int target) {
        int count = 0;
        for (int at = indexOf(bytes, from, to, target); at < to; at = indexOf(bytes, at + 1, to, target)) {
            count++;
        }
        return count;
    }

    /** Returns the first position that does not hold {@code skipped}, or {@code to} if there is none. */
    public static int skip(byte[] bytes, int from, int to, int skipped) {
        int at = from;
        while (at < to && bytes[at] == skipped) {
            at++;
        }
        return at;
    }

    public static int skipDigits(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && isDigit(bytes[at])) {
            at++;
        }
        return at;
    }

    /** Returns the first position that holds no ASCII letter, or {@code to} if there is none. */
    public static int skipLetters(byte[] bytes, int from, int to) {
        int at = from;
        for (int limit = Math.min(to, bytes.length - Long.BYTES + 1); at < limit; at += Long.BYTES) {
            long word = word(bytes, at);
            // Of the two sums, a letter carries into its high bit in the first alone.
            long lowerCase = word & ~HIGH_BITS | CASE_BITS;
            long others = (~(lowerCase + ONES * (0x80 - 'a')) | lowerCase + ONES * (0x7f - 'z') | word) & HIGH_BITS;
            if (others != 0) {
                return Math.min(to, at + (Long.numberOfTrailingZeros(others) >>> 3));
            }
        }
        while (at < to && isLetter(bytes[at])) {
            at++;
        }
        return Math.min(to, at);
    }

    /** How many bytes of {@code prefix} the slice starts with. */
    public static int matchLength(byte[] bytes, int from, int to, byte[] prefix) {
        int most = Math.min(prefix.length, to - from);
        int length = 0;
        while (length < most && bytes[from + length] == prefix[length]) {
            length++;
        }
        return length;
    }

    public static boolean startsWith(byte[] bytes, int from, int to, byte[] prefix) {
        return matchLength(bytes, from, to, prefix) == prefix.length;
    }

    /** Whether the slice starts with a text in lower case, whatever the case of its own ASCII letters. */
    public static boolean startsWithInAnyCase(byte[] bytes, int from, int to, byte[] lowerCase) {
        int length = 0;
        while (length < lowerCase.length
                && from + length < to
                && toLowerCase(bytes[from + length]) == lowerCase[length]) {
            length++;
        }
        return length == lowerCase.length;
    }

    public static int toLowerCase(byte character) {
        return character >= 'A' && character <= 'Z' ? character | 0x20 : character;
    }

    /** Compares two slices of one length a word at a time. On short ones it is quicker than {@link Arrays#equals}. */
    public static boolean areEqual(byte[] one, int oneFrom, byte[] other, int otherFrom, int length) {
        if (length >= Long.BYTES) {
            int last = length - Long.BYTES;
            long difference = word(one, oneFrom + last) ^ word(other, otherFrom + last);
            for (int at = 0; at < last; at += Long.BYTES) {
                difference |= word(one, oneFrom + at) ^ word(other, otherFrom + at);
            }
            return difference == 0;
        }
        if (oneFrom + Long.BYTES > one.length || otherFrom + Long.BYTES > other.length) {
            return Arrays.equals(one, oneFrom, oneFrom + length, other, otherFrom, otherFrom + length);
        }
        return ((word(one, oneFrom) ^ word(other, otherFrom)) & maskOf(length)) == 0;
    }

    public static boolean isAscii(byte[] bytes, int from, int to) {
        long all = 0;
        int at = from;
        for (; at + Long.BYTES <= to; at += Long.BYTES) {
            all |= word(bytes, at);
        }
        for (; at < to; at++) {
            all |= bytes[at];
        }
        return (all & HIGH_BITS) == 0;
    }

    /** The value of one to eighteen digits, or -1 if the slice is anything else. */
    public static long parseDigits(byte[] bytes, int from, int to) {
        if (from == to || to - from > 18) {
            return -1;
        }
        long value = 0;
        for (int at = from; at < to; at++) {
            if (!isDigit(bytes[at])) {
                return -1;
            }
            value = value * 10 + bytes[at] - '0';
        }
        return value;
    }

    /** Reads eight bytes as a little-endian long. */
    public static long word(byte[] bytes, int at) {
        return (long) WORDS.get(bytes, at);
    }

    /** Reads a slice of at most eight bytes as a little-endian long, whose other bytes are 0. */
    public static long shortWord(byte[] bytes, int from, int length) {
        if (from + Long.BYTES <= bytes.length) {
            return word(bytes, from) & maskOf(length);
        }
        long word = 0;
        for (int at = from + length - 1; at >= from; at--) {
            word = word << Byte.SIZE | bytes[at] & 0xff;
        }
        return word;
    }

    /** The bits of a word's first bytes. */
    public static long maskOf(int byteCount) {
        return byteCount >= Long.BYTES ? -1 : ~(-1L << Byte.SIZE * Math.max(0, byteCount));
    }

    public static void putWord(byte[] bytes, int at, long word) {
        WORDS.set(bytes, at, word);
    }

    public static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }

    public static boolean isLetter(int character) {
        return (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
    }

    /** Returns a table that says, for each byte, whether it is one of these ASCII characters. */
    public static boolean[] tableOf(String characters) {
        boolean[] table = new boolean[256];
        characters.chars().forEach(character -> table[character] = true);
        return table;
    }

    public static byte[] of(String text) {
        return text.getBytes(UTF_8);
    }

    /** Sets the high bit of the lowest zero byte. Higher bytes may be flagged falsely. */
    private static long zeroBytes(long word) {
        return (word - ONES) & ~word & HIGH_BITS;
    }

    public static byte[] concat(byte[] first, byte[] second) {
        byte[] both = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, both, first.length, second.length);
        return both;
    }

    /**
     * Copies between two different arrays, and may overwrite up to 16 bytes after the copy. Most values are so short that this is
     * quicker than the call to {@link System#arraycopy}.
     */
    public static void copyOverrunning(byte[] source, int from, byte[] target, int at, int length) {
        if (length >= 0
                && length <= SHORT_COPY
                && from + SHORT_COPY <= source.length
                && at + SHORT_COPY <= target.length) {
            putWord(target, at, word(source, from));
            putWord(target, at + Long.BYTES, word(source, from + Long.BYTES));
        } else {
            System.arraycopy(source, from, target, at, length);
        }
    }
}
