package dev.logledger.ledger.store.sqlite;

import dev.logledger.parse.chunks.OrderedWorkers;
import dev.logledger.parse.text.LogledgerException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * Copies the write-ahead log into the database on a thread of its own during a large load, so that the writer seldom
 * waits for the disk. All its methods are called on the writing thread, between transactions.
 */
public final class Checkpointer {
    /** Other writing is checkpointed by SQLite itself, every 16 MiB. */
    static final String USUAL_SETTINGS = "PRAGMA wal_autocheckpoint = 512; PRAGMA journal_size_limit = 33554432;";

    /** SQLite's own checkpoints stay as a backstop at 256 MiB, and the log is not truncated when it starts over. */
    private static final String BULK_SETTINGS =
            "PRAGMA wal_autocheckpoint = 8192; PRAGMA journal_size_limit = 268435456;";

    /** A load that writes less is not worth a thread and a connection. */
    private static final long BYTES_BEFORE_START = 32 << 20;

    private static final long BYTES_PER_CHECKPOINT = 8 << 20;

    /** The log starts over only once all of it is copied, so the writer must now and then copy the rest itself. */
    private static final long BYTES_PER_RESTART = 128 << 20;

    private static final String CHECKPOINT = "PRAGMA main.wal_checkpoint(PASSIVE)";

    /** Before March 2026 (3.51.3), SQLite could lose a commit that raced a checkpoint. An application that embeds us may supply an older sqlite-jdbc. */
    private static final String IS_RACE_MENDED = "SELECT sqlite_source_id() >= '2026-03'";

    private final Sql writer;
    private final Path database;
    private final DiskSpace space;
    private @Nullable Sql background;
    private CompletableFuture<Void> running = CompletableFuture.completedFuture(null);
    private long written;
    private long checkpointedAt;
    private long restartedAt;

    Checkpointer(Sql writer, Path database, DiskSpace space) {
        this.writer = writer;
        this.database = database;
        this.space = space;
    }

    /** Takes note that about this many bytes are to be written, and starts a checkpoint if one is due. */
    public void beforeWriting(long bytes) {
        if (written >= BYTES_BEFORE_START && written - checkpointedAt >= BYTES_PER_CHECKPOINT) {
            checkpoint();
        }
        written += bytes;
    }

    /** Leaves checkpoints to SQLite again, until another large load begins. */
    public void stop() {
        if (background != null) {
            await();
            close();
            writer.script(USUAL_SETTINGS);
        }
        written = 0;
        checkpointedAt = 0;
        restartedAt = 0;
    }

    /** A failure is ignored here, since a load that has not called {@link #stop} is failing already. */
    void close() {
        running.exceptionally(failure -> null).join();
        if (background != null) {
            background.close();
            background = null;
        }
    }

    private void checkpoint() {
        if (!space.isAmple() || writer.number(IS_RACE_MENDED) == 0) {
            stop();
        } else if (written - restartedAt >= BYTES_PER_RESTART) {
            await();
            writer.number(CHECKPOINT);
            restartedAt = written;
            checkpointedAt = written;
        } else if (running.isDone()) {
            await();
            Sql connection = background != null ? background : start();
            running = CompletableFuture.runAsync(
                    () -> connection.number(CHECKPOINT),
                    task -> OrderedWorkers.DAEMONS.newThread(task).start());
            checkpointedAt = written;
        }
    }

    private Sql start() {
        Sql connection = new Sql(database, "");
        background = connection;
        connection.script("PRAGMA synchronous = NORMAL");
        writer.script(BULK_SETTINGS);
        return connection;
    }

    /** A failed checkpoint fails the load, since a later sync may succeed although the disk has dropped pages. */
    private void await() {
        try {
            running.join();
        } catch (CompletionException e) {
            throw LogledgerException.cannot("write to " + database, OrderedWorkers.unwrap(e));
        }
    }
}
