package dev.logledger.ledger.migrate;

import static java.util.Objects.requireNonNull;

import dev.logledger.ledger.store.Format1;
import dev.logledger.ledger.store.Format2;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.RejectsCsv;
import dev.logledger.ledger.store.Schema;
import dev.logledger.ledger.store.Views;
import dev.logledger.ledger.write.WriteListener;
import java.nio.file.Path;
import java.util.Map;

/** Opens a database for writing, in the current format. */
public final class Migrations {
    /** The migrations, by the format that each starts from. */
    private static final Map<Integer, Migration> STEPS = Map.of(
            Format1.VERSION, (ledger, listener) -> new FromFormat1(ledger, listener).migrate(),
            Format2.VERSION, (ledger, listener) -> new FromFormat2(ledger, listener).migrate());

    private Migrations() {}

    /** Opens and upgrades the database. All steps are one transaction, so it is never left between two formats. */
    public static Ledger openCurrent(Path database, WriteListener listener) {
        Ledger ledger = Ledger.openForWriting(database, listener::waitOrStop);
        boolean isCurrent = false;
        try {
            if (ledger.format() < Schema.VERSION) {
                ledger.takeTurn(listener::waitOrStop, () -> migrate(ledger, listener));
            }
            if (!Views.areCurrent(ledger)) {
                ledger.takeTurn(listener::waitOrStop, () -> Views.renew(ledger));
            }
            FromFormat2 lastStep = new FromFormat2(ledger, listener);
            if (lastStep.isRecheckDue()) {
                ledger.takeTurn(listener::waitOrStop, lastStep::recheckIfDue);
            }
            isCurrent = true;
            return ledger;
        } finally {
            if (!isCurrent) {
                ledger.close();
            }
        }
    }

    /** Reads the format again first, since another writer may have upgraded while this one waited for the lock. */
    private static void migrate(Ledger ledger, WriteListener listener) {
        int first = ledger.format();
        for (int format = first; format < Schema.VERSION; format++) {
            requireNonNull(STEPS.get(format)).apply(ledger, listener);
        }
        if (first < Schema.VERSION) {
            ledger.commit();
            RejectsCsv.updateAll(ledger);
            ledger.space.shrink();
            listener.note("Upgraded " + ledger.path() + " from format " + first + " to " + Schema.VERSION
                    + "; earlier releases no longer open it.");
        }
    }
}
