package dev.logledger.parse.formats.line;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.parse.bytes.Bytes;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The line being parsed, as valid UTF-8 without blanks at its ends. Reused from line to line. */
public final class Line {
    private final Charset charset;
    private byte[] bytes = {};
    private int origin;
    private int start;
    private int end;
    private int trimmedEnd;
    private int untrimmedEnd;
    private long serial;
    private @Nullable String bytesOfText;
    private boolean plain;
    private boolean transcoded;
    private boolean undecodable;
    private W3cHeader header = W3cHeader.NONE;

    /** {@code charset} is that of the file, and agrees with ASCII on ASCII. */
    public Line(Charset charset) {
        this.charset = charset;
    }

    /** @param isPlain whether the slice is known to hold only ASCII, and no backslash */
    public Line set(byte[] raw, int from, int to, boolean isPlain) {
        serial++;
        bytesOfText = null;
        plain = isPlain;
        undecodable = false;
        transcoded = !isPlain && !Bytes.isAscii(raw, from, to);
        bytes = transcoded ? toUtf8(raw, from, to, charset) : raw;
        origin = transcoded ? 0 : from;
        start = origin;
        end = transcoded ? bytes.length : to;
        untrimmedEnd = end;
        while (end > start && isBlank(bytes[end - 1])) {
            end--;
        }
        trimmedEnd = end;
        while (start < end && isBlank(bytes[start])) {
            start++;
        }
        return this;
    }

    /** Makes it exactly this slice of UTF-8, which has no escapes to undo. */
    public void view(byte[] utf8, int from, int to) {
        serial++;
        bytesOfText = null;
        bytes = utf8;
        origin = from;
        start = from;
        end = to;
        plain = true;
    }

    /** The W3C directives that are in force at this line. */
    public W3cHeader header() {
        return header;
    }

    public Line under(W3cHeader directives) {
        header = directives;
        return this;
    }

    /** Differs for each line that this object has been. */
    public long serial() {
        return serial;
    }

    /** Where the line starts, with its leading blanks. */
    public int origin() {
        return origin;
    }

    /** Up to so many bytes from {@link #start}, a character for each, so that a regex's positions are the bytes' own. */
    public String asBytesOfText(int mostBytes) {
        if (end - start > mostBytes) {
            return new String(bytes, start, mostBytes, ISO_8859_1);
        }
        if (bytesOfText == null) {
            bytesOfText = new String(bytes, start, end - start, ISO_8859_1);
        }
        return bytesOfText;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    public boolean isEmpty() {
        return start == end;
    }

    /** Puts back the blanks at its end, or takes them off again. Returns whether there are any. */
    public boolean keepFinalBlanks(boolean keep) {
        end = keep ? untrimmedEnd : trimmedEnd;
        return untrimmedEnd > trimmedEnd;
    }

    /** Whether there is certainly no escape to undo. */
    public boolean isPlain() {
        return plain;
    }

    /** Whether some of its bytes became U+FFFD. */
    public boolean isUndecodable() {
        return undecodable;
    }

    public String text(int from, int to) {
        return new String(bytes, from, to - from, UTF_8);
    }

    /** The column of a position, in characters from 1. */
    public int column(int position) {
        int column = 1;
        for (int at = origin; at < position; at++) {
            column += (bytes[at] & 0xc0) == 0x80 ? 0 : 1;
        }
        return column;
    }

    /** Turns bytes that came out of escapes into UTF-8. */
    public byte[] decode(byte[] unescaped) {
        // A server escapes either all of its high bytes or none; those it did not are UTF-8 by now.
        return toUtf8(unescaped, 0, unescaped.length, transcoded ? UTF_8 : charset);
    }

    private byte[] toUtf8(byte[] raw, int from, int to, Charset encoding) {
        String text = new String(raw, from, to - from, encoding);
        byte[] utf8 = text.getBytes(UTF_8);
        undecodable |= text.indexOf(0xfffd) >= 0 && !Arrays.equals(utf8, 0, utf8.length, raw, from, to);
        return utf8;
    }

    private static boolean isBlank(byte character) {
        return character == ' ' || character == '\t' || character == '\r';
    }
}
