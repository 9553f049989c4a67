package dev.logledger.ledger.store;

import dev.logledger.parse.text.LogledgerException;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;

/** The room that a database takes, and the giving back of it. */
public final class DiskSpace {

    /** Each page that is moved goes through the write-ahead log, which must stay small on a disk that is nearly full. */
    private static final int FEWEST_PAGES_PER_STEP = 4;

    private static final int MOST_PAGES_PER_STEP = 512;

    private static final long TIGHT_BYTES = 128 << 20;
    private static final long RESERVE_BYTES = 2 << 20;

    private final Sql sql;
    private final Path database;

    DiskSpace(Sql sql, Path database) {
        this.sql = sql;
        this.database = database;
    }

    public long databaseBytes() {
        return sql.number("PRAGMA main.page_count") * pageBytes();
    }

    /** Whether so little is left that the write-ahead log must be kept short. */
    public boolean isTight() {
        return freeBytes() < TIGHT_BYTES;
    }

    /**
     * Refuses a write after which the log could not be moved into the database, or {@code prune} could not run. Call it between
     * transactions.
     */
    public void requireRoomFor(long bytes) {
        emptyLog(Duration.ZERO);
        if (freeBytes() < 2 * bytes + RESERVE_BYTES) {
            throw new LogledgerException(
                    "Cannot use the database " + database
                            + ": the disk is full; prune it or free some space, and run again, which resumes where this stopped.");
        }
    }

    /** Some file systems do not say. */
    private long freeBytes() {
        File file = database.toFile();
        return file.getTotalSpace() == 0
                ? Long.MAX_VALUE
                : "root".equals(System.getProperty("user.name")) ? file.getFreeSpace() : file.getUsableSpace();
    }

    /** Commits, and cuts the free pages off the file. */
    public void shrink() {
        sql.commit();
        long free = sql.number("PRAGMA main.freelist_count");
        while (free > 0) {
            emptyLog(Duration.ZERO);
            long pages = Math.max(FEWEST_PAGES_PER_STEP, Math.min(MOST_PAGES_PER_STEP, freeBytes() / 4 / pageBytes()));
            sql.script("PRAGMA main.incremental_vacuum(" + pages + ")");
            free -= pages;
        }
        emptyLog(Duration.ZERO);
    }

    /** Moves all commits into the database. False if a reader kept old pages, and so removed text, from being overwritten. */
    public boolean emptyLog(Duration patience) {
        sql.script("PRAGMA busy_timeout = " + patience.toMillis());
        boolean emptied = sql.number("PRAGMA main.wal_checkpoint(TRUNCATE)") == 0;
        sql.script("PRAGMA busy_timeout = " + Sql.BUSY_PATIENCE.toMillis());
        return emptied;
    }

    private long pageBytes() {
        return sql.number("PRAGMA main.page_size");
    }
}
