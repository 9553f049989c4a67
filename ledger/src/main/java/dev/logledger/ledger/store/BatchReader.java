package dev.logledger.ledger.store;

import dev.logledger.ledger.columns.Batch;
import dev.logledger.ledger.columns.Rows;
import dev.logledger.parse.row.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Reads rows of {@code logs} into batches. Not thread-safe. */
public final class BatchReader {
    /** These two are conditions on the ids in {@code (?1, ?2]}. */
    public static final String ALL_IDS = "id > ?1 AND id <= ?2";

    public static final String LOOSE_IDS = "id IN (SELECT id FROM logledger_loose_rows WHERE id > ?1 AND id <= ?2)";

    private static final int MOST_ROWS = 1 << 15;
    private static final Column[] NUMBERS = Batch.NUMBERS.toArray(Column[]::new);
    private static final Column[] TEXTS = Batch.TEXTS.toArray(Column[]::new);

    private final Ledger ledger;
    private final String select;
    private final PackedValues values = new PackedValues();
    private final Batch batch = new Batch();
    private long packedBytes;

    public BatchReader(Ledger ledger) {
        this.ledger = ledger;
        List<String> columns = new ArrayList<>();
        // Only quote() writes a real with all of its digits.
        Batch.NUMBERS.forEach(column ->
                columns.add(column == Column.DURATION_MS ? "quote(duration_ms)" : ledger.logs.valueOf(column)));
        columns.add(Batch.NOTED.stream()
                .map(column -> "(typeof(" + column.label() + ") != 'null') * " + column.bit())
                .collect(Collectors.joining(" + ")));
        Batch.TEXTS.forEach(column -> columns.add(ledger.logs.valueOf(column)));
        select = "SELECT " + PackedValues.expression(columns) + " FROM main.logs WHERE ";
    }

    /** Passes the rows with ids in {@code (afterId, lastId]}, in order and in batches of bounded size. */
    public void read(long afterId, long lastId, Consumer<Rows> receiver) {
        read(ALL_IDS, afterId, lastId, receiver);
    }

    /** Passes the rows in such a range that its segment does not stand for. */
    public void readLoose(long afterId, long lastId, Consumer<Rows> receiver) {
        read(LOOSE_IDS, afterId, lastId, receiver);
    }

    /** The statement has ended whenever the receiver is called, so that the receiver may write. */
    private void read(String condition, long afterId, long lastId, Consumer<Rows> receiver) {
        boolean isFull = true;
        for (long after = afterId; isFull; ) {
            batch.clear();
            packedBytes = 0;
            isFull = !ledger.sql.forEachWhile(
                    select + condition + " ORDER BY id", row -> add(row.getBytes(1)), after, lastId);
            if (batch.size() > 0) {
                after = batch.numbers(Column.ID)[batch.size() - 1];
                receiver.accept(batch.rows());
            }
        }
    }

    /** Returns whether there is room for more. */
    private boolean add(byte[] packed) {
        values.of(packed);
        int row = batch.addRow();
        for (Column column : NUMBERS) {
            batch.numbers(column)[row] = column == Column.TIMESTAMP
                    ? values.nextTime()
                    : column == Column.DURATION_MS ? values.nextReal() : values.nextInteger();
        }
        batch.numbers(Batch.NOTES)[row] = values.nextInteger();
        for (Column column : TEXTS) {
            values.nextText(batch.texts(column), row);
        }
        packedBytes += packed.length;
        return batch.size() < MOST_ROWS && packedBytes < Segment.MOST_TEXT_BYTES;
    }
}
