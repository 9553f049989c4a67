package dev.logledger.parse.formats.layout;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.line.Escaping;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.Failure.Cause;
import dev.logledger.parse.formats.line.Line;
import org.jspecify.annotations.Nullable;

/** Tells fields that a server added after a known layout from the remains of a damaged line. */
final class Extras {
    private static final String BEFORE_OPENING_QUOTE = " \t=:,|;({";

    private Extras() {}

    /** Returns null if the text from {@code from} on starts with a blank and closes all its quotes and brackets. */
    static @Nullable Failure check(Line line, int from, Escaping escaping) {
        byte[] bytes = line.bytes();
        int end = line.end();
        if (bytes[from] != ' ' && bytes[from] != '\t') {
            return new Failure(Cause.MISMATCH, from, from, "the end of the line");
        }
        for (int at = from + 1; at < end; at++) {
            boolean opens = BEFORE_OPENING_QUOTE.indexOf(bytes[at - 1]) >= 0;
            if (bytes[at] == '"' && !opens) {
                return new Failure(Cause.MISMATCH, from, at, "no quote inside an extra field");
            }
            if (bytes[at] == '"' || (bytes[at] == '[' && opens)) {
                char closer = bytes[at] == '"' ? '"' : ']';
                at = closing(line, at + 1, closer, escaping);
                if (at == end) {
                    return new Failure(Cause.CUT, from, end, "'" + closer + "' after an extra field");
                }
            }
        }
        return null;
    }

    private static int closing(Line line, int from, char closer, Escaping escaping) {
        int at = Bytes.indexOf(line.bytes(), from, line.end(), closer);
        while (at < line.end() && escaping.protects(line, from, at)) {
            at = Bytes.indexOf(line.bytes(), at + 1, line.end(), closer);
        }
        return at;
    }
}
