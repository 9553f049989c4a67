package dev.logledger.ledger.write;

import dev.logledger.parse.text.Notices;

/** Hears how writing to a database goes, on the thread that does it, and can end it. */
public interface WriteListener extends Notices {
    /** What was written so far would now survive a crash. */
    default void committed() {}

    /** Another writer has the database. Repeats until it is this one's turn. */
    default void waiting() {}

    /** The database is being brought to the current format. Nothing of that is committed before its end. */
    default void upgrading(long doneBytes, long totalBytes) {}

    /** Asked often, from any thread. A load commits what it has read, and returns. */
    default boolean stopRequested() {
        return false;
    }

    /** What to run while waiting for the database. */
    default void waitOrStop() {
        if (stopRequested()) {
            throw new StoppedException();
        }
        waiting();
    }
}
