package dev.logledger.ledger.columns;

/** Fits the sizes of counters to the memory that Java may use. */
public final class Capacity {
    /** With this much, every counter can have its full size at once. */
    private static final long ENOUGH_BYTES = 768 << 20;

    private Capacity() {}

    public static int upTo(int fullSize) {
        return (int) (fullSize * Math.min(ENOUGH_BYTES, Runtime.getRuntime().maxMemory()) / ENOUGH_BYTES);
    }
}
