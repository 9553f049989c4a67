package dev.logledger.ledger.columns;

/** The least and the greatest of a column's numbers, where an absent one counts as the least of all. */
record Bounds(long least, long greatest) {
    static final Bounds ANY = new Bounds(Long.MIN_VALUE, Long.MAX_VALUE);
}
