package dev.logledger.ledger.identity;

/** A line boundary in an input: the number of lines before it, and its byte offset. */
public record Place(long linesBefore, long offset) {}
