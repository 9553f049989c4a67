package dev.logledger.ledger.store.query;

import dev.logledger.ledger.columns.Batch;
import dev.logledger.ledger.columns.Rows;
import dev.logledger.parse.row.Column;

/** A span of epoch seconds, without its end. */
public record Span(long start, long end) {
    public boolean contains(long second) {
        return second >= start && second < end;
    }

    public Rows sift(Rows rows) {
        return rows.between(Column.TIMESTAMP, Math.max(start, Batch.ABSENT + 1), end - 1);
    }
}
