package dev.logledger.ledger.store;

import dev.logledger.parse.chunks.OrderedWorkers;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Copies the write-ahead log into the database on a thread of its own during a large load, so that the writer seldom
 * waits for the disk. All its methods are called on the writing thread, between transactions.
 */
public final class Checkpointer {
    /** Other writing is checkpointed by SQLite itself, every 16 MiB. */
    static final String USUAL_SETTINGS = "PRAGMA wal_autocheckpoint = 512; PRAGMA journal_size_limit = 33554432;";

    /** SQLite's own checkpoints are put off until twice {@link #BYTES_PER_RESTART}, and the log keeps its length. */
    private static final String BULK_SETTINGS =
            "PRAGMA wal_autocheckpoint = 8192; PRAGMA journal_size_limit = 268435456;";

    /** A load that writes less is not worth a thread and a connection. */
    private static final long BYTES_BEFORE_START = 32 << 20;

    private static final long BYTES_PER_CHECKPOINT = 8 << 20;

    /** The log starts over only once all of it is copied, so the writer must now and then copy the rest itself. */
    private static final long BYTES_PER_RESTART = 128 << 20;

    private static final String CHECKPOINT = "PRAGMA main.wal_checkpoint(PASSIVE)";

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
            close();
            writer.script(USUAL_SETTINGS);
        }
        written = 0;
        checkpointedAt = 0;
        restartedAt = 0;
    }

    void close() {
        await();
        if (background != null) {
            background.close();
            background = null;
        }
    }

    private void checkpoint() {
        if (!space.isAmple()) {
            stop();
        } else if (written - restartedAt >= BYTES_PER_RESTART) {
            await();
            writer.number(CHECKPOINT);
            restartedAt = written;
            checkpointedAt = written;
        } else if (running.isDone()) {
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

    /** A checkpoint that fails loses nothing, and the writer's next one meets the same fault and reports it. */
    private void await() {
        running.exceptionally(failure -> null).join();
    }
}
