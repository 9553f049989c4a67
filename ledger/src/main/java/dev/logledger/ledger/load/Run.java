package dev.logledger.ledger.load;

import static java.util.Objects.requireNonNull;

import dev.logledger.ledger.identity.Descent;
import dev.logledger.ledger.identity.Identifier;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.account.RunsTable;
import dev.logledger.ledger.store.key.DigestKey;
import dev.logledger.ledger.write.LedgerWriter;
import dev.logledger.ledger.write.Transactions;
import dev.logledger.parse.bytes.BufferPool;
import dev.logledger.parse.chunks.Chunking;
import dev.logledger.parse.chunks.OrderedWorkers;
import dev.logledger.parse.files.Scratch;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.redaction.Redaction;
import dev.logledger.parse.text.Notices;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What one command shares between its inputs: the database, the workers and the counts. */
final class Run implements Notices, AutoCloseable {
    final Ledger ledger;
    final LoadListener listener;
    final Chunking chunking;
    final RunAccount account = new RunAccount();
    final Transactions transactions;
    final LedgerWriter writer;
    final OrderedWorkers workers = new OrderedWorkers();
    final BufferPool chunkBuffers = new BufferPool();

    /** This and {@code descent} cache lookups that are valid for one turn only, so each turn recreates them. */
    private @Nullable Identifier identifier;

    private @Nullable Descent descent;
    private long errors;
    private long bytesBefore;
    private Instant nextHeartbeat = Instant.now().plus(RunsTable.BETWEEN_HEARTBEATS);
    private long totalBytes;

    Run(String command, Ledger ledger, Transactions.Policy policy, Chunking chunking, LoadListener listener) {
        this.ledger = ledger;
        this.chunking = chunking;
        this.listener = listener;
        transactions = new Transactions(ledger, command, policy, account.total(), listener);
        writer = transactions.writer();
    }

    void turn(Ledger.Work work) {
        transactions.turn(afresh(work));
    }

    /** Call this between turns, while waiting for more lines. */
    void catchUp() {
        if (Instant.now().isAfter(nextHeartbeat)) {
            nextHeartbeat = Instant.now().plus(RunsTable.BETWEEN_HEARTBEATS);
            turn(ledger.account.runs::noteWaiting);
        } else if (transactions.needsTurn()) {
            turn(() -> {});
        }
    }

    void lastTurn(Ledger.Work work) {
        transactions.lastTurn(afresh(work));
    }

    /** Places the next input on the progress bar. {@code total} is -1 for a pipe. */
    void expectBytes(long before, long total) {
        bytesBefore = before;
        totalBytes = total;
    }

    void reportProgress(long bytesOfInput) {
        listener.progress(bytesBefore + bytesOfInput, totalBytes);
    }

    /** Stores what the user asked for, if anything, and tells the listener what now holds. Call this within a turn. */
    void applyRedaction(ReadOptions asked) {
        Redaction before = ledger.privacy.redaction();
        Redaction given = asked.redaction();
        // This refuses options that do not go with the redaction, before it is stored.
        asked.withRedaction(given == null ? before : given.isActive() ? before.plus(given) : given);
        if (given != null) {
            writer.privacy.changeRedaction(given);
        }
        if (ledger.privacy.redaction().isActive()) {
            listener.redacting(ledger.privacy.redaction());
        }
    }

    /** Whether the lines that are read may hold text that must not be stored. */
    boolean removesText() {
        return ledger.privacy.redaction().isActive() || !ledger.privacy.erased().isEmpty();
    }

    /** Temporary files go beside the database, whose disk has room for the text. */
    Scratch scratch() {
        return new Scratch(ledger.path(), removesText());
    }

    @Override
    public void note(String sentence) {
        listener.note(sentence);
    }

    @Override
    public void error(String sentence) {
        errors++;
        listener.error(sentence);
    }

    /** How many errors have been reported through {@link #error}. */
    long errors() {
        return errors;
    }

    DigestKey key() {
        return ledger.privacy.key.require();
    }

    Identifier identifier() {
        return requireNonNull(identifier);
    }

    Descent descent() {
        return requireNonNull(descent);
    }

    @Override
    public void close() {
        workers.close();
    }

    private Ledger.Work afresh(Ledger.Work work) {
        return () -> {
            identifier = new Identifier(ledger, key());
            descent = new Descent(ledger, identifier);
            work.run();
        };
    }
}
