package dev.logledger.ledger.store.query;

import dev.logledger.ledger.columns.Rows;

/** Lets through the rows that meet a condition. */
public interface Sieve {
    Rows sift(Rows rows);
}
