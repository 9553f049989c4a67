package dev.logledger.parse.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.util.Arrays;

/** A growing run of bytes in which a text is put together. It keeps its array from one text to the next. */
public final class TextBuffer {

    private byte[] bytes = new byte[256];
    private int length;

    /** The array may be longer than the text, and is replaced when the text outgrows it. */
    public byte[] bytes() {
        return bytes;
    }

    public int length() {
        return length;
    }

    public TextBuffer clear() {
        length = 0;
        return this;
    }

    public TextBuffer append(int value) {
        reserve(1);
        bytes[length++] = (byte) value;
        return this;
    }

    /** @param source not this buffer's own array */
    public TextBuffer append(byte[] source, int from, int to) {
        reserve(to - from);
        Bytes.copyOverrunning(source, from, bytes, length, to - from);
        length += to - from;
        return this;
    }

    /** Returns a stream that appends to this buffer. */
    public OutputStream asStream() {
        return new OutputStream() {
            @Override
            public void write(int value) {
                append(value);
            }

            @Override
            public void write(byte[] source, int from, int count) {
                append(source, from, from + count);
            }
        };
    }

    @Override
    public String toString() {
        return new String(bytes, 0, length, UTF_8);
    }

    private void reserve(int more) {
        if (length + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * (length + more));
        }
    }
}
