package dev.logledger.parse.formats.time;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.parse.bytes.Bytes;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses durations. */
public final class Durations {
    /** Powers of ten that turn a unit into milliseconds. */
    public static final int SECONDS = 3;

    public static final int MILLISECONDS = 0;
    public static final int MICROSECONDS = -3;
    public static final int NANOSECONDS = -6;

    private static final Map<String, Integer> UNITS = Map.of(
            "s",
            SECONDS,
            "ms",
            MILLISECONDS,
            "us",
            MICROSECONDS,
            "µs",
            MICROSECONDS,
            "μs",
            MICROSECONDS,
            "ns",
            NANOSECONDS);
    private static final Pattern WRITTEN =
            Pattern.compile("(\\d{1,20}(?:\\.\\d{1,20})?(?:[eE][-+]?\\d{1,2})?) ?(s|ms|us|µs|μs|ns)?");
    private static final Pattern COMPOUND =
            Pattern.compile("(?:(\\d{1,6})h)?(?:(\\d{1,6})m)?(?:(\\d{1,6}(?:\\.\\d{1,9})?)s)?");
    private static final double[] POWERS = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};

    private Durations() {}

    /** Returns milliseconds, or -1 if the slice is not a duration. A unit in the text overrides {@code unit}. */
    public static double milliseconds(byte[] bytes, int from, int to, int unit) {
        int point = Bytes.indexOf(bytes, from, to, '.');
        int decimals = Math.max(0, to - point - 1);
        long whole = Bytes.parseDigits(bytes, from, point);
        long fraction = point == to ? 0 : Bytes.parseDigits(bytes, point + 1, to);
        if (whole >= 0 && fraction >= 0 && to - from <= 10 && decimals <= 3) {
            // Scaling the digits, not the parsed value, gives 7.0 for 0.007 s.
            double digits = whole * POWERS[decimals] + fraction;
            return unit >= decimals ? digits * POWERS[unit - decimals] : digits / POWERS[decimals - unit];
        }
        Matcher written = WRITTEN.matcher(new String(bytes, from, to - from, UTF_8));
        if (!written.matches()) {
            return compound(new String(bytes, from, to - from, UTF_8));
        }
        return new BigDecimal(written.group(1))
                .scaleByPowerOfTen(written.group(2) == null ? unit : UNITS.getOrDefault(written.group(2), unit))
                .doubleValue();
    }

    /** Reads Go's spelling of a minute or more, such as {@code 1h2m3.5s}. */
    private static double compound(String text) {
        Matcher parts = COMPOUND.matcher(text);
        if (text.isEmpty() || !parts.matches()) {
            return -1;
        }
        BigDecimal seconds = BigDecimal.ZERO;
        for (int group = 1; group <= 3; group++) {
            seconds = seconds.multiply(BigDecimal.valueOf(60))
                    .add(new BigDecimal(Objects.requireNonNullElse(parts.group(group), "0")));
        }
        return seconds.scaleByPowerOfTen(SECONDS).doubleValue();
    }
}
