package dev.logledger.ledger.columns;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.row.Fields;
import java.util.Arrays;

/**
 * Finds where the values of a JSON object lie, and those of the objects nested in it. An array is one value, and so is an empty object. It checks
 * nothing, since a text is stored exactly however it is cut. Residues name values by their place here, so valid JSON must always be cut
 * in the same way. Not thread-safe.
 */
public final class JsonValueSpans {

    /** The start and the end of each value, one after another. */
    private int[] bounds = new int[32];

    private int count;

    public int count() {
        return count;
    }

    public int start(int value) {
        return bounds[2 * value];
    }

    public int end(int value) {
        return bounds[2 * value + 1];
    }

    JsonValueSpans() {}

    void clear() {
        count = 0;
    }

    void find(byte[] json, int from, int to) {
        count = 0;
        for (int at = nextQuote(json, from, to); at < to; at = nextQuote(json, at, to)) {
            at = skipBlanks(json, endOfString(json, at, to), to);
            if (at < to && json[at] == ':') {
                at = skipBlanks(json, at + 1, to);
                if (at < to && (json[at] != '{' || isEmptyObject(json, at, to))) {
                    int end = endOfValue(json, at, to);
                    add(at, end);
                    at = end;
                }
            }
        }
    }

    /** As {@link #find}, but quicker, for a text that has a known outline. Returns false if it has another. */
    boolean findAsIn(Texts outlines, int outline, int[] gaps, byte[] json, int from, int to) {
        count = 0;
        int start = outlines.start(outline);
        int done = start;
        int at = from;
        for (int gap : gaps) {
            int valueStart = at + start + gap - done;
            if (valueStart >= to
                    || !Bytes.areEqual(json, at, outlines.bytes(), done, valueStart - at)
                    || json[valueStart] == '{'
                    || json[valueStart] <= ' ') {
                return false;
            }
            at = endOfValue(json, valueStart, to);
            add(valueStart, at);
            done = start + gap + 1;
        }
        return to - at == outlines.end(outline) - done && Bytes.areEqual(json, at, outlines.bytes(), done, to - at);
    }

    /** As {@link #find}, for a text without nested objects whose builder has noted where the values are. */
    void takeFrom(Fields built) {
        count = built.finishedSize();
        bounds = 2 * count <= bounds.length ? bounds : new int[4 * count];
        System.arraycopy(built.valueBounds(), 0, bounds, 0, 2 * count);
    }

    /** Takes the whole text for one value. */
    void takeWhole(int from, int to) {
        count = 0;
        add(from, to);
    }

    /** Returns some JSON without the blanks between its tokens. */
    static byte[] withoutBlanks(byte[] json, int from, int to) {
        byte[] compact = new byte[to - from];
        int length = 0;
        for (int at = skipBlanks(json, from, to); at < to; ) {
            int end = json[at] == '"' ? endOfString(json, at, to) : at + 1;
            System.arraycopy(json, at, compact, length, end - at);
            length += end - at;
            at = skipBlanks(json, end, to);
        }
        return length == compact.length ? compact : Arrays.copyOf(compact, length);
    }

    void add(int start, int end) {
        if (2 * count == bounds.length) {
            bounds = Arrays.copyOf(bounds, 2 * bounds.length);
        }
        bounds[2 * count] = start;
        bounds[2 * count++ + 1] = end;
    }

    /** In compact JSON the next key is a byte or two away, which is too near for a search by words. */
    private static int nextQuote(byte[] json, int from, int to) {
        int at = from;
        while (at < to && json[at] != '"') {
            at++;
        }
        return at;
    }

    private static int skipBlanks(byte[] json, int from, int to) {
        int at = from;
        while (at < to && (json[at] & 0xff) <= ' ') {
            at++;
        }
        return at;
    }

    private static boolean isEmptyObject(byte[] json, int from, int to) {
        int next = skipBlanks(json, from + 1, to);
        return next < to && json[next] == '}';
    }

    private static int endOfValue(byte[] json, int from, int to) {
        if (json[from] == '"') {
            return endOfString(json, from, to);
        }
        if (json[from] == '{') {
            return skipBlanks(json, from + 1, to) + 1;
        }
        if (json[from] == '[') {
            return endOfArray(json, from, to);
        }
        int at = from + 1;
        while (at < to && json[at] != ',' && json[at] != '}' && json[at] > ' ') {
            at++;
        }
        return at;
    }

    private static int endOfArray(byte[] json, int from, int to) {
        int depth = 1;
        int at = from + 1;
        while (at < to && depth > 0) {
            depth += json[at] == '[' ? 1 : json[at] == ']' ? -1 : 0;
            at = json[at] == '"' ? endOfString(json, at, to) : at + 1;
        }
        return at;
    }

    /** Returns the position after the closing quote, which is the first with an even number of backslashes before it. */
    static int endOfString(byte[] json, int openingQuote, int to) {
        int quote = Bytes.indexOf(json, openingQuote + 1, to, '"');
        while (quote < to && json[quote - 1] == '\\' && isEscaped(json, quote)) {
            quote = Bytes.indexOf(json, quote + 1, to, '"');
        }
        return Math.min(to, quote + 1);
    }

    private static boolean isEscaped(byte[] json, int quote) {
        int at = quote;
        while (json[at - 1] == '\\') {
            at--;
        }
        return (quote - at) % 2 == 1;
    }
}
