package dev.logledger.ledger.write;

/** The work was asked to stop where it has nothing to commit: while it waited for its turn, or during an upgrade. */
public final class StoppedException extends RuntimeException {
    private static final long serialVersionUID = 1;
}
