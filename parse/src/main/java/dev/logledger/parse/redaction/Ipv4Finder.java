package dev.logledger.parse.redaction;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.logledger.parse.bytes.Bytes;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the IPv4 addresses in a text, and passes over version numbers that look like them. */
final class Ipv4Finder {
    /** Receives the place of the number that tells a host from the others in its network. */
    interface Found {
        void accept(int from, int to);
    }

    private static final int CONTEXT_BYTES = 40;
    private static final int SHORTEST_REST = ".0.0.0".length();

    private static final List<String> VERSION_WORDS = List.of("v", "ver", "rv", "version");

    /** These announce other things too, as in {@code DHCP RELEASE}. */
    private static final List<String> VAGUE_WORDS = List.of("build", "release", "firmware", "sdk");

    /** Spares most addresses the search for one of those words. */
    private static final boolean[] LAST_LETTERS =
            Bytes.tableOf(Stream.concat(VERSION_WORDS.stream(), VAGUE_WORDS.stream())
                    .map(word -> word.substring(word.length() - 1))
                    .collect(Collectors.joining()));

    private static final Pattern AFTER_VERSION_WORD =
            endingIn("(?<![a-z])(?:" + String.join("|", VERSION_WORDS) + ")|version");
    private static final Pattern AFTER_VAGUE_WORD = endingIn("(?<![a-z])(?:" + String.join("|", VAGUE_WORDS) + ")");

    /** What follows the client in an access log: two names and the time. */
    private static final Pattern AFTER_CLIENT = Pattern.compile(" (?:- |\\S+ \\S+ \\[\\d)");

    private static final Pattern HOST_BEFORE = Pattern.compile("\\w\\.[A-Za-z]+ $");

    /** Most products have not passed this first number, and few networks start with one as low. */
    private static final int HIGHEST_USUAL_MAJOR = 9;

    /** Browsers count faster. The private networks 172.16 and 192.168 lie above this. */
    private static final int HIGHEST_MAJOR = 169;

    private static final int AGENT_BYTES = 256;
    private static final byte[] AGENT_START = Bytes.of("Mozilla/");

    /** A word that may be a product's name, joined to what follows as in {@code jquery-1.2.3.4}. */
    private static final Pattern JOINED_WORD = Pattern.compile("([A-Za-z0-9]*)[-_]$");

    /** The second number of a version is small, and that of nine addresses in ten is not. */
    private static final int HIGHEST_MINOR_VERSION = 30;

    private static final byte[] REVERSE_ZONE = Bytes.of(".in-addr.arpa");

    /** The name of a product and a slash, as in a user agent. */
    private static final Pattern PRODUCT =
            Pattern.compile("(?:^|[ \"(;+,])([A-Za-z][A-Za-z0-9!-]*+(?:\\.(?:js|net|NET))?)/$");

    private static final Set<String> NOT_PRODUCTS = Set.of(
            "tcp",
            "udp",
            "ip",
            "ipv4",
            "client",
            "host",
            "localhost",
            "from",
            "to",
            "peer",
            "remote",
            "server",
            "unknown",
            "direct",
            "addr",
            "src",
            "dst",
            "user",
            "ban",
            "sip",
            "parent");

    private Ipv4Finder() {}

    /** At the end of a path a word is a page's name, and the next value may be a client. */
    private static Pattern endingIn(String words) {
        return Pattern.compile(
                "(?i)(?<!/)(?:WORDS)(?:\\\\*\"? ?[:=] ?\\\\*\"?|[ _.(]{0,2})$|(?:WORDS)/?$".replace("WORDS", words));
    }

    static void find(Layer text, Found found) {
        byte[] bytes = text.bytes;
        for (int dot = Bytes.indexOf(bytes, text.from, text.to, '.'); dot < text.to; ) {
            int start = dot;
            boolean mayBeFirstDot = dot + SHORTEST_REST <= text.to
                    && Bytes.isDigit(bytes[dot + 1])
                    && (bytes[dot + 2] == '.' || bytes[dot + 3] == '.' || bytes[dot + 4] == '.');
            while (mayBeFirstDot && start > text.from && dot - start <= 3 && Bytes.isDigit(bytes[start - 1])) {
                start--;
            }
            int end = start < dot ? addressEnd(text, start, found) : -1;
            dot = Bytes.indexOf(bytes, Math.max(end, dot + 1), text.to, '.');
        }
    }

    /** Reports an address that starts here and returns its end, or returns -1. */
    private static int addressEnd(Layer text, int start, Found found) {
        int address = 0;
        int at = start;
        for (int part = 0; part < 4; part++) {
            int from = part == 0 ? at : at + 1;
            if (part > 0 && text.at(at) != '.') {
                return -1;
            }
            at = Bytes.skipDigits(text.bytes, from, Math.min(text.to, from + 4));
            long number = at - from > 3 ? -1 : Bytes.parseDigits(text.bytes, from, at);
            if (number < 0 || number > 255) {
                return -1;
            }
            address = address << 8 | (int) number;
        }
        if (Bytes.startsWith(text.bytes, at, text.to, REVERSE_ZONE)) {
            found.accept(start, Bytes.indexOf(text.bytes, start, at, '.'));
        } else if ((address & 0xff) != 0 && !isVersion(text, start, at, address)) {
            found.accept(Bytes.lastIndexOf(text.bytes, start, at, '.') + 1, at);
        }
        return at;
    }

    private static boolean isVersion(Layer text, int start, int end, int address) {
        if (text.at(start - 1) == '.' && Bytes.isDigit(text.at(start - 2))) {
            return true;
        }
        int major = address >>> 24;
        boolean hasSmallMinor = (address >>> 16 & 0xff) <= HIGHEST_MINOR_VERSION;
        if (major <= HIGHEST_USUAL_MAJOR && hasSmallMinor && isPartOfName(text, start, end)) {
            return true;
        }
        boolean hasPort = text.at(end) == ':' && Bytes.isDigit(text.at(end + 1));
        return start > text.from
                && !hasPort
                && followsVersionName(text, start, major, hasSmallMinor)
                && !isClient(text, start, end);
    }

    /** A fifth number is more of a version or an OID, unless it is as large as a port, which tcpdump writes so. */
    private static boolean isPartOfName(Layer text, int start, int end) {
        if (text.at(end) == '.' && Bytes.isDigit(text.at(end + 1))) {
            return Bytes.skipDigits(text.bytes, end + 1, text.to) <= end + 3;
        }
        Matcher joined = JOINED_WORD.matcher(contextOf(text, start));
        return joined.find()
                ? Bytes.isLetter(text.at(start - 2))
                        && !NOT_PRODUCTS.contains(joined.group(1).toLowerCase(Locale.ROOT))
                : Bytes.isLetter(text.at(end));
    }

    private static String contextOf(Layer text, int start) {
        int from = Math.max(text.from, start - CONTEXT_BYTES);
        return new String(text.bytes, from, start - from, ISO_8859_1);
    }

    private static boolean followsVersionName(Layer text, int start, int major, boolean hasSmallMinor) {
        boolean hasUsualMajor = major <= HIGHEST_USUAL_MAJOR;
        if (!hasUsualMajor && (!hasSmallMinor || major > HIGHEST_MAJOR)) {
            return false;
        }
        boolean afterSlash = text.at(start - 1) == '/';
        if (!afterSlash && !LAST_LETTERS[letterBefore(text, start) | 0x20]) {
            return false;
        }
        String context = contextOf(text, start);
        Matcher product = PRODUCT.matcher(context);
        if (afterSlash && product.find()) {
            // The name may be a user's or a machine's, so a large number is a version only in a browser's agent.
            return !NOT_PRODUCTS.contains(product.group(1).toLowerCase(Locale.ROOT))
                    && hasSmallMinor
                    && (hasUsualMajor || isInAgent(text, start));
        }
        return AFTER_VERSION_WORD.matcher(context).find()
                || (hasUsualMajor
                        && hasSmallMinor
                        && AFTER_VAGUE_WORD.matcher(context).find());
    }

    /** Looks back over as much punctuation as may stand between a key and its value. */
    private static int letterBefore(Layer text, int start) {
        int letter = start - 1;
        while (letter > start - "\\\" : \\\"".length() && letter > text.from && !Bytes.isLetter(text.at(letter))) {
            letter--;
        }
        return text.at(letter);
    }

    private static boolean isInAgent(Layer text, int start) {
        int from = Bytes.lastIndexOf(text.bytes, Math.max(text.from, start - AGENT_BYTES), start, '"') + 1;
        return Bytes.indexOf(text.bytes, from, start, AGENT_START) < start;
    }

    /** The word before a client may be a site's name, such as {@code example.build}. */
    private static boolean isClient(Layer text, int start, int end) {
        return text.at(start - 1) == ' '
                && (HOST_BEFORE.matcher(contextOf(text, start)).find()
                        || AFTER_CLIENT
                                .matcher(
                                        new String(text.bytes, end, Math.min(CONTEXT_BYTES, text.to - end), ISO_8859_1))
                                .lookingAt());
    }
}
