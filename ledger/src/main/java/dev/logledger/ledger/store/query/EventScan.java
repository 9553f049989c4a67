package dev.logledger.ledger.store.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.ledger.store.Ledger;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Severity;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Reads the selected rows in one pass. Another thread unpacks and counts them, while SQLite finds the next. */
public final class EventScan {
    /**
     * Packs each row into one value, since every value costs a native call. The separator 0xff never occurs in UTF-8.
     */
    private static final String PACKED =
            "SELECT concat(id, x'ff', %s, x'ff', timestamp, x'ff', status, x'ff', bytes, x'ff', duration_ms, x'ff', ip, x'ff', host, x'ff', path, x'ff', user_agent, x'ff', referrer, x'ff', level, x'ff', %s, x'ff', substr(message, 1, 300), x'ff') FROM logs WHERE "
                    + Selection.CONDITION;

    private static final int BATCH_BYTES = 1 << 20;

    private final Consumer<Event> receiver;
    private List<byte[]> batch = new ArrayList<>();
    private int batchBytes;
    private CompletableFuture<Void> counting = CompletableFuture.allOf();
    private byte[] row = {};
    private int start;
    private int end;

    private EventScan(Consumer<Event> receiver) {
        this.receiver = receiver;
    }

    /** Passes each selected row to the receiver, on another thread. Messages are cut to 300 characters. */
    public static void run(Ledger ledger, Selection selection, Consumer<Event> receiver) {
        EventScan scan = new EventScan(receiver);
        ExecutorService counter = Executors.newSingleThreadExecutor();
        try {
            ledger.sql.forEach(
                    PACKED.formatted(ledger.logs.valueOf(Column.IS_REQUEST), ledger.logs.valueOf(Column.SEVERITY)),
                    row -> scan.add(row.getBytes(1), counter),
                    selection.values());
            scan.handOver(counter);
            scan.counting.join();
        } finally {
            counter.shutdown();
        }
    }

    /** Returns the three paths with the most responses of a status class, such as 5 for 5xx, in a range of row ids. */
    public static List<Map.Entry<String, Long>> failingPaths(
            Ledger ledger, Selection selection, long firstId, long lastId, int statusClass) {
        return ledger.sql.list(
                "SELECT coalesce(substr(path, 1, 200), '-'), count(*) FROM requests WHERE " + Selection.CONDITION
                        + " AND id BETWEEN ?4 AND ?5 AND status / 100 = ?6 GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 3",
                row -> Map.entry(row.getString(1), row.getLong(2)),
                selection.values(firstId, lastId, statusClass));
    }

    private void add(byte[] packed, ExecutorService counter) {
        batch.add(packed);
        batchBytes += packed.length;
        if (batchBytes > BATCH_BYTES) {
            handOver(counter);
        }
    }

    private void handOver(ExecutorService counter) {
        List<byte[]> full = batch;
        batch = new ArrayList<>();
        batchBytes = 0;
        counting.join();
        counting = CompletableFuture.runAsync(() -> full.forEach(packed -> receiver.accept(unpack(packed))), counter);
    }

    private Event unpack(byte[] packed) {
        row = packed;
        end = -1;
        return new Event(
                number(),
                number() == 1,
                time(),
                (int) number(),
                number(),
                real(),
                text(),
                text(),
                text(),
                text(),
                text(),
                text(),
                Severity.ofLevel(text()),
                text());
    }

    private boolean advance() {
        start = end + 1;
        end = start;
        while (row[end] != (byte) 0xff) {
            end++;
        }
        return end > start;
    }

    private String text() {
        return advance() ? new String(row, start, end - start, UTF_8) : "";
    }

    private long number() {
        return advance() ? Bytes.parseDigits(row, start, end) : -1;
    }

    private double real() {
        String text = text();
        return text.isEmpty() ? -1 : Double.parseDouble(text);
    }

    private long time() {
        return advance()
                ? LocalDate.of(digits(0, 4), digits(5, 2), digits(8, 2)).toEpochDay() * 86_400
                        + digits(11, 2) * 3600L
                        + digits(14, 2) * 60L
                        + digits(17, 2)
                : Event.NO_TIME;
    }

    private int digits(int offset, int count) {
        return (int) Bytes.parseDigits(row, start + offset, start + offset + count);
    }
}
