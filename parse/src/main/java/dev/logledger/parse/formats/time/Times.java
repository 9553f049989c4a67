package dev.logledger.parse.formats.time;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Converts written times to UTC: scan a time, then fill a row with it. Neighbouring lines often share a time, so the
 * last one is cached.
 */
public final class Times {
    private static final byte[] TEMPLATE = Bytes.of("0000-00-00T00:00:00Z");
    private static final byte[] NOTHING = {};
    private static final int LAST_YEAR = 9999;
    /** How far a line's time may be after its file's modification time, to allow for a wrong zone or clock. */
    private static final Duration SLACK = Duration.ofDays(1);

    private final TimeScanner scanner = new TimeScanner();
    private final ZoneId assumedZone;
    private final LocalDateTime latest;
    private @Nullable ZoneId definedZone;

    /** The last time that was scanned, and the byte after it if there was one. */
    private byte[] written = NOTHING;

    private int length = -1;
    /** Null if the time is impossible. */
    private byte @Nullable [] utcText;

    private long epochSecond;
    private int nanos;
    private int offsetSeconds;
    private boolean zoneAssumed;

    /**
     * @param modifiedAt the file's modification time; a time without a year gets the latest year that fits it
     */
    public Times(ZoneId assumedZone, Instant modifiedAt) {
        this.assumedZone = assumedZone;
        latest = LocalDateTime.ofInstant(modifiedAt.plus(SLACK), ZoneOffset.UTC);
    }

    /** The stored form of a time, such as {@code 2024-05-12T14:22:01Z}. */
    public static String format(long epochSecond) {
        return new String(format(LocalDateTime.ofEpochSecond(epochSecond, 0, ZoneOffset.UTC)), US_ASCII);
    }

    /** Sets the zone that the format defines for times without one, or null for none. Returns the previous zone. */
    public @Nullable ZoneId defineZone(@Nullable ZoneId zone) {
        ZoneId before = definedZone;
        definedZone = zone;
        return before;
    }

    /** Returns the end of the time that starts at {@code from}, even an impossible time, or -1 if there is none. */
    public int scan(byte[] bytes, int from, int to) {
        int known = written.length;
        if (known > 0
                && (known == length ? from + known == to : from + known <= to)
                && Arrays.equals(bytes, from, from + known, written, 0, known)) {
            return from + length;
        }
        int end = scanner.scan(bytes, from, to);
        if (end >= 0) {
            resolve();
            length = end - from;
            // Cache only a time with a zone and a year: otherwise the same bytes could be the start of a longer time.
            boolean whole = offsetSeconds != TimeScanner.NO_ZONE && scanner.year != TimeScanner.NO_YEAR;
            written = whole ? Arrays.copyOfRange(bytes, from, Math.min(end + 1, to)) : NOTHING;
        }
        return end;
    }

    public int scan(byte[] bytes, int from, int to, Strftime pattern) {
        scanner.start(bytes, from, to);
        return pattern.scan(scanner) ? resolve() : -1;
    }

    /** Scans seconds, milli-, micro- or nanoseconds since 1970, which their number of digits tells apart. */
    public int scanEpoch(byte[] bytes, int from, int to) {
        scanner.start(bytes, from, to);
        return scanner.epochInAnyUnit() ? resolve() : -1;
    }

    /** The first time anywhere in a line of unknown format, in seconds since 1970. */
    public OptionalLong find(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at++) {
            boolean startsWord = isAlphanumeric(bytes[at]) && (at == from || !isAlphanumeric(bytes[at - 1]));
            if (startsWord && (scan(bytes, at, to) >= 0 || isEpoch(bytes, at, to)) && isPossible()) {
                return OptionalLong.of(epochSecond);
            }
        }
        return OptionalLong.empty();
    }

    private boolean isEpoch(byte[] bytes, int from, int to) {
        int digits = Bytes.skipDigits(bytes, from, to) - from;
        return bytes[from] == '1' && digits >= 10 && digits % 3 == 1 && scanEpoch(bytes, from, to) >= 0;
    }

    private static boolean isAlphanumeric(byte character) {
        return Bytes.isDigit(character) || Bytes.isLetter(character);
    }

    /** Whether the time last scanned is a real date and time. */
    public boolean isPossible() {
        return utcText != null;
    }

    /** The UTC offset written in the time last scanned, or null. */
    public @Nullable ZoneOffset writtenZone() {
        return offsetSeconds == TimeScanner.NO_ZONE || utcText == null
                ? null
                : ZoneOffset.ofTotalSeconds(offsetSeconds);
    }

    /** Fills the row with the time last scanned, or returns false if that time is impossible. */
    public boolean fill(Row row) {
        if (utcText == null) {
            return false;
        }
        row.setTime(epochSecond, utcText);
        if (nanos >= 0) {
            row.setInteger(Column.NANOS, nanos);
        }
        if (zoneAssumed) {
            row.assumeZone(assumedZone);
        }
        return true;
    }

    private int resolve() {
        written = NOTHING;
        nanos = scanner.nanos;
        offsetSeconds = scanner.offsetSeconds;
        ZoneId named = scanner.region != null ? scanner.region : definedZone;
        zoneAssumed = offsetSeconds == TimeScanner.NO_ZONE && named == null;
        try {
            LocalDateTime local = local();
            ZoneId zone = offsetSeconds != TimeScanner.NO_ZONE
                    ? ZoneOffset.ofTotalSeconds(offsetSeconds)
                    : named != null ? named : assumedZone;
            epochSecond = local.toEpochSecond(
                    zone instanceof ZoneOffset offset ? offset : zone.getRules().getOffset(local));
            LocalDateTime utc = LocalDateTime.ofEpochSecond(epochSecond, 0, ZoneOffset.UTC);
            utcText = utc.getYear() >= 1 && utc.getYear() <= LAST_YEAR ? format(utc) : null;
        } catch (DateTimeException impossible) {
            utcText = null;
        }
        return scanner.at;
    }

    private LocalDateTime local() {
        int year = scanner.year;
        if (year == TimeScanner.NO_YEAR) {
            boolean later = scanner.month * 100 + scanner.day > latest.getMonthValue() * 100 + latest.getDayOfMonth();
            year = latest.getYear() - (later ? 1 : 0);
            while (scanner.month == 2 && scanner.day == 29 && !Year.isLeap(year)) {
                year--;
            }
        }
        return LocalDateTime.of(year, scanner.month, scanner.day, scanner.hour, scanner.minute, scanner.second);
    }

    private static byte[] format(LocalDateTime utc) {
        byte[] text = TEMPLATE.clone();
        writePair(text, 0, utc.getYear() / 100);
        writePair(text, 2, utc.getYear() % 100);
        writePair(text, 5, utc.getMonthValue());
        writePair(text, 8, utc.getDayOfMonth());
        writePair(text, 11, utc.getHour());
        writePair(text, 14, utc.getMinute());
        writePair(text, 17, utc.getSecond());
        return text;
    }

    private static void writePair(byte[] text, int at, int value) {
        text[at] = (byte) ('0' + value / 10);
        text[at + 1] = (byte) ('0' + value % 10);
    }

    /** The zone of times that name none, unless their format defines one. */
    public ZoneId assumedZone() {
        return assumedZone;
    }
}
