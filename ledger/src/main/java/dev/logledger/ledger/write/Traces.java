package dev.logledger.ledger.write;

import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.RejectsCsv;
import java.time.Duration;

/** Removes what is left on the disk of text that has been deleted from the tables. */
public final class Traces {
    private static final Duration READER_PATIENCE = Duration.ofSeconds(5);

    private Traces() {}

    /** Reports an error if a reader keeps the old text on the disk. Call this outside a turn. */
    public static void remove(Ledger ledger, WriteListener listener) {
        ledger.takeTurn(listener::waitOrStop, () -> {
            RejectsCsv.rebuildAll(ledger);
            if (!ledger.space.removeTraces(READER_PATIENCE)) {
                listener.error("Not finished: another program is reading " + ledger.path()
                        + ", which keeps the removed text on the disk. Close it, and run this command again.");
            }
        });
    }
}
