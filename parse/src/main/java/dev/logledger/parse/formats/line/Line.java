package dev.logledger.parse.formats.line;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.parse.bytes.Bytes;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The line being parsed, as valid UTF-8 without blanks at its ends. Reused from line to line. */
public final class Line {
    private static final int ESCAPE = 0x1b;
    private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]{0,40}[mK]");

    private final Charset charset;
    private byte[] bytes = {};
    private int origin;
    private int start;
    private int end;
    private int trimmedEnd;
    private int untrimmedEnd;
    private long serial;
    private @Nullable String bytesOfText;
    private long marks;
    private long serialOfMarks = -1;
    private boolean plain;
    private boolean transcoded;
    private boolean undecodable;
    private FileHeader header = FileHeader.NONE;

    /** {@code charset} is the file's encoding, which must be ASCII-compatible. */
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
        byte[] utf8 = transcoded ? toUtf8(raw, from, to, charset) : raw;
        trim(utf8, transcoded ? 0 : from, transcoded ? utf8.length : to);
        return this;
    }

    /** Points this line at a slice of already unescaped UTF-8, without trimming it. */
    public void view(byte[] utf8, int from, int to) {
        serial++;
        bytesOfText = null;
        bytes = utf8;
        origin = from;
        start = from;
        end = to;
        plain = true;
    }

    /** The header that is in force at this line. */
    public FileHeader header() {
        return header;
    }

    public Line under(FileHeader directives) {
        header = directives;
        return this;
    }

    /** A counter that changes whenever this object is reused for another line. */
    public long serial() {
        return serial;
    }

    /** Where the line starts, with its leading blanks. */
    public int origin() {
        return origin;
    }

    /** Returns up to {@code mostBytes} from {@link #start} as Latin-1, so that regex positions are byte offsets. */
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

    /** Restores the trailing blanks, or trims them again. Returns whether there are any. */
    public boolean keepFinalBlanks(boolean keep) {
        end = keep ? untrimmedEnd : trimmedEnd;
        return untrimmedEnd > trimmedEnd;
    }

    /** Returns the {@link Signature#markOf marks} of the punctuation in the line. */
    public long marks() {
        if (serialOfMarks != serial) {
            serialOfMarks = serial;
            marks = Signature.marksIn(bytes, start, end);
        }
        return marks;
    }

    /** Removes the codes that colour text on a terminal. */
    public void removeColours() {
        if (Bytes.indexOf(bytes, start, end, ESCAPE) == end) {
            return;
        }
        String text = text(origin, untrimmedEnd);
        byte[] uncoloured = Bytes.of(COLOUR.matcher(text).replaceAll(""));

        serial++;
        bytesOfText = null;
        trim(uncoloured, 0, uncoloured.length);
    }

    /** Whether there is certainly no escape to undo. */
    public boolean isPlain() {
        return plain;
    }

    /** Whether some of the line's bytes could not be decoded and became U+FFFD. */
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

    private void trim(byte[] utf8, int from, int to) {
        bytes = utf8;
        origin = from;
        start = from;
        end = to;
        untrimmedEnd = to;
        while (end > start && isBlank(bytes[end - 1])) {
            end--;
        }
        trimmedEnd = end;
        while (start < end && isBlank(bytes[start])) {
            start++;
        }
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
