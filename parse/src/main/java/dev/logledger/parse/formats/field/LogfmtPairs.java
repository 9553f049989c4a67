package dev.logledger.parse.formats.field;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.line.Escaping;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.line.Signature;
import org.jspecify.annotations.Nullable;

/** Splits a line into its {@code key=value} pairs. */
public final class LogfmtPairs {
    public static final Signature SIGNATURE =
            Signature.startingWith(Signature.LETTERS + "_@").holding("=");

    private LogfmtPairs() {}

    /** Reads the line's pairs. A few bare keys are allowed, but prose that starts with a pair is not logfmt. */
    public static @Nullable Failure read(Line line, Pairs pairs, boolean named) {
        byte[] bytes = line.bytes();
        int end = line.end();
        int bareKeys = 0;
        pairs.clear();
        for (int at = line.start(); at < end; at = Bytes.skip(bytes, at, end, ' ')) {
            int keyEnd = keyEnd(bytes, at, end);
            boolean bare = keyEnd == end || bytes[keyEnd] == ' ';
            if (keyEnd == at || (bare ? pairs.size() == 0 : bytes[keyEnd] != '=')) {
                return Failure.NOT_MINE;
            }
            if (pairs.size() == Pairs.MOST) {
                return Pairs.tooMany(line, at);
            }
            String key = line.text(at, keyEnd);
            if (bare) {
                bareKeys++;
                pairs.add(key, Bytes.of("true"), at).kind = Pairs.Kind.JSON;
            }
            at = bare ? keyEnd : readValue(line, key, keyEnd + 1, pairs);
            if (at < 0) {
                return Failure.NOT_MINE;
            }
        }
        return named || bareKeys * 3 <= pairs.size() ? null : Failure.NOT_MINE;
    }

    /** Returns where the value ends, or -1 if its quotes do not close. */
    private static int readValue(Line line, String key, int from, Pairs pairs) {
        byte[] bytes = line.bytes();
        if (from == line.end() || bytes[from] != '"') {
            int end = Bytes.indexOf(bytes, from, line.end(), ' ');
            pairs.add(key, bytes, from, end, from);
            return end;
        }
        int close = Bytes.indexOf(bytes, from + 1, line.end(), '"');
        while (close < line.end() && Escaping.JSON.protects(line, from + 1, close)) {
            close = Bytes.indexOf(bytes, close + 1, line.end(), '"');
        }
        if (close == line.end() || (close + 1 < line.end() && bytes[close + 1] != ' ')) {
            return -1;
        }
        pairs.add(key, line, from + 1, close, Escaping.JSON);
        return close + 1;
    }

    private static int keyEnd(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to
                && (Bytes.isLetter(bytes[at])
                        || bytes[at] == '_'
                        || bytes[at] == '@'
                        || (at > from && (Bytes.isDigit(bytes[at]) || ".-#/".indexOf(bytes[at]) >= 0)))) {
            at++;
        }
        return at;
    }
}
