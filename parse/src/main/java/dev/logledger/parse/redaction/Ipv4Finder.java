package dev.logledger.parse.redaction;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.logledger.parse.bytes.Bytes;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the IPv4 addresses in a text, and passes over version numbers that look like them. */
public final class Ipv4Finder {
    /** Receives an address at {@code [from, to)}. */
    public interface Found {
        void accept(int from, int to, int address);
    }

    private static final int CONTEXT_BYTES = 40;

    /** What stands before a version: a word that says so, or the name of a product and a slash. */
    private static final Pattern VERSION_WORD =
            Pattern.compile("(?i)(?:(?<![a-z])(?:v|ver|rv|build|release|firmware|sdk)|version)[ _.:=\"\\\\/(]{0,6}$");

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
            "direct");

    private Ipv4Finder() {}

    public static void find(Layer text, Found found) {
        byte[] bytes = text.bytes;
        for (int dot = Bytes.indexOf(bytes, text.from, text.to, '.'); dot < text.to; ) {
            int start = dot;
            while (start > text.from && dot - start <= 3 && Bytes.isDigit(bytes[start - 1])) {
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
        if (!isVersion(text, start, at, address >>> 24)) {
            found.accept(start, at, address);
        }
        return at;
    }

    private static boolean isVersion(Layer text, int start, int end, int firstNumber) {
        int before = text.at(start - 1);
        if (before == '.' && Bytes.isDigit(text.at(start - 2))) {
            return true;
        }
        // A fifth number is a port after an address, as tcpdump writes it, but more of a version or an OID after a
        // small one.
        boolean isPartOfWord = before == '-'
                || before == '_'
                || Bytes.isLetter(text.at(end))
                || (text.at(end) == '.' && Bytes.isDigit(text.at(end + 1)));
        if (firstNumber < 10 && isPartOfWord) {
            return true;
        }
        boolean hasPort = text.at(end) == ':' && Bytes.isDigit(text.at(end + 1));
        return before >= 0 && !hasPort && followsVersionName(text, start, firstNumber);
    }

    private static boolean followsVersionName(Layer text, int start, int firstNumber) {
        int letter = start - 1;
        while (letter > start - 7 && letter > text.from && !Bytes.isLetter(text.at(letter))) {
            letter--;
        }
        boolean afterSlash = text.at(start - 1) == '/';
        if (!afterSlash && "nvrdek".indexOf(text.at(letter) | 0x20) < 0) {
            return false;
        }
        int from = Math.max(text.from, start - CONTEXT_BYTES);
        String context = new String(text.bytes, from, start - from, ISO_8859_1);
        Matcher product = PRODUCT.matcher(context);
        if (afterSlash && product.find()) {
            String name = product.group(1).toLowerCase(Locale.ROOT);
            // A name in lower case may be a user's or a machine's, so there only a small number is a version.
            return !NOT_PRODUCTS.contains(name)
                    && firstNumber != 10
                    && firstNumber < (name.equals(product.group(1)) ? 20 : 170);
        }
        return VERSION_WORD.matcher(context).find();
    }
}
