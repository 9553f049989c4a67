package dev.logledger.parse.formats.time;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Remark;
import dev.logledger.parse.row.Row;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.MonthDay;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Converts written times to UTC: scan a time, then fill a row with it. Neighbouring lines often share a time, so the
 * last one is cached.
 */
public final class Times {
    private static final byte[] TEMPLATE = Bytes.of("0000-00-00T00:00:00Z");
    private static final long UNSET_BEFORE = LocalDate.of(1, 1, 2).toEpochDay() * 86_400;
    private static final int LAST_YEAR = 9999;

    private static final Pattern WITH_EXPONENT = Pattern.compile("\\d\\.\\d++[eE]\\+?\\d{1,2}+(?!\\d)");

    /** A number with too few digits to give the second, such as {@code 1.5e+09}, is a quantity. */
    private static final Pattern LIKELY_WITH_EXPONENT = Pattern.compile("1\\.\\d{9,}+[eE]\\+?(?:0?9|1[258])(?!\\d)");
    /** How far a line's time may be after its file's modification time, to allow for a wrong zone or clock. */
    private static final Duration SLACK = Duration.ofDays(1);

    private final TimeScanner scanner = new TimeScanner();
    private final ZoneId assumedZone;
    private final LocalDate afterModification;
    private LocalDate latest;
    private DateOrder dateOrder = DateOrder.UNKNOWN;
    private TimeHabits habits = TimeHabits.UNKNOWN;
    private boolean afterClocksWentBack;
    private @Nullable ZoneId definedZone;

    private final LastWrittenTime last = new LastWrittenTime();

    /** What there is to say about the last time, or null. */
    private @Nullable Remark dateRemark;

    private boolean isZoneUnclear;
    private boolean isZoneAbsent;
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
        afterModification = latestDate(modifiedAt);
        latest = afterModification;
    }

    public void setDateOrder(DateOrder order) {
        dateOrder = order;
    }

    public void setHabits(TimeHabits ofSource) {
        habits = ofSource;
        scanner.zone.habit = ofSource.zones();
    }

    public TimeHabits habits() {
        return habits;
    }

    /**
     * Sets what the lines around a record show about its time.
     *
     * @param latestDate the latest that a date without a year can be; null to go by the modification time
     * @param secondPass whether a time in the hour that repeats is the later of the two
     */
    public void setNeighbours(@Nullable LocalDate latestDate, boolean secondPass) {
        latest = latestDate != null ? latestDate : afterModification;
        afterClocksWentBack = secondPass;
        last.forgetUnlessWhole();
    }

    /** The stored form of a time, such as {@code 2024-05-12T14:22:01Z}. */
    public static String format(long epochSecond) {
        return new String(format(LocalDateTime.ofEpochSecond(epochSecond, 0, ZoneOffset.UTC)), US_ASCII);
    }

    /** Sets the zone that the format defines for times without one, or null for none. Returns the previous zone. */
    public @Nullable ZoneId defineZone(@Nullable ZoneId zone) {
        ZoneId before = definedZone;
        definedZone = zone;
        last.forgetUnlessWhole();
        return before;
    }

    /** Returns the end of the time that starts at {@code from}, even an impossible time, or -1 if there is none. */
    public int scan(byte[] bytes, int from, int to) {
        return scan(bytes, from, to, false);
    }

    /** As {@link #scan}, and also takes compact forms, {@code 25/03/2024}, and a clock without seconds. */
    public int scanLoosely(byte[] bytes, int from, int to) {
        return scan(bytes, from, to, true);
    }

    private int scan(byte[] bytes, int from, int to, boolean loose) {
        if (last.mayBeAt(from, to, loose) && (last.isAt(bytes, from) || takesOtherSecond(bytes, from))) {
            return from + last.length();
        }
        int end = scanner.scan(bytes, from, to, loose);
        if (end >= 0) {
            resolve();
            last.remember(bytes, from, to, loose, scanner);
            if (utcText != null) {
                last.findSeconds(bytes, from, scanner);
            }
        }
        return end;
    }

    /** Moves the last time to another moment of its minute, if that is all that the text differs in. */
    private boolean takesOtherSecond(byte[] bytes, int from) {
        int second = last.takeOtherSecond(bytes, from);
        if (second >= 0) {
            nanos = last.nanos();
            epochSecond += second - Math.floorMod(epochSecond, 60);
            writePair(requireNonNull(utcText), TEMPLATE.length - 3, second);
        }
        return second >= 0;
    }

    public int scan(byte[] bytes, int from, int to, Strftime pattern) {
        scanner.start(bytes, from, to);
        return pattern.scan(scanner) ? resolve() : -1;
    }

    /** Scans seconds, milli-, micro- or nanoseconds since 1970, which their number of digits tells apart. They may have an exponent. */
    public int scanEpoch(byte[] bytes, int from, int to) {
        scanner.start(bytes, from, to);
        return scanner.epochInAnyUnit() ? resolve() : scanWithExponent(WITH_EXPONENT, bytes, from, to);
    }

    private int scanWithExponent(Pattern spelling, byte[] bytes, int from, int to) {
        int letter = from + 1 < to && bytes[from + 1] == '.' ? Bytes.skipDigits(bytes, from + 2, to) : to;
        if (letter == to || Bytes.toLowerCase(bytes[letter]) != 'e') {
            return -1;
        }
        Matcher number =
                spelling.matcher(new String(bytes, from, Math.min(to - from, LastWrittenTime.LOOKAHEAD), US_ASCII));
        if (!number.lookingAt()) {
            return -1;
        }
        byte[] plain = Bytes.of(new BigDecimal(number.group()).toPlainString());
        return scanEpoch(plain, 0, plain.length) == plain.length ? from + number.end() : -1;
    }

    /** The first time anywhere in a line of unknown format, in seconds since 1970. */
    public OptionalLong find(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at++) {
            boolean startsWord = isAlphanumeric(bytes[at]) && (at == from || !isAlphanumeric(bytes[at - 1]));
            if (startsWord && (scan(bytes, at, to) >= 0 || scanLikelyEpoch(bytes, at, to) >= 0) && isPossible()) {
                return OptionalLong.of(epochSecond);
            }
        }
        return OptionalLong.empty();
    }

    /** Returns the time whose clock has a colon at {@code colon}, if it names no zone, as if it were in UTC. */
    OptionalLong findLocal(byte[] bytes, int from, int colon, int to) {
        for (int at = from; at < colon; at++) {
            boolean startsWord = isAlphanumeric(bytes[at]) && (at == from || !isAlphanumeric(bytes[at - 1]));
            if (startsWord && scanLoosely(bytes, at, to) > colon && isPossible()) {
                return zoneAssumed ? OptionalLong.of(epochSecond) : OptionalLong.empty();
            }
        }
        return OptionalLong.empty();
    }

    /** As {@link #scanEpoch}, for a place where a number need not be a time: only the years 2001 to 2033 count. */
    public int scanLikelyEpoch(byte[] bytes, int from, int to) {
        int digits = Bytes.skipDigits(bytes, from, Math.min(to, from + 20)) - from;
        if (digits % 3 != 1 || bytes[from] != '1') {
            return -1;
        }
        return digits == 1 ? scanWithExponent(LIKELY_WITH_EXPONENT, bytes, from, to) : scanEpoch(bytes, from, to);
    }

    private static boolean isAlphanumeric(byte character) {
        return Bytes.isDigit(character) || Bytes.isLetter(character);
    }

    /** Whether the day of the time last scanned, taken for a year, would be nearer to the file's last change than its year is. */
    public boolean fitsYearLastBetter() {
        return 2000 + scanner.day > scanner.year && 2000 + scanner.day <= afterModification.getYear();
    }

    /** Whether the time last scanned is Go's and .NET's value for no time. */
    public boolean isUnset() {
        return utcText != null && epochSecond < UNSET_BEFORE;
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

    /**
     * Fills the row with the time last scanned, or returns false if that time is impossible. If its zone or the order of
     * its day and month is unclear, the row gets a remark in place of the time.
     */
    public boolean fill(Row row) {
        if (utcText == null) {
            return false;
        }
        if (dateRemark != null) {
            row.remark(dateRemark);
        }
        if (isZoneAbsent) {
            row.remark(Remark.ZONE_ABSENT);
        }
        if (isZoneUnclear) {
            row.remark(Remark.ZONE_UNCLEAR);
        } else if (dateRemark != Remark.DATE_UNCLEAR) {
            row.setTime(epochSecond, utcText);
            if (nanos >= 0) {
                row.setInteger(Column.NANOS, nanos);
            }
            if (zoneAssumed) {
                row.assumeZone(assumedZone);
            }
        }
        return true;
    }

    private int resolve() {
        last.forget();
        nanos = scanner.nanos;
        offsetSeconds = scanner.offsetSeconds;
        isZoneUnclear = false;
        dateRemark = scanner.mayBeMonthFirst
                ? orderDayAndMonth()
                : scanner.year == TimeScanner.NO_YEAR ? Remark.YEAR_ASSUMED : null;
        ZoneId named = scanner.region != null ? scanner.region : definedZone;
        isZoneAbsent =
                offsetSeconds == TimeScanner.NO_ZONE && scanner.region == null && scanner.possibleOffsets == null;
        zoneAssumed = isZoneAbsent && named == null;
        try {
            LocalDateTime local = local();
            epochSecond = local.toEpochSecond(
                    offsetSeconds != TimeScanner.NO_ZONE
                            ? ZoneOffset.ofTotalSeconds(offsetSeconds)
                            : scanner.possibleOffsets != null
                                    ? chooseOffset(local, scanner.possibleOffsets)
                                    : offsetIn(named != null ? named : assumedZone, local));
            LocalDateTime utc = LocalDateTime.ofEpochSecond(epochSecond, 0, ZoneOffset.UTC);
            utcText = utc.getYear() >= 1 && utc.getYear() <= LAST_YEAR ? format(utc) : null;
        } catch (DateTimeException impossible) {
            utcText = null;
        }
        return scanner.at;
    }

    private ZoneOffset offsetIn(ZoneId zone, LocalDateTime local) {
        if (zone instanceof ZoneOffset offset) {
            return offset;
        }
        return afterClocksWentBack
                ? local.atZone(zone).withLaterOffsetAtOverlap().getOffset()
                : zone.getRules().getOffset(local);
    }

    /** A name such as IST is clear only if the assumed zone is one of those that it stands for. */
    private ZoneOffset chooseOffset(LocalDateTime local, int[] possible) {
        for (ZoneOffset offset : assumedZone.getRules().getValidOffsets(local)) {
            if (IntStream.of(possible).anyMatch(seconds -> seconds == offset.getTotalSeconds())) {
                return offset;
            }
        }
        isZoneUnclear = true;
        return offsetIn(assumedZone, local);
    }

    /** Swaps the scanner's day and month if the date or the source shows that the month came first. */
    private Remark orderDayAndMonth() {
        int first = scanner.day;
        int second = scanner.month;
        if (second > 12 || (first <= 12 && dateOrder == DateOrder.MONTH_FIRST)) {
            scanner.day = second;
            scanner.month = first;
        }
        if (first > 12 || second > 12) {
            return first > 12 ? Remark.DAY_FIRST : Remark.MONTH_FIRST;
        }
        return first == second || dateOrder.isKnown() ? Remark.EITHER_ORDER : Remark.DATE_UNCLEAR;
    }

    private LocalDateTime local() {
        int year = scanner.year == TimeScanner.NO_YEAR
                ? yearOf(MonthDay.of(scanner.month, scanner.day), latest)
                : scanner.year;
        // Time since 1970 has no leap seconds.
        int second = scanner.second == 60 && scanner.minute == 59 ? 59 : scanner.second;
        return LocalDateTime.of(year, scanner.month, scanner.day, scanner.hour, scanner.minute, second);
    }

    /** Returns the year of the last such day up to {@code latest}. */
    static int yearOf(MonthDay day, LocalDate latest) {
        int year = latest.getYear() - (day.isAfter(MonthDay.from(latest)) ? 1 : 0);
        while (!day.isValidYear(year)) {
            year--;
        }
        return year;
    }

    /** Returns the latest date that a file's lines can have, given its modification time. */
    public static LocalDate latestDate(Instant modifiedAt) {
        return LocalDate.ofInstant(modifiedAt.plus(SLACK), ZoneOffset.UTC);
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

    /** The zone that the format or its envelope defines, or null. */
    public @Nullable ZoneId definedZone() {
        return definedZone;
    }
}
