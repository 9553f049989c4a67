package dev.logledger.ledger.store;

import dev.logledger.ledger.store.account.Account;
import dev.logledger.ledger.store.account.LineTotals;
import dev.logledger.ledger.store.account.StoredOptions;
import dev.logledger.ledger.store.inputs.Inputs;
import dev.logledger.ledger.store.privacy.PrivacyTables;
import dev.logledger.ledger.store.rows.AgentSources;
import dev.logledger.ledger.store.rows.PackedRows;
import dev.logledger.ledger.store.rows.PackedValues;
import dev.logledger.ledger.store.rows.RowMover;
import dev.logledger.ledger.store.rows.RowReader;
import dev.logledger.ledger.store.rows.RowWriter;
import dev.logledger.ledger.store.rows.SegmentsTable;
import dev.logledger.ledger.store.rows.StoredRows;
import dev.logledger.ledger.store.rows.Summaries;
import dev.logledger.ledger.store.schema.DatabaseFormat;
import dev.logledger.ledger.store.schema.Schema;
import dev.logledger.ledger.store.sqlite.DatabaseFile;
import dev.logledger.ledger.store.sqlite.SideFiles;
import dev.logledger.ledger.store.sqlite.Sql;
import dev.logledger.parse.files.OpenBundles;
import dev.logledger.parse.files.PrivateFiles;
import dev.logledger.parse.text.LogledgerException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** An open logledger database, with its parts. Not thread-safe. */
public final class Ledger implements AutoCloseable {

    public final DatabaseFile file;
    public final Schema schema;
    public final Account account;
    public final Inputs inputs;
    public final PrivacyTables privacy;
    public final RowReader rows;
    public final Summaries summaries;

    final Sql sql;

    private final RowWriter rowWriter;

    /** For the bytes that the archive lacks, where their file is in a bundle. */
    public final OpenBundles openBundles = new OpenBundles();

    private final Path path;
    private boolean writes;
    private boolean isBlank;
    private @Nullable SnapshotConnections connections;

    /** The database's modification time when it was opened without locks; null if locks are used. */
    private @Nullable Long unlockedAt;

    private Ledger(Path path, String parameters) {
        this.path = path;
        sql = new Sql(path, parameters);
        StoredOptions options = new StoredOptions();
        file = new DatabaseFile(sql, path);
        schema = new Schema(sql);
        SegmentsTable segments = new SegmentsTable(sql);
        PackedRows packed = new PackedRows(sql, segments);
        account = new Account(sql, options, packed::rebuild);
        inputs = new Inputs(sql, options);
        privacy = new PrivacyTables(sql, account.state, file.sideFiles);
        PackedValues packedValues = new PackedValues(packed, account);
        rows = new StoredRows(sql, schema, segments, packed, packedValues);
        rowWriter = new RowWriter(sql, segments, packed, new RowMover(sql, account, segments, packed, packedValues));
        summaries = new Summaries(sql, schema, account, rowWriter, segments, packed);
    }

    /**
     * Opens a snapshot, which neither blocks nor sees concurrent loads. Needs no write permission, and reads an older
     * format without upgrading it.
     */
    public static Ledger openForReading(Path path) {
        requireExisting(path);
        SideFiles sideFiles = new SideFiles(path);
        boolean locks = sideFiles.allowsLockedReading();
        long modified = path.toFile().lastModified();
        // SQLite deletes the WAL when the last writable connection closes. That suits a copied database, but one that
        // is being loaded into must keep its WAL for read-only users.
        String parameters = !locks ? Sql.WITHOUT_LOCKS : Files.exists(sideFiles.lock()) ? Sql.READ_ONLY : "";
        return open(path, parameters, ledger -> {
            ledger.unlockedAt = locks ? null : modified;
            ledger.connections = new SnapshotConnections(new Sql(path, parameters), () -> openAgain(path, parameters));
            ledger.beginSnapshot();
            sideFiles.followDatabase();
        });
    }

    /**
     * Opens the database, creating it if need be. Write to it only within {@link #takeTurn}, and only in the current
     * {@link #format}.
     *
     * @param waiting runs periodically while another writer holds the lock; it may throw to give up
     */
    public static Ledger openForWriting(Path path, Runnable waiting) {
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            throw new LogledgerException("Cannot use the database " + path + ": it is not a file; name one with --db.");
        }
        try {
            if (!Files.exists(path)) {
                PrivateFiles.open(path).close();
            }
        } catch (IOException e) {
            throw LogledgerException.cannot("create the database " + path, e);
        }
        return open(path, "", ledger -> ledger.takeTurn(waiting, ledger::prepareForWriting));
    }

    /** Returns a ledger without a file or tables, which gives the names of columns to questions about rows that are not stored. */
    public static Ledger blank() {
        Ledger blank = new Ledger(Path.of("blank"), "?mode=memory");
        blank.isBlank = true;
        return blank;
    }

    /** Whether this ledger comes from {@link #blank}, and so cannot be scanned. */
    public boolean isBlank() {
        return isBlank;
    }

    public static void requireExisting(Path path) {
        if (!Files.isRegularFile(path)) {
            throw missing(path);
        }
    }

    /** Returns the database and its side files. Do not open them: closing one would drop SQLite's POSIX locks. */
    public static List<Path> filesOf(Path path) {
        return new SideFiles(path).all();
    }

    /** An action that may throw {@link IOException}. */
    public interface Work {
        void run() throws IOException;
    }

    /** Runs the work under the write lock, and commits it. After a failure, close the ledger. */
    public void takeTurn(Runnable waiting, Work work) {
        try {
            file.withWriteLock(waiting, () -> {
                inputs.pathSettings.refresh();
                work.run();
                sql.commit();
            });
        } catch (IOException e) {
            throw LogledgerException.cannot("write to " + path + " or beside it", e);
        }
    }

    /** Returns further connections that see just this snapshot, for other threads. There are none if a writer was quicker. */
    public List<Ledger> moreConnections(int count) {
        return connections == null ? List.of() : connections.take(count);
    }

    /** Makes a reader's running and later questions fail. Any thread may call it. */
    public void cancel() {
        sql.cancel();
        if (connections != null) {
            connections.cancel();
        }
    }

    /** Throws after {@link #cancel}. Call it often during work that runs no SQL for long. */
    public void requireNotCancelled() {
        if (sql.isCancelled()) {
            throw new LogledgerException("The question was cancelled.");
        }
    }

    /** Starts a transaction unless one is open, so that no other program changes what is read from now on. */
    public void beginWriting() {
        sql.begin();
    }

    /** Returns a test of whether a source records user agents, for use on this connection's thread. */
    public LongPredicate agentSources() {
        return new AgentSources(sql);
    }

    /** A number that changes whenever another connection has committed. */
    public long dataVersion() {
        return sql.dataVersion();
    }

    public void commit() {
        sql.commit();
    }

    /** Sets the work without which no transaction is whole. */
    public void beforeEachCommit(Runnable work) {
        sql.beforeEachCommit(work);
    }

    public boolean hasUncommittedChanges() {
        return sql.inTransaction();
    }

    /** Commits, and makes the next commit fsync everything written so far. */
    public void syncNextCommit() {
        sql.commit();
        sql.script("PRAGMA synchronous = FULL");
    }

    public DatabaseFormat format() {
        return schema.format();
    }

    /** Only the package {@code write} may call this. */
    public RowWriter rowWriter() {
        return rowWriter;
    }

    /** @param loads how many of the last loads to list */
    public LineTotals lineTotals(int loads) {
        return account.lineTotals(rows.lineCount(), loads);
    }

    public Path path() {
        return path;
    }

    /** Rolls back whatever is not committed. */
    @Override
    public void close() {
        openBundles.close();
        if (writes) {
            file.closeAfterWriting();
            return;
        }
        if (connections != null) {
            connections.close();
        }
        sql.close();
        if (unlockedAt != null && unlockedAt != path.toFile().lastModified()) {
            throw new LogledgerException(
                    "A load changed " + path + " while it was being read, so the result may be wrong; run again.");
        }
    }

    private interface Setup {
        void apply(Ledger ledger) throws IOException;
    }

    private static Ledger open(Path path, String parameters, Setup setup) {
        Ledger ledger = null;
        try {
            refuseForeign(path);
            ledger = new Ledger(path, parameters);
            setup.apply(ledger);
            Ledger ready = ledger;
            ledger = null;
            return ready;
        } catch (IOException e) {
            throw LogledgerException.cannot("use the database " + path, e);
        } finally {
            if (ledger != null) {
                ledger.close();
            }
        }
    }

    /**
     * Throws if the file is not a logledger database, probing without locking, recovery or new side files. A file with
     * our lock file beside it is not probed, since it may be half created.
     */
    private static void refuseForeign(Path path) throws IOException {
        SideFiles sideFiles = new SideFiles(path);
        if (Files.size(path) > 0 && !Files.exists(sideFiles.lock())) {
            try (Sql probe = new Sql(path, sideFiles.hasPendingLog() ? Sql.READ_ONLY : Sql.WITHOUT_LOCKS)) {
                new Schema(probe).isBlank(path);
            }
        }
    }

    private static Ledger openAgain(Path path, String parameters) {
        return open(path, parameters, Ledger::beginSnapshot);
    }

    private void beginSnapshot() throws IOException {
        sql.script("BEGIN");
        if (schema.isBlank(path)) {
            throw missing(path);
        }
        schema.presentAsCurrent();
        sql.script("PRAGMA query_only = ON");
    }

    private void prepareForWriting() throws IOException {
        file.sideFiles.removeForeignLog();
        if (schema.isBlank(path)) {
            PrivateFiles.restrict(path);
            schema.create();
        }
        file.prepareForWriting();
        schema.restoreLabelAndIndexes();
        writes = true;
    }

    private static LogledgerException missing(Path path) {
        return new LogledgerException(
                "There is no database " + path + "; load some logs first, or name one with --db.");
    }
}
