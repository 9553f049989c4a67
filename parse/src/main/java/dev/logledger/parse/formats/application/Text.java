package dev.logledger.parse.formats.application;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.FormatContext;
import dev.logledger.parse.formats.field.Levels;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.line.LineParser;
import dev.logledger.parse.formats.time.Strftime;
import dev.logledger.parse.formats.time.Times;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.FormatId;
import dev.logledger.parse.row.Row;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The fallback for application logs: accepts any line, and extracts a leading time and level if present. */
public final class Text implements Format {

    private static final About ABOUT = new About(
            FormatId.TEXT.label(),
            1,
            Kind.APPLICATION,
            "Any other text, with its time, level and stack trace",
            "2024-05-12 14:22:01,500 WARN [main] Payment retried");
    /** Kubernetes components write {@code W0512 14:22:01.500000}. */
    private static final Strftime KLOG_TIME = new Strftime("%m%d %H:%M:%S.%f");

    private static final List<String> KLOG_LEVELS = List.of("info", "warning", "error", "fatal");
    /** What Ruby and Redis write before the time. */
    private static final Pattern TAG = Pattern.compile("[DIWEFA], \\[|\\d+:[MCSX] ");

    private static final int LONGEST_TAG = 12;
    private static final String AFTER_PREFIX = " \t]:|-";

    @Override
    public About about() {
        return ABOUT;
    }

    @Override
    public LineParser newParser(FormatContext context) {
        return (line, row) -> {
            if (!readTimed(line, row, context.times) && !readKlog(line, row, context.times)) {
                readPlain(line, row);
            }
            row.setInteger(Column.WAS_JSON, 0);
            return null;
        };
    }

    /** Stores the whole line as the message, with any level that it names. */
    private static void readPlain(Line line, Row row) {
        setLevel(row, Levels.find(line.bytes(), line.start(), line.end(), false));
        row.setText(Column.MESSAGE, line.bytes(), line.origin(), Math.max(line.origin(), line.end()));
    }

    /** Reads a line that starts with a time, or a level and a time. The message is what follows that prefix. */
    private static boolean readTimed(Line line, Row row, Times times) {
        byte[] bytes = line.bytes();
        int end = line.end();
        Levels.Found level = null;
        int timeEnd = scanTime(bytes, line.start(), end, times);
        if (timeEnd < 0 && readAfterTag(line, row, times)) {
            return true;
        }
        if (timeEnd < 0) {
            level = Levels.find(bytes, line.start(), end, true);
            timeEnd = level == null || level.from() > line.start() + 1
                    ? -1
                    : scanTime(bytes, skip(bytes, level.to(), end), end, times);
        }
        if (timeEnd < 0 || !times.fill(row)) {
            return false;
        }
        int message = skip(bytes, timeEnd, end);
        if (level == null) {
            level = Levels.find(bytes, message, end, true);
            message = level != null && level.from() <= message + (bytes[message] == '[' ? 1 : 0)
                    ? skip(bytes, level.to(), end)
                    : message;
        }
        setLevel(row, level);
        row.setText(Column.MESSAGE, bytes, message, end);
        return true;
    }

    /** Reads a time after a Ruby or Redis tag. The tag carries information, so the whole line is the message. */
    private static boolean readAfterTag(Line line, Row row, Times times) {
        Matcher tag = TAG.matcher(line.asBytesOfText(LONGEST_TAG));
        if (!tag.lookingAt()
                || times.scan(line.bytes(), line.start() + tag.end(), line.end()) < 0
                || !times.fill(row)) {
            return false;
        }
        readPlain(line, row);
        return true;
    }

    private static boolean readKlog(Line line, Row row, Times times) {
        int level = line.isEmpty() ? -1 : "IWEF".indexOf(line.bytes()[line.start()]);
        int timeEnd = level < 0 ? -1 : times.scan(line.bytes(), line.start() + 1, line.end(), KLOG_TIME);
        if (timeEnd < 0 || !times.fill(row)) {
            return false;
        }
        row.setText(Column.LEVEL, Bytes.of(KLOG_LEVELS.get(level)));
        row.setText(Column.MESSAGE, line.bytes(), skip(line.bytes(), timeEnd, line.end()), line.end());
        return true;
    }

    private static int scanTime(byte[] bytes, int from, int to, Times times) {
        int start = from < to && bytes[from] == 0x1b ? Math.min(to, Bytes.indexOf(bytes, from, to, 'm') + 1) : from;
        return times.scan(bytes, start < to && bytes[start] == '[' ? start + 1 : start, to);
    }

    /** Skips the separators after a prefix, but not a minus sign or dash that starts the message. */
    private static int skip(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to
                && AFTER_PREFIX.indexOf(bytes[at]) >= 0
                && (bytes[at] != '-' || (at + 1 < to && bytes[at + 1] == ' '))) {
            at++;
        }
        return at;
    }

    private static void setLevel(Row row, Levels.@Nullable Found level) {
        row.setText(Column.LEVEL, Bytes.of(level == null ? Levels.UNKNOWN : level.name()));
    }
}
