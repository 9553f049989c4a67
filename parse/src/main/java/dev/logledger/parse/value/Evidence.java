package dev.logledger.parse.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.logledger.parse.text.Bytes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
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

    /** A few balancers that check a few paths give fewer kinds of line than this. */
    private static final int MANY_KINDS = 5;

    private static final int MANY_DIFFERENT_LINES = 32;

    /** Of a run that is longer than this and has proved nothing, only every so many lines are inspected. */
    private static final int INSPECTED_IN_FULL = 10_000;

    private static final int INSPECTED_ONE_IN = 61;

    /** Hashes of the timed lines without their times. */
    private final Set<Integer> kinds = new HashSet<>();

    /** The hashes of the first few different lines, and whether each has a time. */
    private final Map<Integer, Boolean> differentLines = new HashMap<>();

    private long lines;
    private long timedLines;

    public static boolean hasTime(byte[] bytes, int from, int to) {
        return mayHaveTime(bytes, from, to)
                && TIME.matcher(new String(bytes, from, Math.min(to - from, INSPECTED_BYTES), ISO_8859_1))
                        .find();
    }

    /** Takes the run's next line. */
    public void add(byte[] bytes, int from, int to) {
        if (isSettled() || (++lines > INSPECTED_IN_FULL && lines % INSPECTED_ONE_IN != 0)) {
            return;
        }
        String line = new String(bytes, from, Math.min(to - from, INSPECTED_BYTES), ISO_8859_1);
        Boolean isTimed = differentLines.get(line.hashCode());
        if (isTimed == null) {
            Matcher time = TIME.matcher(line);
            isTimed = mayHaveTime(bytes, from, to) && time.find();
            if (isTimed) {
                kinds.add(time.replaceAll("").hashCode());
            }
            if (differentLines.size() < MANY_DIFFERENT_LINES) {
                differentLines.put(line.hashCode(), isTimed);
            }
        }
        timedLines += isTimed ? 1 : 0;
    }

    /** Adds another run between the same two texts. */
    public void add(Evidence other) {
        kinds.addAll(other.kinds);
        differentLines.putAll(other.differentLines);
        timedLines += other.timedLines;
    }

    /** Whether the lines are the same events wherever they turn up. */
    public boolean isDistinctive() {
        return isSettled() || (kinds.size() > 1 && kinds.size() * 2L > timedLines);
    }

    /** Whether no further line can change {@link #isDistinctive}. */
    public boolean isSettled() {
        return kinds.size() >= MANY_KINDS;
    }

    public boolean hasTimedLine() {
        return timedLines > 0;
    }

    /** Whether the lines, timed or not, are too various to be what a short job prints every day. */
    public boolean isVaried() {
        return isSettled() || differentLines.size() >= MANY_DIFFERENT_LINES;
    }

    /** Counts up to a few dozen. */
    public int differentLines() {
        return differentLines.size();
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
