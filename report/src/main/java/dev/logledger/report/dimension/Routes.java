package dev.logledger.report.dimension;

import java.util.HexFormat;
import java.util.regex.Pattern;

/** Groups paths by what serves them. */
public final class Routes {
    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final int UUID_LENGTH = 36;
    /** A shorter run of hex digits may well be a word or a product's name. */
    private static final int LONG_HEX = 12;

    private Routes() {}

    /** Returns the path with each segment that is a number, a UUID or a long hex string as {@code :id}. */
    public static String route(String path) {
        String[] segments = path.split("/", -1);
        boolean changed = false;
        for (int i = 0; i < segments.length; i++) {
            if (isId(segments[i])) {
                segments[i] = ":id";
                changed = true;
            }
        }
        return changed ? String.join("/", segments) : path;
    }

    /** Returns the path's first segment, as {@code /blog}. */
    public static String section(String path) {
        int second = path.indexOf('/', 1);
        return second < 0 ? path : path.substring(0, second);
    }

    private static boolean isId(String segment) {
        boolean isNumber = !segment.isEmpty();
        for (int i = 0; i < segment.length(); i++) {
            char character = segment.charAt(i);
            if (!HexFormat.isHexDigit(character)) {
                return segment.length() == UUID_LENGTH && UUID.matcher(segment).matches();
            }
            isNumber &= character <= '9';
        }
        return isNumber || segment.length() >= LONG_HEX;
    }
}
