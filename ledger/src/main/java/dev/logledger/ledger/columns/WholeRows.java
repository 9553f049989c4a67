package dev.logledger.ledger.columns;

import static java.util.Objects.requireNonNull;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.bytes.TextBuffer;
import dev.logledger.parse.formats.time.Times;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts the rows of a batch together again, quickest in rising order. Only the columns that are asked for are decoded. */
public final class WholeRows {
    /** Derives a row's {@code raw_line_hash} from its lines. */
    public interface LineHasher {
        /** Returns empty if the lines are not in the archive. */
        Optional<String> hashOf(long sourceId, long lineNo, long lineCount);
    }

    private static final int HOUR = 3600;
    private static final int MINUTE_PLACE = "2024-05-12T14:".length();
    private static final Column[] COLUMNS = Column.values();

    private final Batch batch;
    private final LineHasher hasher;
    private final Row whole = new Row();
    private final TextBuffer message = new TextBuffer();
    private final TextBuffer fieldsText = new TextBuffer();
    private @Nullable FieldsCursor fields;

    private long lastSecond = Batch.ABSENT;
    private byte[] lastTime = {};

    public WholeRows(Batch batch, LineHasher hasher) {
        this.batch = batch;
        this.hasher = hasher;
    }

    /** Returns the columns that are not NULL, in the same form as {@link Row#values}. */
    public Map<Column, Object> valuesOf(int row) {
        return read(row).values();
    }

    /** The result is valid until the next call. */
    public Row read(int row) {
        return read(row, -1L);
    }

    /** @param columns the bits of the columns to fill */
    public Row read(int row, long columns) {
        whole.clear();
        for (long left = columns & ~(-1L << COLUMNS.length); left != 0; left &= left - 1) {
            fill(COLUMNS[Long.numberOfTrailingZeros(left)], row);
        }
        return whole;
    }

    /** Returns where the values are in the {@code fields} that were read last. */
    public JsonValueSpans fieldValues() {
        return requireNonNull(fields).valuesIn(fieldsText);
    }

    private void fill(Column column, int row) {
        if (column.type() != Column.Type.TEXT) {
            long number = batch.number(column, row);
            if (number != Batch.ABSENT) {
                whole.setInteger(column, number);
            }
            return;
        }
        switch (column) {
            case TIMESTAMP -> fillTime(batch.number(column, row));
            case RAW_LINE_HASH -> hashOf(row).ifPresent(hash -> whole.setText(column, Bytes.of(hash)));
            case MESSAGE -> {
                batch.messages.write(row, message.clear());
                fillText(column, row, message.bytes(), 0, message.length());
            }
            case FIELDS -> {
                fields = fields != null ? fields : batch.fields.cursor();
                fields.write(row, fieldsText.clear());
                fillText(column, row, fieldsText.bytes(), 0, fieldsText.length());
            }
            default -> {
                Texts texts = batch.texts(column).texts();
                int code =
                        texts.size() == 1 ? Texts.ABSENT : batch.texts(column).codes()[row];
                fillText(column, row, texts.bytes(), texts.start(code), texts.end(code));
            }
        }
    }

    /** Rows mostly share their hour with the row before, and then only two numbers change. */
    private void fillTime(long second) {
        if (second == Batch.ABSENT) {
            return;
        }
        if (lastSecond == Batch.ABSENT || Math.floorDiv(second, HOUR) != Math.floorDiv(lastSecond, HOUR)) {
            lastTime = Bytes.of(Times.format(second));
        }
        lastSecond = second;
        writePair(MINUTE_PLACE, Math.floorMod(second, HOUR) / 60);
        writePair(MINUTE_PLACE + 3, Math.floorMod(second, 60));
        whole.setTime(second, lastTime);
    }

    private void writePair(int at, int number) {
        lastTime[at] = (byte) ('0' + number / 10);
        lastTime[at + 1] = (byte) ('0' + number % 10);
    }

    private void fillText(Column column, int row, byte[] bytes, int from, int to) {
        if (from < to || batch.isEmptyText(column, row)) {
            whole.setText(column, bytes, from, to);
        }
    }

    private Optional<String> hashOf(int row) {
        return batch.hashes.isDerived(row)
                ? hasher.hashOf(
                        batch.number(Column.SOURCE_ID, row),
                        batch.number(Column.LINE_NO, row),
                        batch.number(Column.LINE_COUNT, row))
                : Optional.ofNullable(batch.hashes.storedHash(row));
    }
}
