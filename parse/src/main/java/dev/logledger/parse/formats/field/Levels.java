package dev.logledger.parse.formats.field;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.row.Severity;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names and numbers of log levels. */
public final class Levels {
    public static final String UNKNOWN = "unknown";

    private static final List<String> SYSLOG =
            List.of("emerg", "alert", "crit", "error", "warning", "notice", "info", "debug");
    /** pino and bunyan count in tens, from 10. */
    private static final List<String> TENS = List.of("trace", "debug", "info", "warn", "error", "fatal");

    /** The levels recognised in free text. zap's dpanic and Apache's trace1 to trace8 are too rare to count there. */
    private static final Set<String> NAMES = Stream.of(Severity.values())
            .flatMap(severity -> severity.levels().stream())
            .filter(level -> !level.matches("dpanic|(trace|debug)\\d"))
            .collect(Collectors.toSet());

    private static final int LONGEST = 11;
    /** A level stands among a line's first few words, after perhaps a thread, a process or a logger. */
    private static final int WORDS_SEARCHED = 6;

    private static final int BYTES_SEARCHED = 100;

    /** A level's name in a text: {@code [from, to)}. */
    public record Found(String name, int from, int to) {}

    private Levels() {}

    /** Returns the level's name, or null if the number is on neither the syslog scale nor pino's and bunyan's. */
    public static @Nullable String ofNumber(long number) {
        if (number >= 0 && number < SYSLOG.size()) {
            return SYSLOG.get((int) number);
        }
        return number >= 10 && number / 10 <= TENS.size() ? TENS.get((int) number / 10 - 1) : null;
    }

    public static boolean isName(String word) {
        return NAMES.contains(word.toLowerCase(Locale.ROOT));
    }

    /**
     * Finds a level near the start of a text: in capitals, in brackets, or as the first word before a colon. Returns
     * null for prose such as "an error occurred".
     *
     * @param expected whether a level is likely at the very start, as after a time, so that lower case counts there
     */
    public static @Nullable Found find(byte[] bytes, int from, int to, boolean expected) {
        int end = Math.min(to, from + BYTES_SEARCHED);
        int at = from;
        for (int words = 0; words < WORDS_SEARCHED && at < end; words++) {
            int start = skipToLetter(bytes, at, end);
            at = wordEnd(bytes, start, to);
            String word = at - start <= LONGEST ? new String(bytes, start, at - start, ISO_8859_1) : "";
            if (isName(word)
                    && standsOut(
                            word,
                            start > from ? bytes[start - 1] : ' ',
                            at < to ? bytes[at] : ' ',
                            words == 0,
                            expected)) {
                return new Found(word.toLowerCase(Locale.ROOT), start, at);
            }
        }
        return null;
    }

    private static boolean standsOut(String word, int before, int after, boolean first, boolean expected) {
        if (before == '/' || after == '/' || after == '=' || after == '.') {
            return false;
        }
        boolean bracketed = (before == '[' && (after == ']' || after == ' ')) || (before == '<' && after == '>');
        boolean lowerCase = Character.isLowerCase(word.charAt(0));
        return bracketed
                || word.equals(word.toUpperCase(Locale.ROOT))
                || (first && (after == ':' || (expected && (lowerCase || after == '\t'))));
    }

    /** Also skips ANSI colour codes, which end in a letter. */
    private static int skipToLetter(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && !Bytes.isLetter(bytes[at])) {
            at = bytes[at] == 0x1b ? Bytes.indexOf(bytes, at, to - 1, 'm') + 1 : at + 1;
        }
        return at;
    }

    private static int wordEnd(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && (Bytes.isLetter(bytes[at]) || Bytes.isDigit(bytes[at]) || bytes[at] == '_')) {
            at++;
        }
        return at;
    }
}
