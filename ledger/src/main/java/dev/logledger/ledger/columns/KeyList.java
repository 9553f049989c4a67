package dev.logledger.ledger.columns;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.parse.bytes.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A key for each group: several texts as one run of bytes, to count them together. Many are written and hashed before any
 * is looked up, so that the processor can wait for several lookups at once. The byte 0xff, never in UTF-8, parts a key.
 */
public final class KeyList {
    private static final int MOST_BYTES = 1 << 17;
    private static final int TEXTS_PER_RUN = 2048;
    private static final byte SEPARATOR = (byte) 0xff;

    /** Appends the key of a row. */
    public interface Writer {
        void write(KeyList key, int row);
    }

    private final int[] starts;
    private final long[] hashes;
    private byte[] bytes;
    private int length;
    private int prefetchedTo;

    /** Receives the keys of the groups from {@code first} to before {@code end}. */
    public interface Receiver {
        void accept(KeyList keys, int first, int end);
    }

    private KeyList(int[] starts, int groups, byte[] bytes) {
        this.starts = starts;
        this.bytes = bytes;
        hashes = new long[groups];
    }

    /** Uses each text as its own key. A text with {@code times[code] == 0} is not hashed, so the receiver must skip it. */
    public static void forEachRun(Texts texts, int[] times, Receiver receiver) {
        KeyList keys = new KeyList(texts.starts(), times.length, texts.bytes());
        for (int first = 0; first < times.length; first += TEXTS_PER_RUN) {
            int end = Math.min(times.length, first + TEXTS_PER_RUN);
            keys.hash(times, first, end);
            receiver.accept(keys, first, end);
        }
    }

    /** Writes the keys a few at a time, since all of them together may be far longer than their distinct parts. */
    public static void forEachRun(Grouping groups, Writer writer, Receiver receiver) {
        KeyList keys = new KeyList(
                new int[groups.size() + 1], groups.size(), new byte[Math.min(MOST_BYTES, 32 * groups.size())]);
        for (int first = 0, group = 0; first < groups.size(); first = group) {
            keys.length = 0;
            for (; group < groups.size() && keys.length < MOST_BYTES / 2; group++) {
                keys.starts[group] = keys.length;
                writer.write(keys, groups.sample(group));
                keys.hashes[group] = Dictionary.hash(keys.bytes, keys.starts[group], keys.length);
            }
            keys.starts[group] = keys.length;
            receiver.accept(keys, first, group);
        }
    }

    public KeyList append(TextColumn column, int row) {
        Texts texts = column.texts();
        int code = column.codes()[row];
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
        prefetchedTo = group < prefetchedTo ? prefetchedTo : dictionary.prefetch(hashes, group);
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

    private void hash(int[] times, int first, int end) {
        for (int code = first; code < end; code++) {
            hashes[code] = times[code] == 0 ? 0 : Dictionary.hash(bytes, starts[code], starts[code + 1]);
        }
    }

    private void reserve(int more) {
        if (length + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * (length + more));
        }
    }
}
