package dev.logledger.parse.formats.line;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import java.io.ByteArrayOutputStream;

/** How a server escapes the text that it logs, and how to undo that. */
public enum Escaping {
    NONE(0),
    /** nginx writes {@code \x22}; Apache writes {@code \"}, {@code \\}, {@code \t} and {@code \xc3}. */
    BACKSLASH('\\'),
    /** nginx's {@code escape=json}. */
    JSON('\\'),
    /** Traefik puts a backslash before a quote, and leaves every other backslash as it is. */
    QUOTES('\\'),
    /** HAProxy writes {@code #22}. */
    HASH('#'),
    PERCENT('%');

    private static final String ESCAPE_LETTERS = "\"\\/bnrtvf";
    private static final String ESCAPED_BYTES = "\"\\/\b\n\r\t\013\f";

    private final int mark;

    Escaping(int mark) {
        this.mark = mark;
    }

    /** Whether a slice stands for no value: it is empty or {@code -}. */
    public static boolean isAbsent(byte[] bytes, int from, int to) {
        return from == to || (to - from == 1 && bytes[from] == '-');
    }

    /** Whether the character at {@code position} is backslash-escaped, in a value that starts at {@code from}. */
    public boolean protects(Line line, int from, int position) {
        if (this == QUOTES) {
            return position > from && line.bytes()[position - 1] == '\\';
        }
        int at = position;
        while (mark == '\\' && !line.isPlain() && at > from && line.bytes()[at - 1] == '\\') {
            at--;
        }
        return (position - at) % 2 == 1;
    }

    public void setText(Row row, Column column, Line line, int from, int to) {
        if (hasEscapes(line, from, to)) {
            row.setText(column, undo(line, from, to));
        } else {
            row.setText(column, line.bytes(), from, to);
        }
    }

    public void putField(Row row, String name, Line line, int from, int to) {
        if (hasEscapes(line, from, to)) {
            row.fields().put(name, undo(line, from, to));
        } else {
            row.fields().put(name, line.bytes(), from, to);
        }
    }

    public boolean hasEscapes(Line line, int from, int to) {
        return mark != 0 && !(mark == '\\' && line.isPlain()) && Bytes.indexOf(line.bytes(), from, to, mark) < to;
    }

    /** Returns the unescaped slice as UTF-8. Invalid escapes are kept as they are. */
    public byte[] undo(Line line, int from, int to) {
        byte[] bytes = line.bytes();
        ByteArrayOutputStream result = new ByteArrayOutputStream(to - from);
        for (int at = from; at < to; ) {
            int length = bytes[at] == mark && at + 1 < to ? undoOne(bytes, at, to, result) : 0;
            if (length == 0) {
                length = Bytes.indexOf(bytes, at + 1, to, mark) - at;
                result.write(bytes, at, length);
            }
            at += length;
        }
        return line.decode(result.toByteArray());
    }

    /** Returns the escape's length, or 0 if none starts here. */
    private int undoOne(byte[] bytes, int at, int to, ByteArrayOutputStream result) {
        int letter = mark == '\\' ? ESCAPE_LETTERS.indexOf(bytes[at + 1]) : -1;
        if (this == QUOTES && letter != 0) {
            return 0;
        }
        if (letter >= 0 && (this == JSON || bytes[at + 1] != '/')) {
            result.write(ESCAPED_BYTES.charAt(letter));
            return 2;
        }
        // nginx writes this form for control characters only, so it is always one byte.
        boolean unicode = this == JSON && bytes[at + 1] == 'u' && hexPair(bytes, at + 2, to) == 0;
        int prefix = mark != '\\' ? 1 : unicode ? 4 : this == BACKSLASH && bytes[at + 1] == 'x' ? 2 : 0;
        int value = prefix == 0 ? -1 : hexPair(bytes, at + prefix, to);
        if (value < 0) {
            return 0;
        }
        result.write(value);
        return prefix + 2;
    }

    /** Returns the value of two hex digits, or a negative number if they are missing or invalid. */
    public static int hexPair(byte[] bytes, int at, int to) {
        return at + 2 > to ? -1 : Character.digit(bytes[at], 16) << 4 | Character.digit(bytes[at + 1], 16);
    }

    /** IIS writes a plus for a space, but crawlers put a real one before their address. */
    public static String withSpacesForPluses(String text) {
        char[] spaced = text.replace('+', ' ').toCharArray();
        for (int at = text.indexOf("+http", 1); at > 0; at = text.indexOf("+http", at + 1)) {
            boolean isReal = "+(".indexOf(text.charAt(at - 1)) >= 0
                    && (text.startsWith("+http:", at) || text.startsWith("+https:", at));
            spaced[at] = isReal ? '+' : ' ';
        }
        return new String(spaced);
    }
}
