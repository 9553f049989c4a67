package dev.logledger.parse.redaction;

import dev.logledger.parse.bytes.Bytes;
import java.util.List;

/** Finds the password in {@code scheme://user:password@host}. */
final class UrlPasswords {
    private static final byte[] AFTER_SCHEME = Bytes.of("://");
    private static final List<String> NAMES = List.of(Names.PASSWORD);

    private UrlPasswords() {}

    static void find(Layer text, Findings findings) {
        for (int at = Bytes.indexOf(text.bytes, text.from, text.to, AFTER_SCHEME); at < text.to; ) {
            int user = at + AFTER_SCHEME.length;
            at = Bytes.indexOf(text.bytes, user, text.to, AFTER_SCHEME);
            int colon = firstOf(":/?#[ \t\n\"", text, user, at);
            if (text.at(colon) == ':' && colon < at && !isPort(text, colon + 1)) {
                // People leave slashes and at signs in a password unescaped, so the last at sign before the path ends
                // it.
                int firstSign = firstOf("@ \t\n\"", text, colon, at);
                int hostEnd = firstOf("/?,; \t\n\"", text, firstSign, at);
                if (firstSign < hostEnd) {
                    findings.add(text, colon + 1, Bytes.lastIndexOf(text.bytes, firstSign, hostEnd, '@'), NAMES);
                }
            }
        }
    }

    private static boolean isPort(Layer text, int from) {
        int end = Bytes.skipDigits(text.bytes, from, text.to);
        return end > from && "/?#,;|\\".indexOf(text.at(end)) >= 0;
    }

    private static int firstOf(String characters, Layer text, int from, int to) {
        int at = from;
        while (at < to && characters.indexOf(text.at(at)) < 0) {
            at++;
        }
        return at;
    }
}
