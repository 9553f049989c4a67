package dev.logledger.ledger.migrate;

import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.write.WriteListener;

/** Turns one format into the next, within a transaction that it does not commit. */
interface Migration {
    void apply(Ledger ledger, WriteListener listener);
}
