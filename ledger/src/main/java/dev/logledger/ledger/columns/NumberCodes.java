package dev.logledger.ledger.columns;

import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/** Gives each distinct number a code, from 0 up. It holds fewer than 2^24. */
public final class NumberCodes {
    /** The factor is random, so that nobody can log numbers that all fall into one slot. */
    private static final long FACTOR = ThreadLocalRandom.current().nextLong() | 1;

    private static final int MOST_SPARSE_SLOTS = 1 << 13;
    private static final int CODE_BITS = 24;
    private static final int CODE_MASK = (1 << CODE_BITS) - 1;

    private long[] numbers;

    /** Each slot is 0, or holds a code plus one and eight bits of its number's hash, which rule most others out unread. */
    private int[] slots;

    private int size;
    /** Nothing reads it. It keeps the compiler from dropping the loop in {@link #prefetch}. */
    long prefetched;

    public NumberCodes() {
        this(0);
    }

    /** @param expected about how many it will hold */
    public NumberCodes(int expected) {
        slots = new int[Integer.highestOneBit(Math.max(16, expected)) * 4];
        numbers = new long[capacityOf(slots.length)];
    }

    public int size() {
        return size;
    }

    public long number(int code) {
        return numbers[code];
    }

    /** Returns the number's code, which is the next free one if the number is new. */
    public int codeOf(long number) {
        long hash = hash(number);
        int slot = slotOf(number, hash);
        if (slots[slot] != 0) {
            return (slots[slot] & CODE_MASK) - 1;
        }
        numbers[size++] = number;
        slots[slot] = tagOf(hash) | size;
        if (size == numbers.length) {
            resize(2 * slots.length);
        }
        return size - 1;
    }

    /** Returns the number's code, or -1 if it has none. */
    public int find(long number) {
        return (slots[slotOf(number, hash(number))] & CODE_MASK) - 1;
    }

    /**
     * Reads the memory that looking up the other's numbers will need. The loop has no branch on what it reads, so the processor
     * fetches many places at once, where each lookup would wait for its own.
     */
    void prefetch(NumberCodes other, int from, int to) {
        prefetch(other.numbers, from, Math.min(to, other.size));
    }

    void prefetch(long[] wanted, int from, int to) {
        int mask = slots.length - 1;
        long sum = 0;
        for (int i = from; i < to; i++) {
            int held = slots[(int) (hash(wanted[i]) >>> Integer.SIZE) & mask];
            sum += numbers[Math.max(0, (held & CODE_MASK) - 1)];
        }
        prefetched = sum;
    }

    void clear() {
        Arrays.fill(slots, 0);
        size = 0;
    }

    /** A small table is kept sparse, since whether a lookup must probe again is as good as random, and that is what it costs. */
    private static int capacityOf(int slotCount) {
        return slotCount <= MOST_SPARSE_SLOTS ? slotCount / 8 : slotCount / 8 * 5;
    }

    private static long hash(long number) {
        long mixed = number * FACTOR;
        return (mixed ^ mixed >>> Integer.SIZE) * FACTOR;
    }

    private static int tagOf(long hash) {
        return (int) hash & ~CODE_MASK;
    }

    private int slotOf(long number, long hash) {
        int mask = slots.length - 1;
        int slot = (int) (hash >>> Integer.SIZE) & mask;
        for (int held = slots[slot]; held != 0; held = slots[slot]) {
            if ((held & ~CODE_MASK) == tagOf(hash) && numbers[(held & CODE_MASK) - 1] == number) {
                break;
            }
            slot = slot + 1 & mask;
        }
        return slot;
    }

    /** Makes room for this many at once, which spares the steps between. */
    void reserve(int count) {
        if (count >= numbers.length) {
            resize(Math.max(2 * slots.length, Integer.highestOneBit(count / 5 * 8) * 2));
        }
    }

    private void resize(int slotCount) {
        slots = new int[slotCount];
        numbers = Arrays.copyOf(numbers, capacityOf(slots.length));
        for (int code = 0; code < size; code++) {
            long hash = hash(numbers[code]);
            slots[slotOf(numbers[code], hash)] = tagOf(hash) | code + 1;
        }
    }
}
