package dev.logledger.ledger.identity;

import dev.logledger.ledger.store.SourceLine;

/**
 * A way to lay an input beside a source, worth comparing line by line.
 *
 * @param offset a line of the input that has n lines before it stands beside the source's that has n + offset
 */
record Alignment(long sourceId, long offset) {

    /** Lays the input's line that has so many before it beside a source's. */
    static Alignment of(long inputLinesBefore, SourceLine stored) {
        return new Alignment(stored.sourceId(), stored.linesBefore() - inputLinesBefore);
    }
}
