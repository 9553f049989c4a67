package dev.logledger.parse.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.logledger.parse.bytes.Bytes;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Judges whether a run of lines shared by two texts records the same events. Timestamped lines that differ in more than
 * their timestamps do; a banner, a heartbeat or a load balancer's health checks prove nothing. No log format is
 * involved, so the answer is the same under any reading options.
 */
public final class Evidence {

    private static final String WORD = "[A-Za-z\\x80-\\xff]{3,9}\\.?";
    private static final String DATE = "(?:[A-Z][a-z]{2},? )?(?:\\d{1,4}[-/.]\\d{1,2}(?:[-/.]\\d{1,4})?|\\d{1,2}[-/ ]"
            + WORD + "[-/ ]\\d{2,4}|" + WORD + " {1,2}\\d{1,2}(?:,? \\d{4})?|[IWEF]?\\d{4}(?:\\d\\d){0,2})";

    /**
     * Matches a date with a time of day, a timestamp without separators, or a Unix epoch time. A time of day alone does
     * not count, as it recurs daily.
     */
    private static final Pattern TIME = Pattern.compile("(?<![A-Za-z\\d])(?:" + DATE
            + "[-T:_,;|\"\\t ]{1,3}\\d{1,2}:\\d\\d(?::\\d\\d)?(?: [AP]M)?|\\d{6}(?:\\d\\d)?[-T_ ]\\d{6}|20\\d{12,15}"
            + "|1\\d{9}(?:\\d{3}){0,3})(?:[.,:]\\d{1,9})?(?!\\d)");

    private static final int INSPECTED_BYTES = 4096;

    /**
     * Health checks from several load balancers differ in their addresses, so they would otherwise look distinctive.
     */
    private static final Pattern HEALTH_CHECK =
            Pattern.compile("(?i)health|heartbeat|kube-probe|GoogleHC|/(?:ping|readyz?|livez?)\\b");

    /** A line's kind is its text without timestamps. A few periodic checks produce fewer kinds than this. */
    private static final int MANY_KINDS = 16;

    private static final int SEVERAL_KINDS = 5;
    private static final int MANY_DIFFERENT_LINES = 32;

    /** After this many lines without a settled answer, only one line in {@link #INSPECTED_ONE_IN} is inspected. */
    private static final int INSPECTED_IN_FULL = 10_000;

    private static final int INSPECTED_ONE_IN = 61;
    private static final int UNTIMED = 0;
    private static final int TIMED_CHECK = 1;

    /** How often each kind has occurred, by its hash. */
    private final Map<Integer, Integer> kindCounts = new HashMap<>();

    /** The kind of each of the first few different lines, by the line's hash. */
    private final Map<Integer, Integer> differentLines = new HashMap<>();

    private long lines;
    private boolean hasTimedLine;

    public static boolean hasTime(byte[] bytes, int from, int to) {
        return mayHaveTime(bytes, from, to)
                && TIME.matcher(start(bytes, from, to)).find();
    }

    /** Adds the run's next line. */
    public void add(byte[] bytes, int from, int to) {
        if (isSettled() || (++lines > INSPECTED_IN_FULL && lines % INSPECTED_ONE_IN != 0)) {
            return;
        }
        String line = start(bytes, from, to);
        Integer kind = differentLines.get(line.hashCode());
        if (kind == null) {
            kind = mayHaveTime(bytes, from, to) ? kindOf(line) : UNTIMED;
            if (differentLines.size() < MANY_DIFFERENT_LINES) {
                differentLines.put(line.hashCode(), kind);
            }
        }
        hasTimedLine |= kind != UNTIMED;
        if (kind != UNTIMED && kind != TIMED_CHECK) {
            kindCounts.merge(kind, 1, Integer::sum);
        }
    }

    /** Adds another run between the same two texts. */
    public void add(Evidence other) {
        other.kindCounts.forEach((kind, count) -> kindCounts.merge(kind, count, Integer::sum));
        differentLines.putAll(other.differentLines);
        hasTimedLine |= other.hasTimedLine;
    }

    /**
     * Whether the lines identify the same events wherever they appear. Periodic checks do not: they show up as a few
     * kinds with similar counts.
     */
    public boolean isDistinctive() {
        Collection<Integer> counts = kindCounts.values();
        return isSettled()
                || Collections.frequency(counts, 1) >= 2
                || (counts.size() >= SEVERAL_KINDS && Collections.max(counts) > 3 * Collections.min(counts));
    }

    /** Whether no further line can change {@link #isDistinctive}. */
    public boolean isSettled() {
        return kindCounts.size() >= MANY_KINDS;
    }

    public boolean hasTimedLine() {
        return hasTimedLine;
    }

    /** Whether the lines, timestamped or not, are too varied to be what a short job prints every day. */
    public boolean isVaried() {
        return isSettled() || differentLines.size() >= MANY_DIFFERENT_LINES;
    }

    /**
     * Returns the number of different lines. Each run stops counting at {@link #MANY_DIFFERENT_LINES}, or once settled.
     */
    public int differentLines() {
        return differentLines.size();
    }

    private static int kindOf(String line) {
        Matcher time = TIME.matcher(line);
        return !time.find()
                ? UNTIMED
                : HEALTH_CHECK.matcher(line).find()
                        ? TIMED_CHECK
                        : time.replaceAll("").hashCode();
    }

    private static String start(byte[] bytes, int from, int to) {
        return new String(bytes, from, Math.min(to - from, INSPECTED_BYTES), ISO_8859_1);
    }

    /** A cheap filter before the regex: every timestamp has a digit followed by a colon, or six digits in a row. */
    private static boolean mayHaveTime(byte[] bytes, int from, int to) {
        int digits = 0;
        for (int at = from; at < Math.min(to, from + INSPECTED_BYTES); at++) {
            if (digits == 6 || (digits > 0 && bytes[at] == ':')) {
                return true;
            }
            digits = Bytes.isDigit(bytes[at]) ? digits + 1 : 0;
        }
        return false;
    }
}
