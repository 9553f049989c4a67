package dev.logledger.ledger.identity;

/** A line boundary in an input: the number of lines before it, and its byte offset. */
public record Place(long linesBefore, long offset) {

    static final Place START = new Place(0, 0);
}
