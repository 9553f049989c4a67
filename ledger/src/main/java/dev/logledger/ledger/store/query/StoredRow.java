package dev.logledger.ledger.store.query;

import dev.logledger.ledger.columns.Batch;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.PackedValues;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.row.Column;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** A whole row: its columns that are not NULL, and where it comes from. */
public record StoredRow(Map<Column, Object> values, LogFile file) {
    /** Receives rows, usually to write them. */
    public interface Receiver {
        void accept(StoredRow row) throws IOException;
    }

    /** Passes the selected rows to the receiver in the order of their ids, and returns how many there were. */
    public static long forEach(Ledger ledger, Selection selection, Receiver receiver) throws IOException {
        RowScanner scanner = new RowScanner(ledger);
        long[] count = {0};
        // A segment and its loose rows are read together, since their ids lie among each other.
        List<List<Part>> ranges = List.copyOf(scanner.partsOf(selection).stream()
                .collect(Collectors.groupingBy(part -> part.segment().lastId(), TreeMap::new, Collectors.toList()))
                .values());
        scanner.inParallel(
                ranges,
                (parts, reader) -> {
                    LongStream.Builder ids = LongStream.builder();
                    parts.forEach(part -> reader.read(
                            part,
                            selection,
                            rows -> LongStream.of(rows.valuesOf(Column.ID)).forEach(ids)));
                    return ids.build().toArray();
                },
                ids -> {
                    count[0] += ids.length;
                    forEach(scanner, ids, receiver);
                    return true;
                });
        return count[0];
    }

    private static void forEach(RowScanner scanner, long[] ids, Receiver receiver) throws IOException {
        Clause chosen = Clause.exactly(ids);
        try {
            scanner.ledger.logs.forEach(chosen.text(), chosen.values(), values -> {
                try {
                    receiver.accept(of(values, scanner));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    static StoredRow of(Map<Column, Object> values, RowScanner scanner) {
        return new StoredRow(
                values, values.get(Column.SOURCE_ID) instanceof Long id ? scanner.fileOf(id) : LogFile.UNKNOWN);
    }

    /** The column's value as text, which is empty for NULL. */
    public String text(Column column) {
        return Objects.toString(values.get(column), "");
    }

    /** The row's time, with its fraction. */
    public Optional<Instant> time() {
        long second = new PackedValues().of(Bytes.of(text(Column.TIMESTAMP))).nextTime();
        return second == Batch.ABSENT
                ? Optional.empty()
                : Optional.of(
                        Instant.ofEpochSecond(second, values.get(Column.NANOS) instanceof Long nanos ? nanos : 0));
    }
}
