package dev.logledger.ledger.store.sqlite;

import static java.util.Objects.requireNonNull;

import dev.logledger.parse.text.LogledgerException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;

/** The database as a file: its size, its write-ahead log, its lock and the files beside it. */
public final class DatabaseFile {
    private static final String WRITER_SETTINGS = """
            PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -12288; PRAGMA secure_delete = ON;
            """;

    public final DiskSpace space;
    public final Checkpointer checkpointer;
    public final SideFiles sideFiles;

    private final Sql sql;
    private final Path path;
    private @Nullable WriteLock lock;

    public DatabaseFile(Sql sql, Path path) {
        this.sql = sql;
        this.path = path;
        sideFiles = new SideFiles(path);
        space = new DiskSpace(sql, path, () -> DiskSpace.freeBytesAt(path));
        checkpointer = new Checkpointer(sql, path, space);
    }

    public void prepareForWriting() {
        sql.script(WRITER_SETTINGS + Checkpointer.USUAL_SETTINGS);
    }

    /** @param waiting runs periodically while another writer holds the lock; it may throw to give up */
    public void withWriteLock(Runnable waiting, IORunnable work) throws IOException {
        try (WriteLock held = WriteLock.acquire(sideFiles.lock(), waiting)) {
            lock = held;
            work.run();
            sideFiles.followDatabase();
        } finally {
            lock = null;
        }
    }

    /** Writes a line to the lock file, for the loaders of other databases in its folder. Call this while holding the lock. */
    public void leaveNote(String line) throws IOException {
        requireNonNull(lock).leaveNote(line);
    }

    /** Runs a user's SQL. The connection must be a snapshot, which cannot be written. */
    public void query(String statement, UserQuery.Receiver receiver) throws IOException {
        UserQuery.run(sql, statement, receiver);
    }

    /**
     * Returns what SQLite's own check finds wrong with the file.
     *
     * @param comparesIndexes whether to look up each row in each index too, which is slow for an index on {@code logs}
     */
    public List<String> damage(boolean comparesIndexes) {
        List<String> findings = new ArrayList<>();
        try {
            sql.forEach(
                    comparesIndexes ? "PRAGMA main.integrity_check" : "PRAGMA main.quick_check",
                    row -> row.getString(1)
                            .lines()
                            .filter(line -> !line.equals("ok") && !line.startsWith("*** in database"))
                            .forEach(findings::add));
        } catch (LogledgerException e) {
            if (!Sql.isDamage(e)) {
                throw e;
            }
            findings.add("a page cannot be read");
        }
        return findings;
    }

    /**
     * Closes a writer's connection without deleting the WAL and its index, which a read-only user cannot create. SQLite
     * deletes both when the last connection closes, unless that connection is read-only, so a read-only one is closed last.
     */
    public void closeAfterWriting() {
        checkpointer.close();
        try (Sql keeper = new Sql(path, Sql.READ_ONLY);
                sql) {
            sql.rollback();
            space.emptyLog(Duration.ZERO);
            keeper.number("PRAGMA main.user_version");
        } catch (LogledgerException leftToTheNextRun) {
            sql.close();
        }
        space.close();
    }
}
