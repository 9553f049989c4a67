package dev.logledger.ledger.write;

import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.RowIds;
import java.util.concurrent.atomic.AtomicLong;

/** Allocates row and source ids, never reusing one. */
final class Ids {
    private static final String LAST_ROW_ID = "last_row_id";
    private static final String LAST_SOURCE_ID = "last_source_id";

    private final Ledger ledger;
    private final AtomicLong lastRowId = new AtomicLong();
    private long lastSourceId;

    Ids(Ledger ledger) {
        this.ledger = ledger;
    }

    /** Reloads the counters. Call this when a turn starts, as other writers may have taken ids. */
    void refresh() {
        lastRowId.set(Math.max(
                ledger.state.number(LAST_ROW_ID), Math.max(ledger.logs.highestId(), ledger.blocks.newestRowId())));
        lastSourceId = Math.max(ledger.state.number(LAST_SOURCE_ID), ledger.sources.highestId());
    }

    /**
     * Stores the counters. This is needed only when the tables will no longer show the highest ids, which saves most
     * commits a page write.
     */
    void save() {
        ledger.state.set(LAST_ROW_ID, lastRowId.get());
        ledger.state.set(LAST_SOURCE_ID, lastSourceId);
    }

    long newSourceId() {
        return ++lastSourceId;
    }

    RowIds reserve(int count) {
        return RowIds.of(lastRowId.getAndAdd(count) + 1, count);
    }
}
