package dev.logledger.ledger.columns;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.bytes.TextBuffer;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** A numbered list of UTF-8 texts in one array. Code 0 is the empty text, which stands for NULL. */
public final class Texts {
    public static final int ABSENT = 0;

    /** The seed is fixed, so that a sample that is chosen by hashes is the same in each run. */
    private static final Hasher64 HASHER = Hashing.komihash5_0();

    /** A test of a text that needs no String made of it. */
    public interface Test {
        boolean holdsFor(byte[] bytes, int from, int to);

        default boolean holdsFor(TextBuffer text) {
            return holdsFor(text.bytes(), 0, text.length());
        }

        /** A quick look at all texts together, which may show that none needs to be tested. */
        default boolean mayHoldForAnyOf(Texts texts) {
            return true;
        }

        /** Returns a test that asks this one first. */
        default Test and(Test other) {
            Test first = this;
            return new Test() {
                @Override
                public boolean holdsFor(byte[] bytes, int from, int to) {
                    return first.holdsFor(bytes, from, to) && other.holdsFor(bytes, from, to);
                }

                @Override
                public boolean mayHoldForAnyOf(Texts texts) {
                    return first.mayHoldForAnyOf(texts) && other.mayHoldForAnyOf(texts);
                }
            };
        }

        static Test of(Predicate<String> test) {
            return (bytes, from, to) -> test.test(new String(bytes, from, to - from, UTF_8));
        }
    }

    /** A function of a text that needs no String made of it. */
    public interface Mapping {
        byte[] apply(byte[] bytes, int from, int to);

        static Mapping of(UnaryOperator<String> function) {
            return (bytes, from, to) -> Bytes.of(function.apply(new String(bytes, from, to - from, UTF_8)));
        }
    }

    private byte[] bytes = new byte[256];

    /** Text {@code i} is from {@code starts[i]} to {@code starts[i + 1]}. */
    private int[] starts = new int[16];

    private int size = 1;

    /** How many codes there are, with that of the empty text. */
    public int size() {
        return size;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int start(int code) {
        return starts[code];
    }

    public int end(int code) {
        return starts[code + 1];
    }

    /** The length of all texts together. */
    public int byteCount() {
        return starts[size];
    }

    public String text(int code) {
        return new String(bytes, starts[code], starts[code + 1] - starts[code], UTF_8);
    }

    public TextBuffer appendTo(TextBuffer out, int code) {
        return out.append(bytes, starts[code], starts[code + 1]);
    }

    BitSet codesPassing(Test test) {
        BitSet passing = new BitSet();
        int tested = test.mayHoldForAnyOf(this) ? size : 0;
        for (int code = 1; code < tested; code++) {
            if (test.holdsFor(bytes, starts[code], starts[code + 1])) {
                passing.set(code);
            }
        }
        return passing;
    }

    public long hash(int code) {
        return HASHER.hashBytesToLong(bytes, starts[code], starts[code + 1] - starts[code]);
    }

    /** Orders two texts by their bytes, as SQLite does. */
    public int compare(int one, int other) {
        return Arrays.compareUnsigned(bytes, starts[one], starts[one + 1], bytes, starts[other], starts[other + 1]);
    }

    int[] starts() {
        return starts;
    }

    int add(byte[] source, int from, int to) {
        int start = starts[size];
        reserve(size + 1, start + to - from);
        Bytes.copyOverrunning(source, from, bytes, start, to - from);
        starts[size + 1] = start + to - from;
        return size++;
    }

    /** Adds all of another list's texts but the empty one that it starts with. */
    void addAll(Texts other) {
        int start = starts[size];
        reserve(size + other.size - 1, start + other.byteCount());
        System.arraycopy(other.bytes, 0, bytes, start, other.byteCount());
        for (int code = 1; code < other.size; code++) {
            starts[size + code] = start + other.starts[code + 1];
        }
        size += other.size - 1;
    }

    void setEmpty(int count) {
        reserve(count, 0);
        Arrays.fill(starts, 0, count + 1, 0);
        size = count;
    }

    /** Replaces the texts by those that lie one after another in {@code source}. */
    void set(long[] lengths, int count, ByteBuffer source) {
        reserve(count, source.remaining());
        for (int code = 0; code < count; code++) {
            starts[code + 1] = starts[code] + (int) lengths[code];
        }
        size = count;
        source.get(bytes, 0, starts[count]);
    }

    void clear() {
        size = 1;
    }

    void reserveExactly(int codes, int byteCount) {
        starts = Arrays.copyOf(starts, Math.max(starts.length, codes + 1));
        bytes = Arrays.copyOf(bytes, Math.max(bytes.length, byteCount));
    }

    private void reserve(int codes, int byteCount) {
        if (codes >= starts.length) {
            starts = Arrays.copyOf(starts, codes + codes / 4 + 16);
        }
        if (byteCount > bytes.length) {
            bytes = Arrays.copyOf(bytes, byteCount + byteCount / 4 + 256);
        }
    }
}
