package dev.logledger.ledger.store.query;

import dev.logledger.ledger.store.Ledger;
import dev.logledger.parse.formats.time.Times;
import dev.logledger.parse.row.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Reads events from the rows, in one pass. Another thread unpacks and counts them, while SQLite finds the next. */
public final class EventScan implements EventSource {
    private static final int BATCH_BYTES = 1 << 20;

    private final Ledger ledger;

    public EventScan(Ledger ledger) {
        this.ledger = ledger;
    }

    @Override
    public void read(Selection selection, Projection projection, Consumer<Event> receiver) {
        scan(selection.condition(ledger), projection, receiver);
    }

    @Override
    public void readFailures(Selection selection, List<Span> spans, Projection projection, Consumer<Event> receiver) {
        if (spans.isEmpty()) {
            return;
        }
        Clause during = Clause.join(
                " OR ",
                spans.stream()
                        .map(span -> Clause.of(
                                "timestamp BETWEEN ? AND ?", Times.format(span.start()), Times.format(span.end() - 1)))
                        .toList());
        // Rows without a status are few or are entries, so most requests are passed over before their last columns.
        Clause failed = Clause.of("status BETWEEN 400 AND 599 OR (status IS NULL OR level NOT NULL) AND "
                + Filter.atLeast(ledger, Severity.ERROR));
        scan(Clause.join(" AND ", List.of(failed, during, selection.condition(ledger))), projection, receiver);
    }

    private void scan(Clause condition, Projection projection, Consumer<Event> receiver) {
        PackedEvents events = new PackedEvents(ledger, projection);
        ExecutorService counter = Executors.newSingleThreadExecutor();
        try {
            Batches batches = new Batches(counter, packed -> receiver.accept(events.unpack(packed)));
            Clause.format("SELECT %s FROM logs WHERE %s", events.expression, condition)
                    .forEach(ledger, row -> batches.add(row.getBytes(1)));
            batches.handOver();
            batches.counting.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        } finally {
            counter.shutdown();
        }
    }

    /** Fills one batch while the last is being counted. */
    private static final class Batches {
        private final ExecutorService counter;
        private final Consumer<byte[]> receiver;
        private List<byte[]> batch = new ArrayList<>();
        private int bytes;
        private CompletableFuture<Void> counting = CompletableFuture.allOf();

        Batches(ExecutorService counter, Consumer<byte[]> receiver) {
            this.counter = counter;
            this.receiver = receiver;
        }

        void add(byte[] packed) {
            batch.add(packed);
            bytes += packed.length;
            if (bytes > BATCH_BYTES) {
                handOver();
            }
        }

        void handOver() {
            List<byte[]> full = batch;
            batch = new ArrayList<>();
            bytes = 0;
            counting.join();
            counting = CompletableFuture.runAsync(() -> full.forEach(receiver), counter);
        }
    }
}
