package dev.logledger.parse.formats.application;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.bytes.WordSet;
import dev.logledger.parse.formats.field.Addresses;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Fills {@code ip} and {@code user} from the messages of sshd, PAM, sudo and su, in whatever format they are logged. A client
 * chooses its user name, and may put an address into it, so each phrase takes the address from where the server wrote it.
 */
public final class Logins {
    /** sshd cuts a name at its first colon and at 100 bytes. A name without a colon is tried first, as the client's text may follow a colon. */
    private static final String USER = "(?<user>[^:]{0,400}|.{0,400})";

    private static final String IP =
            "(?<ip>\\d{1,3}(?:\\.\\d{1,3}){3}|\\p{XDigit}{0,4}:[\\p{XDigit}:.]{1,44}(?<![^:]:)(?:%[\\w.-]++)?)";
    private static final String HOST = "(?<ip>[\\w.:%-]++)";
    private static final String FOR_USER = " for (?:(?:invalid|illegal) user )?" + USER;
    private static final String END = "(?:$|: )";
    private static final String PORT = " port \\d++";
    private static final String CLOSED = "Connection (?:closed|reset) by |Disconnected from |Disconnecting "
            + "|Timeout, client not responding from |Connection from ";

    /** A client may choose both the {@code ruser} before PAM's {@code rhost} and the {@code user} after it, so of two neither is sure. */
    private static final String ONLY_RHOST = "(?>.*? rhost=)(?!.* rhost=)";

    private static final int INSPECTED_BYTES = 1024;

    /** Before the message in {@code journalctl -o export}, whose lines are each read as text. */
    private static final byte[] EXPORTED = Bytes.of("MESSAGE=");

    private static final byte[] SSHD = Bytes.of("sshd");
    private static final byte[] AFTER_SUDOS_USER = Bytes.of(" : ");
    private static final String PREAUTH = " [preauth]";

    /** What rsyslog, sshd and PAM put before a phrase. All of it is optional, so it always matches. */
    private static final Pattern LEAD_IN =
            Pattern.compile("(?<repeated>message repeated \\d++ times: \\[ *+)?(?:(?:error|fatal): )?"
                    + "(?:(?:banner exchange|ssh_dispatch_run_fatal): |pam_\\w++\\([^)]*+\\): )?");

    private static final Set<String> LEAD_IN_WORDS = Set.of("message", "error", "fatal", "banner", "ssh", "pam");

    /**
     * @param firstWords the words, in lower case, with which the phrase can start
     * @param needsSshd whether other programs, the ssh client among them, write the same words
     */
    private record Phrase(String firstWords, boolean needsSshd, Pattern pattern, boolean hasUser, boolean hasIp) {
        Phrase(String firstWords, boolean needsSshd, String regex) {
            this(firstWords, needsSshd, Pattern.compile(regex), regex.contains("<user>"), regex.contains("<ip>"));
        }
    }

    /** A lazy holder, so that the patterns are compiled only for a log that may need them. */
    private static final class Phrases {
        static final Phrase SUDO = new Phrase("", false, "(?<user>\\S++) : (?:[^;]*+; )?(?:TTY|HOST|PWD)=.*COMMAND=");

        static final List<Phrase> ALL = List.of(
                new Phrase(
                        "accepted failed postponed partial",
                        false,
                        "(?:Accepted|Failed|Postponed|Partial) \\S++" + FOR_USER + " from " + HOST + PORT + "(?: ssh2)?"
                                + END),
                new Phrase(
                        "invalid illegal",
                        false,
                        "(?:Invalid|Illegal) user " + USER + " from " + IP + "(?:" + PORT + ")?$"),
                new Phrase(
                        "maximum disconnecting",
                        false,
                        "(?:maximum authentication attempts exceeded|Disconnecting: Too many authentication failures)"
                                + FOR_USER + " from " + HOST + PORT + " ssh2$"),
                new Phrase("disconnecting", true, "Disconnecting: Too many authentication failures for (?<user>.++)"),
                new Phrase("pam", false, "PAM: [\\w ]+?" + FOR_USER + " from " + HOST + "$"),
                new Phrase(
                        "connection disconnected disconnecting timeout",
                        false,
                        "(?:" + CLOSED + ")(?:invalid |authenticating )?user " + USER + " " + HOST + PORT + END),
                new Phrase(
                        "connection disconnected disconnecting timeout received unable read closing did root",
                        true,
                        "(?:" + CLOSED
                                + "|Received disconnect from |Unable to negotiate with |Read error from remote host "
                                + "|Closing connection to |Timeout before authentication for (?:connection from )?"
                                + "|Did not receive identification string from |ROOT LOGIN REFUSED FROM )" + IP
                                + "(?: |: |$)"),
                new Phrase("bad", true, "Bad protocol version identification .* from " + IP + "(?:" + PORT + ")?$"),
                new Phrase(
                        "reverse drop",
                        true,
                        "(?:reverse mapping checking getaddrinfo for \\S++|drop connection #\\d++ from) \\[" + IP
                                + "]"),
                new Phrase("address", true, "Address " + IP + " maps to "),
                new Phrase("refused", true, "refused connect from \\S++ \\(" + IP + "\\)$"),
                new Phrase("user", true, "User (?<user>.{1,100}?)(?: from " + HOST + ")? not allowed because "),
                new Phrase(
                        "starting close",
                        true,
                        "(?:Starting session: .* for|Close session: user) (?<user>\\S++) from " + HOST + PORT
                                + " id \\d++$"),
                new Phrase("input", false, "input_userauth_request: (?:invalid|illegal) user (?<user>.++)"),
                new Phrase(
                        "authentication pam",
                        false,
                        "(?:authentication (?:failure|success)|PAM \\d++ more authentication failures?); logname="
                                + ONLY_RHOST + "(?<ip>\\S*+)"
                                + "(?: ++user=(?<user>.++))?"),
                new Phrase(
                        "session",
                        false,
                        "session (?:opened|closed) for user (?<user>[^\\s(]++)(?:\\(uid=\\d++\\))?(?:$| by \\S*\\(uid=\\d++\\)$)"),
                new Phrase("access", false, "access denied for user `(?<user>[^']++)' from `(?:" + IP + "|[^']*+)'$"),
                new Phrase("auth", false, "auth could not identify password for \\[(?<user>.+)]$"),
                new Phrase(
                        "consecutive",
                        false,
                        "Consecutive login failures for user (?<user>\\S++) account temporarily locked"),
                new Phrase("failed to", false, "(?:FAILED SU )?\\(to \\S+\\) (?<user>\\S++) on \\S++$"),
                new Phrase("successful failed", false, "(?:Successful|FAILED) su for \\S++ by (?<user>\\S++)$"));

        static final Map<String, List<Phrase>> BY_FIRST_WORD = ALL.stream()
                .flatMap(phrase -> Stream.of(phrase.firstWords.split(" ")).map(word -> Map.entry(word, phrase)))
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
    }

    /** The first words of the phrases and of their lead-ins. They rule out most other messages at once. */
    private static final WordSet FIRST_WORDS = new WordSet(List.of(
            ("accepted failed postponed partial invalid illegal maximum disconnecting pam connection disconnected timeout"
                            + " received unable read closing did root bad reverse drop address refused user starting close input"
                            + " authentication session access auth consecutive to successful error fatal banner ssh message")
                    .split(" ")));

    private Logins() {}

    /** @param line the entry's first line, which shows whether sshd wrote it */
    public static void describe(Row row, Line line) {
        if (!row.has(Column.MESSAGE) || row.has(Column.IP) || row.has(Column.USER)) {
            return;
        }
        byte[] bytes = row.textArray(Column.MESSAGE);
        int to = row.textStart(Column.MESSAGE) + Math.min(row.textLength(Column.MESSAGE), INSPECTED_BYTES);
        int start = row.textStart(Column.MESSAGE);
        int from = Bytes.skip(
                bytes, Bytes.startsWith(bytes, start, to, EXPORTED) ? start + EXPORTED.length : start, to, ' ');
        boolean mayBeSudos = Bytes.startsWith(bytes, Bytes.indexOf(bytes, from, to, ' '), to, AFTER_SUDOS_USER);
        if (mayBeSudos) {
            tryPhrases(List.of(Phrases.SUDO), row, line, from, to);
        } else {
            read(row, line, from, to);
        }
    }

    /** Reads the part of the message's array from {@code from} to {@code to}. */
    private static void read(Row row, Line line, int from, int to) {
        byte[] bytes = row.textArray(Column.MESSAGE);
        String word = firstWord(bytes, from, to);
        int start = from;
        int end = to;
        if (word != null && LEAD_IN_WORDS.contains(word)) {
            Matcher leadIn = LEAD_IN.matcher(new String(bytes, from, to - from, ISO_8859_1));
            start += leadIn.lookingAt() ? leadIn.end() : 0;
            end -= leadIn.group("repeated") != null && start < to && bytes[to - 1] == ']' ? 1 : 0;
            word = firstWord(bytes, start, end);
        }
        if (word != null) {
            tryPhrases(Phrases.BY_FIRST_WORD.getOrDefault(word, List.of()), row, line, start, end);
        }
    }

    private static @Nullable String firstWord(byte[] bytes, int from, int to) {
        int start = from < to && bytes[from] == '(' ? from + 1 : from;
        return FIRST_WORDS.find(bytes, start, Bytes.skipLetters(bytes, start, to));
    }

    private static void tryPhrases(List<Phrase> phrases, Row row, Line line, int from, int to) {
        String whole = new String(row.textArray(Column.MESSAGE), from, to - from, ISO_8859_1).stripTrailing();
        boolean isBeforeLogin = whole.endsWith(PREAUTH);
        String message = isBeforeLogin ? whole.substring(0, whole.length() - PREAUTH.length()) : whole;
        for (Phrase phrase : phrases) {
            Matcher match =
                    !phrase.needsSshd || isBeforeLogin || namesSshd(line, row) ? phrase.pattern.matcher(message) : null;
            if (match != null && match.lookingAt()) {
                fill(row, phrase, match, from);
                return;
            }
        }
    }

    /** Any program may mention sshd in its message, so only the rest of the line counts. */
    private static boolean namesSshd(Line line, Row row) {
        int start = row.textStart(Column.MESSAGE);
        int end = start + row.textLength(Column.MESSAGE);
        return countOfSshd(line.bytes(), line.start(), line.end())
                > countOfSshd(row.textArray(Column.MESSAGE), start, end);
    }

    private static int countOfSshd(byte[] bytes, int from, int to) {
        int count = 0;
        for (int at = Bytes.indexOf(bytes, from, to, SSHD); at < to; at = Bytes.indexOf(bytes, at + 1, to, SSHD)) {
            count++;
        }
        return count;
    }

    private static void fill(Row row, Phrase phrase, Matcher match, int offset) {
        byte[] bytes = row.textArray(Column.MESSAGE);
        if (phrase.hasUser && match.end("user") > match.start("user")) {
            row.setText(Column.USER, bytes, offset + match.start("user"), offset + match.end("user"));
        }
        if (phrase.hasIp
                && match.end("ip") > match.start("ip")
                && !match.group("ip").equals("UNKNOWN")
                && Addresses.isClient(bytes, offset + match.start("ip"), offset + match.end("ip"))) {
            row.setText(Column.IP, bytes, offset + match.start("ip"), offset + match.end("ip"));
        }
    }
}
