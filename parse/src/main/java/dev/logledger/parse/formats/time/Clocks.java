package dev.logledger.parse.formats.time;

import dev.logledger.parse.bytes.Bytes;

/** Finds a time of day in a line without parsing it. */
public final class Clocks {
    private Clocks() {}

    /** Returns the position of the first colon of the first {@code H:MM:SS}, or -1. */
    public static int find(byte[] bytes, int from, int to) {
        for (int at = Bytes.indexOf(bytes, Math.min(from + 1, to), to, ':');
                at + 5 < to;
                at = Bytes.indexOf(bytes, at + 1, to, ':')) {
            boolean followsYear = at - 3 >= from
                    && Bytes.isDigit(bytes[at - 2])
                    && Bytes.isDigit(bytes[at - 3])
                    && at + 6 < to
                    && bytes[at + 6] == ':';
            if (bytes[at + 3] == ':'
                    && Bytes.isDigit(bytes[at - 1])
                    && Bytes.isDigit(bytes[at + 2])
                    && Bytes.isDigit(bytes[at + 5])
                    && !followsYear) {
                return at;
            }
        }
        return -1;
    }
}
