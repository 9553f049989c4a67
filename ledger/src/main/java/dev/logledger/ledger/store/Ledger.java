package dev.logledger.ledger.store;

import dev.logledger.parse.input.Position;
import dev.logledger.parse.input.PrivateFiles;
import dev.logledger.parse.text.LogledgerException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** An open logledger database, and its tables. For one thread. */
public final class Ledger implements AutoCloseable {
    private static final String LOCK_SUFFIX = "-lock";
    /** Checkpoints of 16 MiB are over before the workers run out of room to work ahead. */
    private static final String WRITER_SETTINGS = """
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = NORMAL;
            PRAGMA wal_autocheckpoint = 512;
            PRAGMA journal_size_limit = 33554432;
            PRAGMA cache_size = -16384;
            PRAGMA secure_delete = ON;
            """;

    public final Sql sql;
    public final LogsTable logs;
    public final RejectsTable rejects;
    public final SourcesTable sources;
    public final BlocksTable blocks;
    public final ArchiveTable archive;
    public final ReadingsTable readings;
    public final FilesTable files;
    public final RunsTable runs;
    public final StateTable state;

    private final Path path;

    private Ledger(Path path) {
        this.path = path;
        sql = new Sql(path, "");
        state = new StateTable(sql);
        logs = new LogsTable(sql);
        rejects = new RejectsTable(sql);
        sources = new SourcesTable(sql);
        blocks = new BlocksTable(sql);
        archive = new ArchiveTable(sql);
        readings = new ReadingsTable(sql);
        files = new FilesTable(sql);
        runs = new RunsTable(sql);
    }

    /** Opens a snapshot: loads go on, and are not seen. */
    public static Ledger openForReading(Path path) {
        requireExisting(path);
        return open(path, ledger -> {
            ledger.sql.script("PRAGMA query_only = ON; BEGIN");
            if (Schema.isBlank(ledger.sql, path)) {
                throw missing(path);
            }
        });
    }

    /**
     * Opens the database, creating it if need be. Write to it only within {@link #takeTurn}.
     *
     * @param waiting runs every so often while another writer has the turn; it may throw to give up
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
        return open(path, ledger -> ledger.takeTurn(waiting, ledger::prepareForWriting));
    }

    public static void requireExisting(Path path) {
        if (!Files.isRegularFile(path)) {
            throw missing(path);
        }
    }

    /** The database and the files that serve it. Opening and closing one of them would drop SQLite's locks. */
    public static List<Path> filesOf(Path path) {
        return Stream.of("", "-wal", "-shm", "-journal", LOCK_SUFFIX)
                .map(suffix -> beside(path, suffix))
                .toList();
    }

    /** Work that may fail on a file. */
    public interface Work {
        void run() throws IOException;
    }

    /** Does work as the only writer, and commits it. After a failure, close the ledger. */
    public void takeTurn(Runnable waiting, Work work) {
        try {
            WriteLock lock = WriteLock.acquire(beside(path, LOCK_SUFFIX), waiting);
            try (lock) {
                work.run();
                sql.commit();
            }
        } catch (IOException e) {
            throw LogledgerException.cannot("write to " + path + " or beside it", e);
        }
    }

    /** Commits, and makes the next commit wait until everything so far is on the disk. */
    public void syncNextCommit() {
        sql.commit();
        sql.script("PRAGMA synchronous = FULL");
    }

    /** Removes the blocks from one on, with their rows, rejects and bytes. */
    public void removeFrom(long sourceId, Position position) {
        for (Block block : blocks.from(sourceId, position.offset())) {
            logs.delete(block);
            archive.delete(block);
            readings.deleteReplayed(block);
            blocks.delete(block);
        }
        rejects.delete(sourceId, position.linesBefore() + 1, Long.MAX_VALUE);
    }

    public Path path() {
        return path;
    }

    @Override
    public void close() {
        sql.close();
    }

    private interface Setup {
        void apply(Ledger ledger) throws IOException;
    }

    private static Ledger open(Path path, Setup setup) {
        Ledger ledger = null;
        try {
            refuseForeign(path);
            ledger = new Ledger(path);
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

    /** Looks without locking, recovering or leaving files behind. A file that has our lock beside it may be half made. */
    private static void refuseForeign(Path path) throws IOException {
        if (Files.size(path) > 0 && !Files.exists(beside(path, LOCK_SUFFIX))) {
            boolean hasLog = Files.exists(beside(path, "-wal"));
            try (Sql probe = new Sql(path, hasLog ? "?mode=ro" : "?immutable=1")) {
                Schema.isBlank(probe, path);
            }
        }
    }

    private void prepareForWriting() throws IOException {
        if (Schema.isBlank(sql, path)) {
            PrivateFiles.restrict(path);
            Schema.create(sql);
        }
        sql.script(WRITER_SETTINGS);
        logs.prepareForImages();
    }

    private static Path beside(Path path, String suffix) {
        try {
            return Path.of(path.toRealPath() + suffix);
        } catch (IOException notCreatedYet) {
            return Path.of(path + suffix);
        }
    }

    private static LogledgerException missing(Path path) {
        return new LogledgerException(
                "There is no database " + path + "; load some logs first, or name one with --db.");
    }
}
