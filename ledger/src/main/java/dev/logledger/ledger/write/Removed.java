package dev.logledger.ledger.write;

/**
 * What pruning has removed.
 *
 * @param rejects the number of rejected lines
 */
public record Removed(long rows, long rejects, long rawBytes) {
    public static final Removed NOTHING = new Removed(0, 0, 0);

    public Removed plus(Removed other) {
        return new Removed(rows + other.rows, rejects + other.rejects, rawBytes + other.rawBytes);
    }
}
