package dev.logledger.ledger.store.query;

import dev.logledger.ledger.columns.Rows;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.account.LogFile;
import dev.logledger.ledger.store.rows.Part;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the selected rows of parts on one connection. It serves one thread at a time. */
public final class PartReader {
    /** Values that batches lack are not bounded in size, so ask for those of no more rows than these at once. */
    public static final int MOST_FETCHED = 8192;

    public final Ledger ledger;

    /** The connection that the question was asked on, which another thread may be using. */
    final Ledger asked;

    /** Gives a test of whether a source records user agents. */
    final Supplier<LongPredicate> agentSources;

    private final Supplier<Map<Long, LogFile>> logFiles;

    /** A scan passes one selection for all its parts. It is compared by identity, since the first call of so large a record's {@code hashCode} takes 25 ms. */
    private @Nullable Selection lastSelection;

    private @Nullable Sieve lastSieve;

    PartReader(Ledger ledger) {
        this(ledger, ledger);
    }

    PartReader(Ledger ledger, Ledger asked) {
        this(ledger, asked, ledger.account.sources::logFiles, ledger::agentSources);
    }

    PartReader(
            Ledger ledger, Ledger asked, Supplier<Map<Long, LogFile>> logFiles, Supplier<LongPredicate> agentSources) {
        this.asked = asked;
        this.ledger = ledger;
        this.logFiles = logFiles;
        this.agentSources = agentSources;
    }

    /** Returns where the rows of each source come from, by its id. */
    public Map<Long, LogFile> logFiles() {
        return logFiles.get();
    }

    /** Passes the selected rows of a part, in one batch or several. */
    void read(Part part, Selection selection, Consumer<Rows> receiver) {
        Sieve sieve = selection == lastSelection && lastSieve != null ? lastSieve : selection.sieve(this);
        lastSelection = selection;
        lastSieve = sieve;
        ledger.rows.scan(part, all -> {
            Rows chosen = sieve.sift(all);
            if (!chosen.isEmpty()) {
                receiver.accept(chosen);
            }
        });
    }
}
