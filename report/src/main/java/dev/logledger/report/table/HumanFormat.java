package dev.logledger.report.table;

import dev.logledger.parse.text.Printable;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Formats figures for people to read. */
public final class HumanFormat {
    private static final List<String> SIZES = List.of("B", "kB", "MB", "GB", "TB", "PB", "EB");
    private static final Pattern TIME = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)T(\\d\\d:\\d\\d):\\d\\dZ");

    private static final int LONGEST = 700;

    private HumanFormat() {}

    public static String of(@Nullable Object value, Table.Unit unit) {
        if (!(value instanceof Number number)) {
            Matcher time = TIME.matcher(String.valueOf(value));
            return value == null
                    ? "-"
                    : time.matches()
                            ? time.group(1) + " " + time.group(2)
                            : shorten(Printable.of(value.toString()).replace('\t', ' '));
        }
        double real = number.doubleValue();
        int size = (int) Math.min(SIZES.size() - 1, Math.log10(Math.max(1, real)) / 3);
        return switch (unit) {
            case RATE -> real > 0 && real < 0.0001 ? "<0.01%" : String.format(Locale.ROOT, "%.2f%%", 100 * real);
            case BYTES ->
                String.format(
                        Locale.ROOT, size == 0 ? "%.0f %s" : "%.1f %s", real / Math.pow(1000, size), SIZES.get(size));
            case MILLIS -> String.format(Locale.ROOT, real < 10 ? "%.2f ms" : "%,.0f ms", real);
            default -> String.format(Locale.ROOT, "%,d", number.longValue());
        };
    }

    private static String shorten(String text) {
        return text.length() > LONGEST ? text.substring(0, LONGEST) + "..." : text;
    }

    public static String duration(long seconds) {
        long unit = seconds >= 172_800 || seconds == 86_400 ? 86_400 : seconds >= 7200 || seconds == 3600 ? 3600 : 60;
        String name = unit == 60 ? "minute" : unit == 3600 ? "hour" : "day";
        return seconds / unit + " " + name + (seconds / unit == 1 ? "" : "s");
    }

    /** Returns a chart's caption, such as "For each 5 minutes." */
    public static String perStep(long seconds) {
        return "For each " + duration(seconds).replaceFirst("^1 ", "") + ".";
    }

    public static double rate(long part, long whole) {
        return whole == 0 ? 0 : (double) part / whole;
    }
}
