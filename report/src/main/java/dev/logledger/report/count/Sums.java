package dev.logledger.report.count;

/** A few running sums, each named by a constant of an enum. They stop at the largest long rather than overflow. */
public final class Sums<E extends Enum<E>> {
    static final int MOST = 4;

    private final long[] sums;

    public Sums() {
        this(new long[MOST]);
    }

    Sums(long[] sums) {
        this.sums = sums;
    }

    public void add(E name, long amount) {
        add(name.ordinal(), amount);
    }

    public void merge(Sums<E> other) {
        for (int i = 0; i < MOST; i++) {
            add(i, other.sums[i]);
        }
    }

    public long get(E name) {
        return sums[name.ordinal()];
    }

    private void add(int index, long amount) {
        sums[index] += Math.min(amount, Long.MAX_VALUE - sums[index]);
    }

    long get(int index) {
        return sums[index];
    }

    boolean isEmpty() {
        return (sums[0] | sums[1] | sums[2] | sums[3]) == 0;
    }
}
