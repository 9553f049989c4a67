package dev.logledger.ledger.store.query;

import dev.logledger.ledger.store.Ledger;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.row.Column;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A whole row: its columns that are not NULL, and where it comes from. */
public record StoredRow(Map<Column, Object> values, LogFile file) {
    /** Receives rows, usually to write them. */
    public interface Receiver {
        void accept(StoredRow row) throws IOException;
    }

    /** Passes the selected rows to the receiver in the order of their ids, and returns how many there were. */
    public static long forEach(Ledger ledger, Selection selection, Receiver receiver) throws IOException {
        Map<Long, LogFile> files = LogFile.bySourceId(ledger);
        Clause condition = selection.condition(ledger);
        long[] count = {0};
        try {
            ledger.logs.forEach(condition.text(), condition.values(), values -> {
                count[0]++;
                try {
                    receiver.accept(of(values, files));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        return count[0];
    }

    static StoredRow of(Map<Column, Object> values, Map<Long, LogFile> files) {
        return new StoredRow(values, files.getOrDefault(values.get(Column.SOURCE_ID), LogFile.UNKNOWN));
    }

    /** The column's value as text, which is empty for NULL. */
    public String text(Column column) {
        return Objects.toString(values.get(column), "");
    }

    /** The row's time, with its fraction. */
    public Optional<Instant> time() {
        byte[] text = Bytes.of(text(Column.TIMESTAMP));
        long second = PackedEvents.second(text, 0, text.length);
        return second == Event.NO_TIME
                ? Optional.empty()
                : Optional.of(
                        Instant.ofEpochSecond(second, values.get(Column.NANOS) instanceof Long nanos ? nanos : 0));
    }
}
