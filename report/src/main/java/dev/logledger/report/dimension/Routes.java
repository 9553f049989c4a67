package dev.logledger.report.dimension;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.parse.bytes.Bytes;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** Groups paths by what serves them. A path is given as a slice of UTF-8. */
public final class Routes {
    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final int UUID_LENGTH = 36;
    private static final byte[] ID = Bytes.of(":id");

    /** A shorter run of hex digits may well be a word or a product's name. */
    private static final int LONG_HEX = 12;

    private Routes() {}

    /** Returns the path with each segment that is a number, a UUID or a long hex string as {@code :id}. */
    public static byte[] route(byte[] path, int from, int to) {
        byte[] route = new byte[2 * (to - from) + ID.length];
        int length = 0;
        for (int start = from; start <= to; ) {
            int end = Bytes.indexOf(path, start, to, '/');
            boolean isId = isId(path, start, end);
            System.arraycopy(isId ? ID : path, isId ? 0 : start, route, length, isId ? ID.length : end - start);
            length += isId ? ID.length : end - start;
            if (end < to) {
                route[length++] = '/';
            }
            start = end + 1;
        }
        return Arrays.copyOf(route, length);
    }

    /** Returns the path's first segment, as {@code /blog}. */
    public static byte[] section(byte[] path, int from, int to) {
        return Arrays.copyOfRange(path, from, Bytes.indexOf(path, Math.min(from + 1, to), to, '/'));
    }

    private static boolean isId(byte[] path, int from, int to) {
        boolean isNumber = from < to;
        for (int at = from; at < to; at++) {
            if (!HexFormat.isHexDigit(path[at])) {
                return to - from == UUID_LENGTH
                        && UUID.matcher(new String(path, from, UUID_LENGTH, UTF_8))
                                .matches();
            }
            isNumber &= path[at] <= '9';
        }
        return isNumber || to - from >= LONG_HEX;
    }
}
