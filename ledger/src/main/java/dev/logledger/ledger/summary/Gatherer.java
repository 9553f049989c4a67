package dev.logledger.ledger.summary;

import dev.logledger.ledger.columns.Rows;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.parse.chunks.OrderedWorkers;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.text.LogledgerException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Joins new rows into segments and counts their totals. It does that on a thread of its own, since the writing thread is
 * what limits a load. All its methods are called on the writing thread.
 */
final class Gatherer {
    private static final int MOST_WAITING = 3;

    private final Ledger ledger;
    private final int mostRows;
    private final Totals totals;
    private final OpenSegment open;
    private final Queue<OpenSegment.Encoded> encoded = new ConcurrentLinkedQueue<>();
    private final Deque<CompletableFuture<Void>> waiting = new ArrayDeque<>();

    /** Its thread ends when it is idle, so it needs no closing. */
    private final Executor background =
            new ThreadPoolExecutor(0, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), OrderedWorkers.DAEMONS);

    private volatile boolean areTotalsFull;
    private long lastId;

    /** @param open this and the totals may be used by others after {@link #await} */
    Gatherer(Ledger ledger, int mostRows, Totals totals, OpenSegment open) {
        this.ledger = ledger;
        this.mostRows = mostRows;
        this.totals = totals;
        this.open = open;
    }

    /** The highest id that has been taken or is in a stored segment. */
    long lastId() {
        return lastId;
    }

    /** Forgets all that is not stored. */
    void restart() {
        await();
        if (!encoded.isEmpty()) {
            encoded.clear();
            totals.reset();
        }
        lastId = ledger.segments.lastId();
        open.restartAfter(lastId);
    }

    /**
     * Takes the next rows, in the order of their ids, and stores the segments that are ready.
     *
     * @param release is run once the rows are no longer needed
     */
    void add(Rows rows, Runnable release) {
        if (waiting.size() == MOST_WAITING) {
            awaitOldest();
        }
        if (areTotalsFull) {
            await();
        }
        storeReady();
        if (!rows.isEmpty()) {
            lastId = rows.numbers(Column.ID)[rows.indexes()[rows.size() - 1]];
        }
        waiting.add(CompletableFuture.runAsync(
                () -> {
                    open.add(rows);
                    release.run();
                    if (open.isFull(mostRows)) {
                        seal();
                    }
                },
                background));
    }

    /** Stores all that was taken, however small a segment that makes. */
    void flush() {
        await();
        if (!open.isEmpty()) {
            seal();
        }
        storeReady();
    }

    /** Stores the open segment in place of an old one. It is encoded in the background while the other work is done. */
    <T extends @Nullable Object> T storeOpenDuring(Supplier<T> otherWork) {
        waiting.add(CompletableFuture.runAsync(() -> encoded.add(open.encode()), background));
        T result = otherWork.get();
        await();
        encoded.remove().store(ledger.segments);
        return result;
    }

    void await() {
        while (!waiting.isEmpty()) {
            awaitOldest();
        }
    }

    private void seal() {
        OpenSegment.Encoded segment = open.encode();
        totals.add(segment.segment(), open.rows());
        open.restartAfter(segment.segment().lastId());
        encoded.add(segment);
        areTotalsFull = totals.isFull();
    }

    private void storeReady() {
        for (OpenSegment.Encoded segment = encoded.poll(); segment != null; segment = encoded.poll()) {
            segment.store(ledger.segments);
        }
        if (areTotalsFull && waiting.isEmpty()) {
            totals.store();
            areTotalsFull = false;
        }
    }

    private void awaitOldest() {
        try {
            waiting.remove().join();
        } catch (CompletionException e) {
            throw LogledgerException.cannot("summarize " + ledger.path(), OrderedWorkers.unwrap(e));
        }
    }
}
