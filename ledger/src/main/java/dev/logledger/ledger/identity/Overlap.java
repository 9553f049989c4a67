package dev.logledger.ledger.identity;

import dev.logledger.ledger.store.Source;
import dev.logledger.ledger.store.SourceLine;

/**
 * Lines of an input that another source has already.
 *
 * @param storedAfter how many lines of {@code holder} come before them
 */
public record Overlap(Place start, Place end, Source holder, long storedAfter) {

    public long lines() {
        return end.linesBefore() - start.linesBefore();
    }

    /** Returns where the holder stores input line {@code inputLinesBefore + 1}. */
    public SourceLine storedAs(long inputLinesBefore) {
        return new SourceLine(holder.id(), storedAfter + inputLinesBefore - start.linesBefore());
    }

    Overlap from(Place later) {
        return new Overlap(later, end, holder, storedAs(later.linesBefore()).linesBefore());
    }
}
