package dev.logledger.ledger.store.query;

/** A span of epoch seconds, without its end. */
public record Span(long start, long end) {
    public boolean contains(long second) {
        return second >= start && second < end;
    }
}
