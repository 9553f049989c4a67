package dev.logledger.ledger.columns;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/** Gives each distinct text a code. It takes about 20 bytes for a text besides its own, and makes no objects. */
public final class Dictionary {
    /** The seed is random, so that nobody can log texts that all fall into one slot. */
    private static final Hasher64 HASHER =
            Hashing.komihash5_0(ThreadLocalRandom.current().nextLong());

    private static final long HASH_BITS = 0xffff_ffff_0000_0000L;

    public final Texts texts = new Texts();

    /** Each slot holds half of a text's hash and its code, or 0. */
    private long[] slots = new long[16];

    public int codeOf(Texts other, int code) {
        return codeOf(other.bytes(), other.start(code), other.end(code));
    }

    /** Returns the text's code, which is the next free one if the text is new. */
    public int codeOf(byte[] bytes, int from, int to) {
        if (from == to) {
            return Texts.ABSENT;
        }
        long hash = HASHER.hashBytesToLong(bytes, from, to - from) & HASH_BITS;
        int slot = slotOf(hash, bytes, from, to);
        if (slots[slot] != 0) {
            return (int) slots[slot];
        }
        int code = texts.add(bytes, from, to);
        slots[slot] = hash | code;
        if (code > slots.length / 8 * 5) {
            grow();
        }
        return code;
    }

    /** Returns the text's code, or {@link Texts#ABSENT} if it has none. */
    public int find(byte[] bytes, int from, int to) {
        return (int) slots[slotOf(HASHER.hashBytesToLong(bytes, from, to - from) & HASH_BITS, bytes, from, to)];
    }

    public void clear() {
        if (texts.size() > 1) {
            Arrays.fill(slots, 0);
            texts.clear();
        }
    }

    private int slotOf(long hash, byte[] bytes, int from, int to) {
        int slot = firstSlot(hash);
        for (long held = slots[slot]; held != 0; held = slots[slot]) {
            if ((held & HASH_BITS) == hash
                    && Arrays.equals(texts.bytes(), texts.start((int) held), texts.end((int) held), bytes, from, to)) {
                break;
            }
            slot = slot + 1 & slots.length - 1;
        }
        return slot;
    }

    private int firstSlot(long hash) {
        return (int) (hash >>> Integer.SIZE) & slots.length - 1;
    }

    private void grow() {
        long[] old = slots;
        slots = new long[2 * old.length];
        for (long held : old) {
            if (held != 0) {
                int slot = firstSlot(held);
                while (slots[slot] != 0) {
                    slot = slot + 1 & slots.length - 1;
                }
                slots[slot] = held;
            }
        }
    }
}
