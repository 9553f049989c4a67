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
 * Weighs a run of lines that two texts share. Lines that carry their own time, and differ in more than that time, are the
 * same events in both. A banner, a heartbeat or a balancer's health checks prove nothing. It needs no format, so it gives
 * the same answer under any reading options.
 */
public final class Evidence {

    private static final String WORD = "[A-Za-z\\x80-\\xff]{3,9}\\.?";
    private static final String DATE = "(?:[A-Z][a-z]{2},? )?(?:\\d{1,4}[-/.]\\d{1,2}(?:[-/.]\\d{1,4})?|\\d{1,2}[-/ ]"
            + WORD + "[-/ ]\\d{2,4}|" + WORD + " {1,2}\\d{1,2}(?:,? \\d{4})?|[IWEF]?\\d{4}(?:\\d\\d){0,2})";

    /** A date with a clock, a time without separators, or a count since 1970. A clock alone comes back every day. */
    private static final Pattern TIME = Pattern.compile("(?<![A-Za-z\\d])(?:" + DATE
            + "[-T:_,;|\"\\t ]{1,3}\\d{1,2}:\\d\\d(?::\\d\\d)?(?: [AP]M)?|\\d{6}(?:\\d\\d)?[-T_ ]\\d{6}|20\\d{12,15}"
            + "|1\\d{9}(?:\\d{3}){0,3})(?:[.,:]\\d{1,9})?(?!\\d)");

    private static final int INSPECTED_BYTES = 4096;

    /** Checks from many balancers differ in their addresses, and are no events of one site for all that. */
    private static final Pattern HEALTH_CHECK =
            Pattern.compile("(?i)health|heartbeat|kube-probe|GoogleHC|/(?:ping|readyz?|livez?)\\b");

    /** A line's kind is its text without its time. A few checks that repeat give fewer kinds than this. */
    private static final int MANY_KINDS = 16;

    private static final int SEVERAL_KINDS = 5;
    private static final int MANY_DIFFERENT_LINES = 32;

    /** Of a run that is longer than this and has proved nothing, only every so many lines are inspected. */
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

    /** Takes the run's next line. */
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

    /** Whether the lines are the same events wherever they turn up. Periodic checks show as a few kinds that are all about as common. */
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

    /** Whether the lines, timed or not, are too various to be what a short job prints every day. */
    public boolean isVaried() {
        return isSettled() || differentLines.size() >= MANY_DIFFERENT_LINES;
    }

    /** Counts up to a few dozen. */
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

    /** Spares most untimed lines the pattern: every time has a clock, or six digits in a row. */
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
