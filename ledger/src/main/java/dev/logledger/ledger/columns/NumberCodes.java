package dev.logledger.ledger.columns;

import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/** Gives each distinct number a code, from 0 up. */
public final class NumberCodes {
    /** The factor is random, so that nobody can log numbers that all fall into one slot. */
    private static final long FACTOR = ThreadLocalRandom.current().nextLong() | 1;

    private long[] numbers = new long[8];

    /** Each slot holds a code plus one, or 0. */
    private int[] slots = new int[16];

    private int size;

    public int size() {
        return size;
    }

    public long number(int code) {
        return numbers[code];
    }

    /** Returns the number's code, which is the next free one if the number is new. */
    public int codeOf(long number) {
        int slot = slotOf(number);
        if (slots[slot] != 0) {
            return slots[slot] - 1;
        }
        numbers[size++] = number;
        slots[slot] = size;
        if (size == numbers.length) {
            grow();
        }
        return size - 1;
    }

    private int slotOf(long number) {
        long mixed = number * FACTOR;
        int slot = (int) ((mixed ^ mixed >>> Integer.SIZE) * FACTOR >>> Integer.SIZE) & slots.length - 1;
        while (slots[slot] != 0 && numbers[slots[slot] - 1] != number) {
            slot = slot + 1 & slots.length - 1;
        }
        return slot;
    }

    private void grow() {
        numbers = Arrays.copyOf(numbers, 2 * size);
        slots = new int[4 * size];
        for (int code = 0; code < size; code++) {
            slots[slotOf(numbers[code])] = code + 1;
        }
    }
}
