package dev.logledger.ledger.columns;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.logledger.parse.bytes.Bytes;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Gives each distinct text a code, and makes no objects. Texts are told apart by 64-bit hashes alone, since comparing them
 * would wait for memory several times more. The seed is random, so nobody can log two that agree; by chance that happens
 * to one in 30 million dictionaries of a million texts.
 */
public final class Dictionary {
    private static final Hasher64 HASHER =
            Hashing.komihash5_0(ThreadLocalRandom.current().nextLong());

    private static final int TEXTS_PER_PREFETCH = 128;

    public final Texts texts = new Texts();

    /** A text's code is its hash's, and the empty text's hash is 0. */
    private final NumberCodes hashes = new NumberCodes();

    public Dictionary() {
        hashes.codeOf(0);
    }

    public static long hash(byte[] bytes, int from, int to) {
        int length = to - from;
        if (length >= Long.BYTES) {
            return HASHER.hashBytesToLong(bytes, from, length);
        }
        // A short text and its length fit in a long, which is then quicker than a hash and as good.
        return Bytes.shortWord(bytes, from, length) << Byte.SIZE | length;
    }

    /** Returns the text's code, which is the next free one if the text is new. */
    public int codeOf(byte[] bytes, int from, int to) {
        return codeOf(hash(bytes, from, to), bytes, from, to);
    }

    /** Returns the code of another dictionary's text. */
    public int codeOf(Dictionary other, int code) {
        Texts source = other.texts;
        // A decoded column has texts, but no hashes.
        long hash = code < other.hashes.size()
                ? other.hashes.number(code)
                : hash(source.bytes(), source.start(code), source.end(code));
        return codeOf(hash, source.bytes(), source.start(code), source.end(code));
    }

    /** Replaces each number that is not 0 by the code here of the other dictionary's text that has its index. */
    void translate(Dictionary other, int[] wanted) {
        for (int from = 0; from < wanted.length; from += TEXTS_PER_PREFETCH) {
            int to = Math.min(wanted.length, from + TEXTS_PER_PREFETCH);
            hashes.prefetch(other.hashes, from, to);
            for (int code = from; code < to; code++) {
                wanted[code] = wanted[code] == 0 ? 0 : codeOf(other, code);
            }
        }
    }

    /** Reads ahead what the lookups of the next hashes will need, and returns the index after the last of them. */
    int prefetch(long[] wanted, int from) {
        int to = Math.min(wanted.length, from + TEXTS_PER_PREFETCH);
        hashes.prefetch(wanted, from, to);
        return to;
    }

    /** Returns the text's code, or {@link Texts#ABSENT} if it has none. */
    public int find(byte[] bytes, int from, int to) {
        return Math.max(Texts.ABSENT, hashes.find(hash(bytes, from, to)));
    }

    /** Makes room for this many texts, each as long as those so far, but for no more bytes than this. */
    public void reserve(int count, int mostBytes) {
        hashes.reserve(count);
        texts.reserveExactly(count + 1, (int) Math.min(mostBytes, (long) count * texts.byteCount() / texts.size()));
    }

    public void clear() {
        if (hashes.size() > 1) {
            hashes.clear();
            hashes.codeOf(0);
        }
        texts.clear();
    }

    int codeOf(long hash, byte[] bytes, int from, int to) {
        int code = hashes.codeOf(hash);
        return code < texts.size() ? code : texts.add(bytes, from, to);
    }
}
