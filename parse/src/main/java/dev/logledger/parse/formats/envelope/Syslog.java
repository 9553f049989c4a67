package dev.logledger.parse.formats.envelope;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.FormatContext;
import dev.logledger.parse.formats.field.Levels;
import dev.logledger.parse.formats.field.Variables;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.line.LineParser;
import dev.logledger.parse.formats.line.Signature;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.FormatId;
import dev.logledger.parse.row.Row;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** RFC 3164, RFC 5424, and the two formats in which rsyslog writes files. */
public final class Syslog implements Format {
    private static final About ABOUT = new About(
            "syslog",
            2,
            Kind.ENVELOPE,
            "RFC 3164, RFC 5424 and rsyslog's files",
            "<36>1 2024-05-12T14:22:01.500Z web1 shop 811 - - Payment retried");
    private static final String ISO_TIME = "\\d{4}-\\d\\d-\\d\\dT[\\d:.]{8,18}(?:Z|[+-]\\d\\d:?\\d\\d)";
    private static final String TAG =
            "(?<appname>(?!%)[^\\s\\[:]{1,64}(?:\\[[^\\d\\]][^]]{0,40}])?)(?:\\[(?<procid>\\d+)])?(?: \\([^)]{1,99}\\))?:(?: |$)";
    /** What follows the time in RFC 5424, up to the message. */
    public static final String RFC_5424_FIELDS =
            " (?<hostname>\\S++) (?<appname>\\S++) (?<procid>\\S++) (?<msgid>\\S++) "
                    + "(?<data>-|(?:\\[(?:[^\"\\]]++|\"(?:[^\"\\\\]++|\\\\.)*+\")++])++)";

    /** Heroku's log drains leave out the structured data. */
    private static final String FIELDS_OF_DRAINS_TOO =
            RFC_5424_FIELDS.replace(" (?<data>", "(?: (?<data>") + "(?= |$))?";

    private static final Pattern RFC_5424 = Pattern.compile("(?:<(?<pri>\\d{1,3})>)?[1-9] (?<time>" + ISO_TIME + "|-)"
            + FIELDS_OF_DRAINS_TOO + "(?: (?:\\xef\\xbb\\xbf)?|$)");
    /** RFC 3164. The host or the tag may be missing, since this style of time is distinctive. */
    private static final Pattern TRADITIONAL = Pattern.compile(
            "(?:<(?<pri>\\d{1,3})>)?(?<time>[A-Za-z]{3} [ \\d]?\\d \\d\\d:\\d\\d:\\d\\d(?:\\.\\d{1,9})?) (?:(?<hostname>[\\w.:%-]*\\w) )?(?:"
                    + TAG + ")?");

    private static final Pattern WITH_ISO_TIME = Pattern.compile(
            "(?:<(?<pri>\\d{1,3})>)?(?<time>" + ISO_TIME + ") (?<hostname>[\\w.:%-]*\\w) (?![\\d.]+:)" + TAG);
    // The three patterns have their groups in this order. A number is far quicker to look up than a name.
    private static final int PRIORITY = 1;
    private static final int TIME = 2;
    private static final int HOST = 3;
    private static final int APP = 4;
    private static final int PID = 5;
    private static final int MESSAGE_ID = 6;
    private static final int DATA = 7;

    private static final Predicate<String> IS_NUMBER = Pattern.compile("\\d+").asMatchPredicate();
    private static final Predicate<String> IS_WORD =
            Pattern.compile("[A-Za-z]+").asMatchPredicate();
    private static final Predicate<String> IS_CAPITALIZED =
            Pattern.compile("[A-Z][a-z]+").asMatchPredicate();
    private static final Predicate<String> IS_RSYSLOGS_TIME =
            Pattern.compile("\\.\\d{6}[+-]").asPredicate();

    private static final Set<String> SYSTEM_TAGS = Set.of("kernel", "sudo", "su", "systemd", "rsyslogd", "CRON");
    private static final List<String> FACILITIES = List.of(
            "kern user mail daemon auth syslog lpr news uucp cron authpriv ftp ntp audit alert clock local0 local1 local2 local3 local4 local5 local6 local7"
                    .split(" "));

    @Override
    public About about() {
        return ABOUT;
    }

    @Override
    public Signature signature() {
        return Signature.startingWith("<JFMASONDjfmasond" + Signature.DIGITS);
    }

    @Override
    public LineParser newParser(FormatContext context) {
        Line content = new Line(UTF_8);
        return (line, row) -> {
            Matcher header = readHeader(line);
            if (header == null) {
                return Failure.NOT_MINE;
            }
            int timeStart = line.start() + header.start(TIME);
            int timeEnd = line.start() + header.end(TIME);
            boolean timed = timeEnd - timeStart > 1;
            if (timed && context.times.scan(line.bytes(), timeStart, timeEnd) != timeEnd) {
                return Failure.NOT_MINE;
            }
            if (timed && !context.times.isPossible()) {
                return Failure.certain(Failure.Cause.INVALID, line, timeStart, Variables.TIME.description());
            }
            int contentStart = line.start() + header.end();
            content.set(line.bytes(), contentStart, line.end(), line.isPlain()).under(line.header());
            Failure failure = context.parseContent(content, row, timed ? context.times.writtenZone() : null);
            if (failure != null) {
                return Envelopes.outside(failure, line, contentStart);
            }
            if (row.format().equals(FormatId.TEXT) && row.has(Column.TIMESTAMP)) {
                // Prefer syslog's time: programs that stamp their own lines rarely give a zone.
                row.removeTime();
                row.setText(Column.MESSAGE, content.bytes(), content.start(), content.end());
            }
            Envelopes.stamp(row, name(), context.times, line.bytes(), timeStart, timed ? timeEnd : timeStart);
            describe(row, header);
            return null;
        };
    }

    private static @Nullable Matcher readHeader(Line line) {
        byte[] bytes = line.bytes();
        int start = line.start();
        if (line.end() - start < 12
                || !(bytes[start] == '<'
                        || bytes[start + 1] == ' '
                        || bytes[start + 3] == ' '
                        || bytes[start + 10] == 'T')) {
            return null;
        }
        Matcher header = TRADITIONAL.matcher(line.asBytesOfText(Integer.MAX_VALUE));
        boolean found = header.lookingAt()
                || header.usePattern(WITH_ISO_TIME).lookingAt()
                || header.usePattern(RFC_5424).lookingAt();
        if (!found
                || (header.group(PRIORITY) != null
                        && Integer.parseInt(header.group(PRIORITY)) >= 8 * FACILITIES.size())) {
            return null;
        }
        return header.pattern() == RFC_5424 || isSyslogs(header) ? header : null;
    }

    /** Whether the header is really syslog's. An application's "TIME INFO main: started" has the same shape. */
    private static boolean isSyslogs(Matcher header) {
        String host = header.group(HOST);
        String app = header.group(APP);
        boolean hostIsLevel = host != null && Levels.isName(host);
        if (header.group(PRIORITY) != null) {
            return true;
        }
        if (header.group(PID) != null) {
            // A machine may be called "alert" or "debug", but hardly in capitals.
            return !hostIsLevel || !requireNonNull(host).equals(host.toUpperCase(Locale.ROOT));
        }
        boolean namesLevel =
                (hostIsLevel && !SYSTEM_TAGS.contains(String.valueOf(app))) || (app != null && Levels.isName(app));
        // "TIME Connection refused: retrying" matches too, so a word-like host needs rsyslog's exact time format.
        boolean doubtful = host != null
                && (header.pattern() == WITH_ISO_TIME ? isProse(host, header.group(TIME)) : IS_NUMBER.test(host));
        return !namesLevel && !doubtful && (host != null || app != null);
    }

    private static boolean isProse(String host, String time) {
        return !IS_RSYSLOGS_TIME.test(time)
                && !host.equals("localhost")
                && (time.endsWith("Z") ? IS_WORD : IS_CAPITALIZED).test(host);
    }

    private static void describe(Row row, Matcher header) {
        String host = header.group(HOST);
        // In a request, the host column is the site that was asked for.
        if (host != null && !host.equals("-") && !row.has(Column.HOST) && !row.isRequest()) {
            row.setText(Column.HOST, host.getBytes(ISO_8859_1));
        } else {
            put(row, "hostname", host);
        }
        put(row, "app", header.group(APP));
        put(row, "pid", header.group(PID));
        if (header.pattern() == RFC_5424) {
            put(row, "msgid", header.group(MESSAGE_ID));
            put(row, "structured_data", header.group(DATA));
        }
        if (header.group(PRIORITY) != null) {
            int priority = Integer.parseInt(header.group(PRIORITY));
            String severity = requireNonNull(Levels.ofSyslog(priority % 8));
            put(row, "facility", FACILITIES.get(priority / 8));
            if (row.isRequest()
                    || (Levels.isKnown(row) && !row.format().innermost().equals(FormatId.TEXT))) {
                put(row, "severity", severity);
            } else {
                row.setText(Column.LEVEL, Bytes.of(severity));
            }
        }
    }

    private static void put(Row row, String name, @Nullable String bytesOfText) {
        if (bytesOfText != null && !bytesOfText.equals("-")) {
            row.fields().put(name, Bytes.of(new String(bytesOfText.getBytes(ISO_8859_1), UTF_8)));
        }
    }
}
