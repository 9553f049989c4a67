package dev.logledger.parse.redaction;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.logledger.parse.bytes.Bytes;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds e-mail addresses, and passes over the other things that are written with an at sign. */
final class EmailAddresses {
    private static final List<String> NAMES = List.of(Names.EMAIL);
    private static final int LONGEST_DOMAIN = 255;
    private static final int CONTEXT_BYTES = 80;

    /** The endings of files and systemd units, as in {@code logo@2x.png} and {@code getty@tty1.service}. No domain has one. */
    private static final Set<String> FILE_ENDINGS =
            Set.of(("png jpg jpeg gif svg webp avif ico js mjs css json map html txt log jar tgz gz conf journal"
                            + " service socket timer mount slice scope target path device swap")
                    .split(" "));

    /** SSH names its algorithms like addresses: {@code aes128-gcm@openssh.com}. */
    private static final Set<String> ALGORITHM_DOMAINS = Set.of("openssh.com", "libssh.org");

    private static final Pattern TOP_LEVEL = Pattern.compile("[a-z\\x80-\\xff]{2,}|xn--[a-z0-9-]+");
    private static final Pattern VERSION = Pattern.compile("v?\\d+\\.(?:\\d|x\\b)");

    /** What stands before a URL's user or password, and before the id of a message. */
    private static final Pattern BEFORE_OTHER = Pattern.compile(
            "(?:://(?:[^\\s/:\"]*:(?!\\d+[/?,;|])[^\\s?\"@]*(?:@[^\\s/?\"]*)?)?|(?:message-id|msgid)[=:] ?<)$");

    private EmailAddresses() {}

    static void find(Layer text, Findings findings) {
        for (int sign = Bytes.indexOf(text.bytes, text.from, text.to, '@');
                sign < text.to;
                sign = Bytes.indexOf(text.bytes, sign + 1, text.to, '@')) {
            int start = localStart(text, sign);
            int end = start < sign ? domainEnd(text, sign + 1) : sign;
            if (end > sign + 1
                    && isDomain(lowerCase(text, sign + 1, end))
                    && !isSomethingElse(text, start, sign, end)) {
                findings.add(text, start, end, NAMES);
            }
        }
    }

    /** Returns the at sign's own position if the address starts in an escape: the layer that undoes the escape shows it whole. */
    private static int localStart(Layer text, int sign) {
        int at = sign;
        while ((isLetterOrDigit(text.at(at - 1)) && !(at < sign && startsAfterOtherScript(text, at)))
                || "._+-".indexOf(text.at(at - 1)) >= 0
                || (text.at(at - 1) == '\'' && Bytes.isLetter(text.at(at - 2)) && Bytes.isLetter(text.at(at)))) {
            at--;
        }
        if ((text.at(at - 1) == '\\' && Unescaping.BACKSLASH.lengthAt(text, at - 1) > 1)
                || (text.at(at - 1) == '%' && Unescaping.PERCENT.lengthAt(text, at - 1) > 1)) {
            return sign;
        }
        while (text.at(at) == '.') {
            at++;
        }
        return at;
    }

    /** Chinese or Japanese text, whose characters take three bytes, stands before an address without a blank. */
    private static boolean startsAfterOtherScript(Layer text, int at) {
        return text.at(at) < 0x80 && text.at(at - 1) >= 0x80 && text.at(at - 3) >= 0xe0;
    }

    private static int domainEnd(Layer text, int from) {
        int at = from;
        while (at - from < LONGEST_DOMAIN
                && ((isLetterOrDigit(text.at(at)) && !(text.at(at) > 0x7f && endsInAsciiTopLevel(text, from, at)))
                        || ((text.at(at) == '.' || text.at(at) == '-')
                                && at > from
                                && (isLetterOrDigit(text.at(at + 1)) || text.at(at + 1) == '-')))) {
            at++;
        }
        return at;
    }

    /** Text in other scripts follows an address without a blank. */
    private static boolean endsInAsciiTopLevel(Layer text, int from, int at) {
        return text.at(at) >= 0xe0 && text.at(at - 1) < 0x80 && Bytes.indexOf(text.bytes, from, at, '.') < at - 2;
    }

    /** A file that is named after an address, such as {@code ann@example.com.png}, still gives the address away. */
    private static boolean isDomain(String domain) {
        int dot = domain.lastIndexOf('.');
        if (dot < 0
                || ALGORITHM_DOMAINS.contains(domain)
                || VERSION.matcher(domain).lookingAt()) {
            return false;
        }
        String last = domain.substring(dot + 1);
        int dash = last.startsWith("xn--") ? -1 : last.indexOf('-');
        return FILE_ENDINGS.contains(last)
                ? domain.substring(0, dot).matches(".+\\.(?:com|org|net|edu|gov|[a-z]{2})")
                : TOP_LEVEL.matcher(dash < 0 ? last : last.substring(0, dash)).matches();
    }

    /** Besides URLs and message ids there are remote paths: {@code git@example.com:shop.git}, {@code ann@example.com:/srv}. */
    private static boolean isSomethingElse(Layer text, int start, int sign, int end) {
        return lowerCase(text, start, sign).equals("git")
                || (text.at(end) == ':' && (text.at(end + 1) == '/' || text.at(end + 1) == '~'))
                || ((text.at(end) != ':' || Bytes.isDigit(text.at(end + 1))) && isAfterOther(text, start));
    }

    private static boolean isAfterOther(Layer text, int start) {
        return text.at(start - 1) != ' '
                && BEFORE_OTHER
                        .matcher(lowerCase(text, Math.max(text.from, start - CONTEXT_BYTES), start))
                        .find();
    }

    private static boolean isLetterOrDigit(int character) {
        return character > 0x7f || Bytes.isLetter(character) || Bytes.isDigit(character);
    }

    private static String lowerCase(Layer text, int from, int to) {
        return new String(text.bytes, from, to - from, ISO_8859_1).toLowerCase(Locale.ROOT);
    }
}
