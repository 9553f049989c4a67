package dev.logledger.parse.redaction;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.bytes.WordSet;
import java.util.List;

/** Tells whether the text after a number is the rest of a host's name, as {@code -sta.example.net} is and {@code .log.gz} is not. */
final class Domains {
    private static final int LONGEST_NAME = 253;
    private static final WordSet FILE_TYPES = new WordSet(List.of(
            ("asc bak bin conf css csv deb dll dmg exe gif gz htm html img iso jar jpeg jpg js json log map msi noarch old "
                            + "pdf php png pom rpm sig sql svg tar tgz tmp txt war webp whl xml xz yaml yml zip zst")
                    .split(" ")));

    private Domains() {}

    /** Returns the end of the name that goes on here with at least so many more labels, or -1. */
    static int end(Layer text, int from, int leastLabels) {
        int limit = Math.min(text.to, from + LONGEST_NAME);
        int labels = 0;
        int lastLabel = from;
        int at = from;
        for (; at < limit && (isLabelPart(text.at(at)) || (text.at(at) == '.' && isLabelPart(text.at(at + 1)))); at++) {
            // A last label of digits is a port, which tcpdump writes after a dot.
            if (text.at(at) == '.' && !isPort(text, at + 1)) {
                labels++;
                lastLabel = at + 1;
            }
        }
        if (labels < leastLabels) {
            return -1;
        }
        int end = lastLabel;
        while (end < at && Bytes.isLetter(text.at(end))) {
            end++;
        }
        boolean isWord = end - lastLabel >= 2 && (end == at || text.at(end) == '.');
        return isWord && FILE_TYPES.find(text.bytes, lastLabel, end) == null ? end : -1;
    }

    static boolean isLabelPart(int character) {
        return Bytes.isLetter(character) || Bytes.isDigit(character) || character == '-';
    }

    /** Whether the text before this position is a lower-case suffix, in any letter case. */
    static boolean endsWith(Layer text, int end, byte[] suffix) {
        return end - suffix.length >= text.from
                && Bytes.startsWithInAnyCase(text.bytes, end - suffix.length, end, suffix);
    }

    private static boolean isPort(Layer text, int start) {
        int end = Bytes.skipDigits(text.bytes, start, Math.min(text.to, start + "65535".length()));
        return end > start && !isLabelPart(text.at(end)) && text.at(end) != '.';
    }
}
