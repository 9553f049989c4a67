package dev.logledger.ledger.load;

import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.RejectsCsv;
import dev.logledger.ledger.store.Settings;
import dev.logledger.ledger.store.Source;
import dev.logledger.parse.ParserPool;
import dev.logledger.parse.input.BufferPool;
import dev.logledger.parse.input.Chunk;
import dev.logledger.parse.input.Chunking;
import dev.logledger.parse.input.Input;
import dev.logledger.parse.input.OrderedWorkers;
import dev.logledger.parse.input.Position;
import dev.logledger.parse.record.Reject;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one run shares between its inputs: the workers, the figures, and the open transaction. A transaction holds only
 * whole batches, and always the run's counts and the id counters that go with them.
 */
final class Run implements AutoCloseable {
    private static final String LAST_ROW_ID = "last_row_id";
    private static final String LAST_SOURCE_ID = "last_source_id";
    /** Small files share a transaction up to this many lines, each file counting for a hundred more. */
    private static final int LINES_PER_TRANSACTION = 30_000;

    final Ledger ledger;
    final LoadListener listener;
    final Chunking chunking;
    final RunAccount account = new RunAccount();
    final OrderedWorkers workers = new OrderedWorkers();
    final BufferPool chunkBuffers = new BufferPool();

    private final BufferPool images = new BufferPool();
    private final BufferPool scratch = new BufferPool();
    private final ParserPool parsers = new ParserPool();
    /** Null in an atomic run, which keeps every rejects file that it finds in step. */
    private final @Nullable RejectsCsv csv;

    private final String command;
    private final AtomicLong lastRowId = new AtomicLong();
    private long lastSourceId;
    private long id;
    private int uncommittedLines;

    /** Thrown where the run is asked to stop while it waits for its turn. */
    static final class StoppedWaiting extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    Run(String command, Ledger ledger, @Nullable RejectsCsv csv, Chunking chunking, LoadListener listener) {
        this.command = command;
        this.ledger = ledger;
        this.csv = csv;
        this.chunking = chunking;
        this.listener = listener;
    }

    /** A run whose turn is one transaction. SQLite takes no image inside one, so its rows are inserted plainly. */
    static Run atomic(String command, Ledger ledger, Chunking chunking, LoadListener listener) {
        return new Run(command, ledger, null, chunking, listener);
    }

    static Runnable waiting(LoadListener listener) {
        return () -> {
            if (listener.stopRequested()) {
                throw new StoppedWaiting();
            }
            listener.waiting();
        };
    }

    /** Does work as the only writer. When it returns, the work is committed and the CSV is in step. */
    void turn(Ledger.Work work) {
        turn(work, false);
    }

    /** A turn that also ends the run, and leaves everything on the disk. */
    void lastTurn(Ledger.Work work) {
        turn(work, true);
    }

    long newSourceId() {
        return ++lastSourceId;
    }

    /** Returns the first of so many ids. */
    long reserveIds(int count) {
        return lastRowId.getAndAdd(count) + 1;
    }

    /** The request's settings over the source's, which has them from now on. */
    Settings adoptSettings(LoadRequest request, Source source, Input input) {
        Settings before = source.settings();
        Settings settings = request.over(before);
        if (!settings.equals(before)) {
            ledger.sql.begin();
            ledger.sources.setSettings(source.id(), settings);
        }
        if (!settings.options().equals(before.options())) {
            listener.note(
                    input
                            + " was read with other options before. These apply to new lines; replay --all applies them to the stored ones.");
        }
        if (before.archives() && !settings.archives()) {
            listener.note("The bytes of " + input
                    + " that are in the archive stay there; --replace with other options loads it again without them.");
        }
        return settings;
    }

    /** Removes a source, and all that came from it. */
    void erase(Source source) {
        account.shareOf(source).takeBack(true);
        ledger.removeFrom(source.id(), Position.START);
        ledger.files.holding(source.id()).forEach(ledger.files::vacate);
        ledger.sources.delete(source.id());
    }

    /** The job may run on any thread. */
    Supplier<Batch> prepare(Chunk chunk, long firstId, Batch.Plan plan, Instant modifiedAt) {
        return plan.reading()
                .options()
                .schedule(() ->
                        new Batch(chunk, firstId, plan, modifiedAt, csv == null ? null : images, scratch, parsers));
    }

    /** Writes a batch as a whole: first whatever makes room for it, then its rows and rejects, then its checkpoint. */
    void write(Batch batch, Batch.Plan plan, Runnable makeRoom, Runnable checkpoint) {
        if (batch.image != null || (csv != null && uncommittedLines > LINES_PER_TRANSACTION)) {
            commit();
        }
        if (batch.image != null) {

            ledger.logs.stage(batch.image);
            images.giveBack(batch.image);
        }
        ledger.sql.begin();
        makeRoom.run();
        if (batch.image != null) {
            ledger.logs.insertStaged();
        }
        batch.plainRows.forEach(ledger.logs::insert);
        for (Reject reject : batch.rejects) {
            ledger.rejects.insert(
                    plan.sourceId(),
                    reject,
                    batch.chunk.provisional(),
                    plan.settings().keepsRejects());
        }
        if (!batch.rejects.isEmpty()
                && plan.settings().keepsRejects()
                && !plan.settings().archives()) {
            listener.rejectsKeepRawBytes();
        }
        checkpoint.run();
        uncommittedLines += batch.chunk.lines() + 100;
    }

    @Override
    public void close() {
        workers.close();
    }

    private void turn(Ledger.Work work, boolean last) {
        ledger.takeTurn(waiting(listener), () -> {
            lastRowId.set(Math.max(ledger.state.number(LAST_ROW_ID), ledger.logs.highestId()));
            lastSourceId = ledger.state.number(LAST_SOURCE_ID);
            if (id == 0) {
                ledger.sql.begin();
                id = ledger.runs.start(command);
            }
            work.run();
            commit();
            if (csv == null) {
                RejectsCsv.updateAll(ledger);
            } else {
                csv.update(ledger);
            }
            if (last) {
                ledger.syncNextCommit();
                ledger.runs.finish(id);
            }
        });
    }

    private void commit() {
        if (ledger.sql.inTransaction()) {
            ledger.state.set(LAST_ROW_ID, lastRowId.get());
            ledger.state.set(LAST_SOURCE_ID, lastSourceId);
            ledger.runs.count(id, account.total());
            ledger.sql.commit();
            uncommittedLines = 0;
            listener.committed();
        }
    }
}
