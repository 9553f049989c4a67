package dev.logledger.ledger.write;

/** Thrown on a stop request when there is nothing to commit: while waiting for the lock, upgrading or replaying. */
public final class StoppedException extends RuntimeException {
    private static final long serialVersionUID = 1;
}
