package dev.logledger.parse.records;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.field.Levels;
import java.util.regex.Pattern;

/** How a line of an application log relates to the entry before it, judged without parsing the line. */
public enum LineRole {
    BLANK,
    /** A line with a time, a level or a structure of its own. It never continues an entry. */
    START,
    /** A frame of a stack trace, or other indented text. */
    FRAME,
    /** The line that names an exception. It continues an entry, unless it is all that was logged. */
    EXCEPTION,
    PLAIN;

    private static final int INSPECTED_BYTES = 120;
    private static final Pattern TRACE = Pattern.compile(
            "Caused by: |\\.\\.\\. \\d+ (?:more|common frames)|at [\\w$.<>/]+\\(|#\\d+ +[/{\\[]|Stack trace:$|[)}\\]>];?$|--- End of ");
    private static final Pattern EXCEPTION_NAME = Pattern.compile(
            "(?:[\\w$.\\\\]*(?:Exception|Error|Throwable|Interrupt|Exit)|(?:[a-z]\\w*+\\.)++[A-Z][\\w$]*+)(?::|$)|Traceback \\(most|During handling of the above|The above exception was|goroutine \\d+ \\[");

    public static LineRole of(byte[] bytes, int from, int to) {
        int text = skipBlanks(bytes, from, to);
        if (text == to) {
            return BLANK;
        }
        if (text > from + 1 || bytes[from] == '\t') {
            return FRAME;
        }
        int end = Math.min(to, text + INSPECTED_BYTES);
        boolean hasPriority = bytes[text] == '<' && text + 1 < end && Bytes.isDigit(bytes[text + 1]);
        if (hasPriority || isStructured(bytes, text, end)) {
            return START;
        }
        // An exception's message may quote a time, so its wording is looked at first.
        LineRole role = Bytes.isDigit(bytes[text]) || bytes[text] == '[' ? PLAIN : byWording(bytes, text, end);
        return role == PLAIN && (hasClock(bytes, text, end) || startsWithLevel(bytes, text, end)) ? START : role;
    }

    private static LineRole byWording(byte[] bytes, int from, int to) {
        String start = new String(bytes, from, to - from, ISO_8859_1);
        return TRACE.matcher(start).lookingAt()
                ? FRAME
                : EXCEPTION_NAME.matcher(start).lookingAt() ? EXCEPTION : PLAIN;
    }

    private static boolean startsWithLevel(byte[] bytes, int from, int to) {
        Levels.Found level = Levels.find(bytes, from, to, false);
        return level != null && level.from() <= from + 1;
    }

    /** Whether the line starts like JSON or logfmt. Such an entry has no continuation lines. */
    public static boolean isStructured(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && (Bytes.isLetter(bytes[at]) || bytes[at] == '_')) {
            at++;
        }
        if (at > from) {
            return at < to && bytes[at] == '=';
        }
        int afterBrace = Bytes.skip(bytes, from + 1, to, ' ');
        return afterBrace < to && bytes[from] == '{' && bytes[afterBrace] == '"';
    }

    static boolean isBlank(byte[] bytes, int from, int to) {
        return skipBlanks(bytes, from, to) == to;
    }

    private static int skipBlanks(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && (bytes[at] == ' ' || bytes[at] == '\t' || bytes[at] == '\r')) {
            at++;
        }
        return at;
    }

    private static boolean hasClock(byte[] bytes, int from, int to) {
        for (int at = Bytes.indexOf(bytes, from + 1, to, ':');
                at + 5 < to;
                at = Bytes.indexOf(bytes, at + 1, to, ':')) {
            if (bytes[at + 3] == ':'
                    && Bytes.isDigit(bytes[at - 1])
                    && Bytes.isDigit(bytes[at + 2])
                    && Bytes.isDigit(bytes[at + 5])) {
                return true;
            }
        }
        return false;
    }
}
