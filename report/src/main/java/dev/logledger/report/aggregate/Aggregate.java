package dev.logledger.report.aggregate;

import dev.logledger.ledger.store.query.Event;

/** Counts events. Feeding two aggregates and merging them gives what feeding one would, in any order. */
public interface Aggregate<A extends Aggregate<A>> {
    void add(Event event);

    void merge(A other);
}
