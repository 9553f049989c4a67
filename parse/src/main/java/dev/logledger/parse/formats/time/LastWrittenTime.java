package dev.logledger.parse.formats.time;

import dev.logledger.parse.bytes.Bytes;

/** The text of the time that was scanned last. The next line mostly has the same, or one that differs only in its seconds. */
final class LastWrittenTime {
    /** How many bytes after a time can change its reading, as a zone's name does. */
    static final int LOOKAHEAD = 48;

    /** By the number of a fraction's digits. */
    private static final int[] NANOS_PER_UNIT = {
        0, 100_000_000, 10_000_000, 1_000_000, 100_000, 10_000, 1000, 100, 10, 1
    };

    /** The time, and as many of the bytes after it as could have changed its reading. */
    private final byte[] written = new byte[2 * LOOKAHEAD];

    private int known;
    private int length;
    private boolean endsText;
    private boolean isLoose;

    /** Whether the time has a zone and a year, so that it means the same on any line. */
    private boolean isWhole;

    /** Where it has two digits of seconds that can change on their own, or -1. */
    private int secondsAt = -1;

    /** How many digits follow the seconds and a point. */
    private int fractionDigits;

    private int nanos;

    int length() {
        return length;
    }

    /** The fraction after {@link #takeOtherSecond}, as the scanner would give it. */
    int nanos() {
        return nanos;
    }

    /** @param scanner has just scanned a time in the range */
    void remember(byte[] bytes, int from, int to, boolean loose, TimeScanner scanner) {
        int end = scanner.at;
        length = end - from;
        isLoose = loose;
        isWhole = scanner.offsetSeconds != TimeScanner.NO_ZONE && scanner.year != TimeScanner.NO_YEAR;
        int wanted = end + (isWhole && end < to && bytes[end] != ' ' ? 1 : LOOKAHEAD);
        endsText = wanted > to;
        known = length > LOOKAHEAD ? 0 : Math.min(wanted, to) - from;
        System.arraycopy(bytes, from, written, 0, known);
        secondsAt = -1;
    }

    /** Lets {@link #takeOtherSecond} change the time that was just remembered, if its seconds are plainly written. */
    void findSeconds(byte[] bytes, int from, TimeScanner scanner) {
        int end = scanner.secondsEnd;
        boolean arePlain = end > from + 3
                && end <= from + known
                && bytes[end - 3] == ':'
                && Bytes.parseDigits(bytes, end - 2, end) == scanner.second;
        if (arePlain && isWhole && scanner.offsetSeconds % 60 == 0) {
            secondsAt = end - 2 - from;
            nanos = scanner.nanos;
            fractionDigits = digitsOfFraction(bytes, end + 1, from + length);
        }
    }

    void forget() {
        known = 0;
    }

    /** Call this when the year or the zone that is assumed for a time may have changed. */
    void forgetUnlessWhole() {
        known = isWhole ? known : 0;
    }

    /** Whether the same bytes would be the same time in this range. {@link #isAt} and {@link #takeOtherSecond} need that. */
    boolean mayBeAt(int from, int to, boolean loose) {
        return known > 0
                && (endsText ? from + known == to : from + known <= to)
                && (loose == isLoose || (loose && isWhole));
    }

    boolean isAt(byte[] bytes, int from) {
        return Bytes.areEqual(bytes, from, written, 0, known);
    }

    /** If the text differs only in its seconds and their fraction, remembers it and returns the second. Otherwise returns -1. */
    int takeOtherSecond(byte[] bytes, int from) {
        long second = secondsAt < 0 ? -1 : Bytes.parseDigits(bytes, from + secondsAt, from + secondsAt + 2);
        if (second < 0 || second > 59 || !Bytes.areEqual(bytes, from, written, 0, secondsAt)) {
            return -1;
        }
        int rest = secondsAt + (fractionDigits == 0 ? 2 : 3 + fractionDigits);
        long fraction = fractionDigits == 0 ? 0 : Bytes.parseDigits(bytes, from + secondsAt + 3, from + rest);
        if (fraction < 0
                || (fractionDigits > 0 && bytes[from + secondsAt + 2] != written[secondsAt + 2])
                || !Bytes.areEqual(bytes, from + rest, written, rest, known - rest)) {
            return -1;
        }
        System.arraycopy(bytes, from + secondsAt, written, secondsAt, rest - secondsAt);
        nanos = fractionDigits == 0 ? nanos : (int) fraction * NANOS_PER_UNIT[fractionDigits];
        return (int) second;
    }

    private int digitsOfFraction(byte[] bytes, int from, int end) {
        int digits = from < end && (bytes[from - 1] == '.' || bytes[from - 1] == ',')
                ? Bytes.skipDigits(bytes, from, end) - from
                : 0;
        return digits > 0
                        && digits <= 9
                        && Bytes.parseDigits(bytes, from, from + digits) * NANOS_PER_UNIT[digits] == nanos
                ? digits
                : 0;
    }
}
