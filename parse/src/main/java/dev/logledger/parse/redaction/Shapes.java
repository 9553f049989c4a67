package dev.logledger.parse.redaction;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.logledger.parse.bytes.Bytes;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;

/** Finds the secrets that have a {@link Shape}, in one pass over the text however many shapes there are. Thread-safe. */
final class Shapes {
    private static final int HASH_BITS = 13;
    private static final int HASHED_BYTES = 3;

    private record Opening(byte[] text, Shape shape) {}

    /** By the hash of their first three bytes. */
    private final Opening[][] openings = new Opening[1 << HASH_BITS][];

    /** Says the same as {@link #openings}, in a table that stays in the processor's cache. */
    private final boolean[] mayOpen = new boolean[1 << HASH_BITS];

    Shapes(List<Shape> shapes) {
        for (Shape shape : shapes) {
            for (String opening : shape.openings()) {
                byte[] text = Bytes.of(opening);
                int hash = hash(text[0] << 16 | text[1] << 8 | text[2]);
                Opening[] alike =
                        mayOpen[hash] ? Arrays.copyOf(openings[hash], openings[hash].length + 1) : new Opening[1];
                alike[alike.length - 1] = new Opening(text, shape);
                openings[hash] = alike;
                mayOpen[hash] = true;
            }
        }
    }

    void find(Layer text, Findings findings) {
        String line = null;
        int covered = text.from;
        for (int at = nextCandidate(text, text.from);
                at < text.to;
                at = nextCandidate(text, Math.max(covered, at + 1))) {
            if (Bytes.isLetter(text.at(at - 1)) || Bytes.isDigit(text.at(at - 1))) {
                continue;
            }
            for (Opening opening : openings[hash(text.at(at) << 16 | text.at(at + 1) << 8 | text.at(at + 2))]) {
                if (Bytes.startsWith(text.bytes, at, text.to, opening.text)) {
                    line = line != null ? line : new String(text.bytes, text.from, text.to - text.from, ISO_8859_1);
                    covered = Math.max(covered, findAt(at, opening, line, text, findings));
                }
            }
        }
    }

    private int nextCandidate(Layer text, int from) {
        byte[] bytes = text.bytes;
        int window = 0;
        for (int at = from, to = text.to; at < to; at++) {
            window = window << 8 | (bytes[at] & 0xff);
            if (mayOpen[hash(window)] && at - from >= HASHED_BYTES - 1) {
                return at - (HASHED_BYTES - 1);
            }
        }
        return text.to;
    }

    /** Returns the end of the secret, or its opening's position if there is none. */
    private static int findAt(int at, Opening opening, String line, Layer text, Findings findings) {
        Matcher rest = opening.shape.rest().matcher(line).region(at + opening.text.length - text.from, line.length());
        if (!rest.lookingAt() || !opening.shape.confirms().test(rest.group(rest.groupCount()))) {
            return at;
        }
        int end = text.from + rest.end(rest.groupCount());
        findings.add(text, rest.groupCount() == 0 ? at : text.from + rest.start(1), end, List.of(opening.shape.name()));
        return end;
    }

    /** The factor's low byte is zero, so only the window's last three bytes count. */
    private static int hash(int window) {
        return window * 0x9e377b00 >>> (Integer.SIZE - HASH_BITS);
    }
}
