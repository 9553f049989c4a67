package dev.logledger.ledger.columns;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.parse.bytes.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Several texts as one run of bytes, to count them together. The byte 0xff, which is never in UTF-8, parts them. */
public final class Key {
    private static final byte SEPARATOR = (byte) 0xff;

    private byte[] bytes = new byte[128];
    private int length;

    public Key clear() {
        length = 0;
        return this;
    }

    public Key append(TextColumn column, int row) {
        Texts texts = column.texts();
        int code = column.codes[row];
        int size = texts.end(code) - texts.start(code);
        reserve(size);
        System.arraycopy(texts.bytes(), texts.start(code), bytes, length, size);
        length += size;
        return this;
    }

    public Key separate() {
        reserve(1);
        bytes[length++] = SEPARATOR;
        return this;
    }

    public int codeIn(Dictionary dictionary) {
        return dictionary.codeOf(bytes, 0, length);
    }

    /** Returns the key's code, or {@link Texts#ABSENT} if it has none. */
    public int findIn(Dictionary dictionary) {
        return dictionary.find(bytes, 0, length);
    }

    /** Returns the texts that a stored key was made of. */
    public static List<String> split(Texts keys, int code) {
        List<String> parts = new ArrayList<>();
        for (int from = keys.start(code); from <= keys.end(code); ) {
            int to = endOfPart(keys, code, from);
            parts.add(new String(keys.bytes(), from, to - from, UTF_8));
            from = to + 1;
        }
        return parts;
    }

    public static int endOfPart(Texts keys, int code, int from) {
        return Bytes.indexOf(keys.bytes(), from, keys.end(code), SEPARATOR);
    }

    private void reserve(int more) {
        if (length + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * (length + more));
        }
    }
}
