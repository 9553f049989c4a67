package dev.logledger.ledger.identity;

/** A place between two lines of an input. */
public record Place(long linesBefore, long offset) {}
