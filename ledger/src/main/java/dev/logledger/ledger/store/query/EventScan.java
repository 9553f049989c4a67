package dev.logledger.ledger.store.query;

import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.RowIds;
import dev.logledger.parse.formats.time.Times;
import dev.logledger.parse.row.Severity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Reads events from the rows, in one pass. Another thread unpacks and counts them, while SQLite finds the next. */
public final class EventScan implements EventSource {
    private static final int BATCH_BYTES = 1 << 20;
    private static final int SAMPLE_ROWS = 50_000;
    private static final int FEWEST_SAMPLED_OF_A_LOG = 200;

    private final Ledger ledger;

    public EventScan(Ledger ledger) {
        this.ledger = ledger;
    }

    @Override
    public void read(Selection selection, Projection projection, Consumer<Event> receiver) {
        scan(List.of(selection.condition(ledger)), projection, receiver);
    }

    @Override
    public void readSample(Selection selection, Projection projection, Consumer<Event> receiver) {
        long logs = ledger.sql.number("SELECT count(*) FROM (SELECT DISTINCT origin, log FROM sources)");
        long share = Math.max(FEWEST_SAMPLED_OF_A_LOG, SAMPLE_ROWS / Math.max(1, logs));
        Clause chosen = selection.condition(ledger);
        Map<String, Long> taken = new HashMap<>();
        List<Clause> conditions = new ArrayList<>();
        ledger.sql.forEach(
                "SELECT origin || '/' || log, row_ids FROM blocks JOIN sources ON sources.id = source_id ORDER BY blocks.id DESC",
                row -> {
                    for (RowIds.Range ids : RowIds.parse(row.getString(2)).ranges()) {
                        long count = Math.min(
                                share - taken.getOrDefault(row.getString(1), 0L), ids.last() - ids.first() + 1);
                        if (count > 0) {
                            taken.merge(row.getString(1), count, Long::sum);
                            Clause among = Clause.of("id BETWEEN ? AND ?", ids.last() - count + 1, ids.last());
                            conditions.add(Clause.join(" AND ", List.of(among, chosen)));
                        }
                    }
                });
        scan(conditions, projection, receiver);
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
        scan(List.of(Clause.join(" AND ", List.of(failed, during, selection.condition(ledger)))), projection, receiver);
    }

    private void scan(List<Clause> conditions, Projection projection, Consumer<Event> receiver) {
        PackedEvents events = new PackedEvents(ledger, projection);
        ExecutorService counter = Executors.newSingleThreadExecutor();
        try {
            Batches batches = new Batches(counter, packed -> receiver.accept(events.unpack(packed)));
            for (Clause condition : conditions) {
                Clause.format("SELECT %s FROM logs WHERE %s", events.expression, condition)
                        .forEach(ledger, row -> batches.add(row.getBytes(1)));
            }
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
