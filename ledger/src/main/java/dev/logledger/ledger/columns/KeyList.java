package dev.logledger.ledger.columns;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.parse.bytes.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A key for each group: several texts as one run of bytes, to count them together. All are written and hashed before any
 * is looked up, so that the processor can wait for several lookups at once. The byte 0xff, never in UTF-8, parts a key.
 */
public final class KeyList {
    private static final byte SEPARATOR = (byte) 0xff;

    /** Appends the key of a row. */
    public interface Writer {
        void write(KeyList key, int row);
    }

    private final int[] starts;
    private final long[] hashes;
    private byte[] bytes;
    private int length;

    public KeyList(Grouping groups, Writer writer) {
        starts = new int[groups.size() + 1];
        hashes = new long[groups.size()];
        bytes = new byte[24 * groups.size()];
        for (int group = 0; group < hashes.length; group++) {
            writer.write(this, groups.sample(group));
            starts[group + 1] = length;
            hashes[group] = Dictionary.hash(bytes, starts[group], length);
        }
    }

    public KeyList append(TextColumn column, int row) {
        Texts texts = column.texts();
        int code = column.codes[row];
        if (code != Texts.ABSENT) {
            int size = texts.end(code) - texts.start(code);
            reserve(size);
            System.arraycopy(texts.bytes(), texts.start(code), bytes, length, size);
            length += size;
        }
        return this;
    }

    public KeyList separate() {
        reserve(1);
        bytes[length++] = SEPARATOR;
        return this;
    }

    public int codeIn(Dictionary dictionary, int group) {
        return dictionary.codeOf(hashes[group], bytes, starts[group], starts[group + 1]);
    }

    /** Returns the texts that a stored key was made of. */
    public static List<String> split(Texts keys, int code) {
        List<String> parts = new ArrayList<>(2);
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
