package dev.logledger.parse.formats.field;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.line.Escaping;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.row.Row;
import java.util.Arrays;

/** Splits a line at blanks, keeping together what stands in quotes or brackets. Reused from line to line. */
public final class Tokens {
    private static final int MOST_WORDS_AFTER_STRAY_QUOTE = 16;

    private int[] bounds = new int[3 * 40];
    private int size;

    /** Returns false if the last token is not closed. It stops after {@link Pairs#MOST} tokens. */
    public boolean split(Line line, Escaping escaping, boolean brackets) {
        byte[] bytes = line.bytes();
        int end = line.end();
        size = 0;
        for (int at = line.start(); at < end && size <= Pairs.MOST; at = skipBlanks(bytes, at, end)) {
            int close = bytes[at] == '"'
                    ? closingQuote(line, at + 1, escaping)
                    : brackets && bytes[at] == '[' ? closingBracket(bytes, at, end) : -1;
            if (close >= 0) {
                add(at + 1, close, true);
                if (close == end) {
                    return false;
                }
                at = close + 1;
            } else {
                int start = at;
                while (at < end && !isBlank(bytes[at])) {
                    at++;
                }
                add(start, at, false);
                if (brackets && bytes[at - 1] == '"' && Bytes.count(bytes, start, at, '"') == 1) {
                    extendQuoted(at - 1);
                }
            }
        }
        return true;
    }

    /** S3 does not escape quotes, so a bare word that ends in one shows that the last quoted value ends only there. */
    private void extendQuoted(int closingQuote) {
        int quoted = size - 2;
        while (quoted >= 0 && size - quoted <= MOST_WORDS_AFTER_STRAY_QUOTE && !isEnclosed(quoted)) {
            quoted--;
        }
        if (quoted >= 0 && size - quoted <= MOST_WORDS_AFTER_STRAY_QUOTE) {
            bounds[3 * quoted + 1] = closingQuote;
            size = quoted + 1;
        }
    }

    /** Splits at each tab and nowhere else. */
    public void splitAtTabs(Line line) {
        size = 0;
        for (int at = line.start(); at <= line.end() && size <= Pairs.MOST; ) {
            int tab = Bytes.indexOf(line.bytes(), at, line.end(), '\t');
            add(at, tab, false);
            at = tab + 1;
        }
    }

    public int size() {
        return size;
    }

    /** The token's start, after any opening quote or bracket. */
    public int start(int index) {
        return bounds[3 * index];
    }

    public int end(int index) {
        return bounds[3 * index + 1];
    }

    public boolean isEnclosed(int index) {
        return bounds[3 * index + 2] == 1;
    }

    public String text(Line line, int index) {
        return line.text(start(index), end(index));
    }

    /** Stores the text from token {@code firstIndex} on, verbatim, as the row's extra field. */
    public void putExtra(Line line, int firstIndex, Row row) {
        if (firstIndex < size) {
            row.putExtra(line.bytes(), start(firstIndex) - (isEnclosed(firstIndex) ? 1 : 0), line.end());
        }
    }

    private void add(int start, int end, boolean enclosed) {
        if (3 * size == bounds.length) {
            bounds = Arrays.copyOf(bounds, 2 * bounds.length);
        }
        bounds[3 * size] = start;
        bounds[3 * size + 1] = end;
        bounds[3 * size++ + 2] = enclosed ? 1 : 0;
    }

    /**
     * Finds the closing quote: the first before a blank that leaves the inner quotes paired, else the first before a
     * blank. Returns the line's end if there is none.
     */
    private static int closingQuote(Line line, int from, Escaping escaping) {
        byte[] bytes = line.bytes();
        int end = line.end();
        int inside = 0;
        int first = end;
        for (int at = Bytes.indexOf(bytes, from, end, '"');
                at < end && inside < 64;
                at = Bytes.indexOf(bytes, at + 1, end, '"')) {
            if (!escaping.protects(line, from, at)) {
                boolean closes = at + 1 == end || isBlank(bytes[at + 1]);
                if (closes && inside % 2 == 0) {
                    return at;
                }
                first = closes ? Math.min(first, at) : first;
                inside++;
            }
        }
        return first;
    }

    /** Returns the position of the closing bracket, or -1 if the bracket is part of a word, as in {@code [::1]:80}. */
    private static int closingBracket(byte[] bytes, int from, int end) {
        int close = Bytes.indexOf(bytes, from, Math.min(end, from + 64), ']');
        return close == end || (bytes[close] == ']' && (close + 1 == end || isBlank(bytes[close + 1]))) ? close : -1;
    }

    private static int skipBlanks(byte[] bytes, int from, int end) {
        int at = from;
        while (at < end && isBlank(bytes[at])) {
            at++;
        }
        return at;
    }

    private static boolean isBlank(byte character) {
        return character == ' ' || character == '\t';
    }
}
