package dev.logledger.ledger.columns;

import static java.util.Objects.requireNonNull;

import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that questions count, for some rows. A batch is either filled row by row or decoded, each column when it
 * is first asked for. It keeps its arrays from one use to the next. Not thread-safe.
 */
public final class Batch {
    /** Stands for NULL among numbers. */
    public static final long ABSENT = Long.MIN_VALUE;

    /** A timestamp is held as its epoch second, and a duration as the bits of its double. */
    public static final List<Column> NUMBERS = List.of(
            Column.ID,
            Column.SOURCE_ID,
            Column.IS_REQUEST,
            Column.LINE_COUNT,
            Column.TIMESTAMP,
            Column.NANOS,
            Column.STATUS,
            Column.BYTES,
            Column.DURATION_MS);

    public static final List<Column> TEXTS = List.of(
            Column.IP,
            Column.HOST,
            Column.METHOD,
            Column.PATH,
            Column.PROTOCOL,
            Column.USER_AGENT,
            Column.REFERRER,
            Column.LEVEL,
            Column.SEVERITY);

    /** Of these columns, a batch holds only whether a row has a value. */
    public static final List<Column> NOTED =
            List.of(Column.USER, Column.QUERY, Column.MESSAGE, Column.FIELDS, Column.PROVISIONAL);

    private static final long NOTED_BITS = NOTED.stream().mapToLong(Column::bit).sum();

    /** The bits of all noted columns are one number, which is kept in the place of this column. */
    public static final Column NOTES = Column.FIELDS;

    /** The columns that are encoded. */
    public static final List<Column> STORED =
            Stream.of(NUMBERS, List.of(NOTES), TEXTS).flatMap(List::stream).toList();

    private static final Column[] NUMBER_ARRAY =
            Stream.concat(NUMBERS.stream(), Stream.of(NOTES)).toArray(Column[]::new);
    private static final Column[] TEXT_ARRAY = TEXTS.toArray(Column[]::new);

    /** Both are indexed by a column's ordinal. */
    private final long[][] numbers = new long[Column.ALL.size()][0];

    private final TextColumn[] texts = new TextColumn[Column.ALL.size()];
    private final Bounds[] bounds = new Bounds[Column.ALL.size()];
    private final ColumnCodec codec = new ColumnCodec();
    private @Nullable Function<Column, byte[]> encoded;

    /** A bit for each column that is still to be decoded. */
    private long pending;

    private int size;
    private int capacity;
    private int[] allRows = {};
    private int[] scratch = {};

    public Batch() {
        TEXTS.forEach(column -> texts[column.ordinal()] = new TextColumn());
    }

    public int size() {
        return size;
    }

    /** The array may be longer than the batch. */
    public long[] numbers(Column column) {
        if (takePending(column)) {
            long[] values = numbers[column.ordinal()];
            numbers[column.ordinal()] = values.length < size ? new long[size] : values;
            bounds[column.ordinal()] =
                    codec.decode(requireNonNull(encoded).apply(column), numbers[column.ordinal()], size);
        }
        return numbers[column.ordinal()];
    }

    /** What the numbers of a column lie within, which for a decoded one is often little. */
    Bounds bounds(Column column) {
        numbers(column);
        return encoded == null ? Bounds.ANY : bounds[column.ordinal()];
    }

    public TextColumn texts(Column column) {
        if (takePending(column)) {
            codec.decode(requireNonNull(encoded).apply(column), texts[column.ordinal()], size);
        }
        return texts[column.ordinal()];
    }

    public Rows rows() {
        if (allRows.length < size) {
            allRows = new int[size];
            Arrays.setAll(allRows, row -> row);
        }
        return new Rows(this, allRows, size);
    }

    /** Makes this the batch that {@link #encode} gave the columns of. */
    public Batch decode(int rows, Function<Column, byte[]> columns) {
        clear();
        size = rows;
        encoded = columns;
        pending = -1;
        return this;
    }

    /** Room for an index of each row and one more, until the next call. */
    int[] scratch() {
        scratch = scratch.length <= size ? new int[size + size / 4 + 1] : scratch;
        return scratch;
    }

    /** Throws if any column is damaged. */
    public void decodeAll() {
        Stream.of(NUMBER_ARRAY).forEach(this::numbers);
        TEXTS.forEach(this::texts);
    }

    public byte[] encode(Column column) {
        return TEXTS.contains(column) ? codec.encode(texts(column), size) : codec.encode(numbers(column), size, column);
    }

    public Batch clear() {
        size = 0;
        pending = 0;
        encoded = null;
        for (Column column : TEXT_ARRAY) {
            texts[column.ordinal()].dictionary.clear();
        }
        return this;
    }

    /** Adds a row whose values the caller then sets, all of them, and returns its index. */
    public int addRow() {
        reserve(size + 1);
        return size++;
    }

    public void add(Row row) {
        int index = addRow();
        for (Column column : NUMBER_ARRAY) {
            numbers[column.ordinal()][index] = row.has(column) ? row.integer(column) : ABSENT;
        }
        numbers[Column.TIMESTAMP.ordinal()][index] = row.has(Column.TIMESTAMP) ? row.epochSecond() : ABSENT;
        numbers[NOTES.ordinal()][index] = row.presentColumns() & NOTED_BITS;
        for (Column column : TEXT_ARRAY) {
            if (row.has(column)) {
                int start = row.textStart(column);
                texts[column.ordinal()].set(index, row.textArray(column), start, start + row.textLength(column));
            } else {
                texts[column.ordinal()].codes[index] = Texts.ABSENT;
            }
        }
    }

    public void addAll(Rows rows) {

        reserve(size + rows.size());
        for (Column column : NUMBER_ARRAY) {
            long[] from = rows.numbers(column);
            long[] to = numbers[column.ordinal()];
            if (rows.isWholeBatch()) {
                System.arraycopy(from, 0, to, size, rows.size());
            } else {
                System.arraycopy(rows.valuesOf(column), 0, to, size, rows.size());
            }
        }
        for (Column column : TEXT_ARRAY) {
            texts[column.ordinal()].copy(rows.texts(column), rows, size);
        }
        size += rows.size();
    }

    /** The length of the distinct texts in all columns. */
    public long textBytes() {
        long bytes = 0;
        for (Column column : TEXT_ARRAY) {
            bytes += texts(column).texts().byteCount();
        }
        return bytes;
    }

    private boolean takePending(Column column) {
        boolean isPending = (pending & column.bit()) != 0;
        pending &= ~column.bit();
        return isPending;
    }

    private void reserve(int rows) {
        if (rows > capacity) {
            capacity = rows + rows / 4 + 256;
            for (Column column : NUMBER_ARRAY) {
                numbers[column.ordinal()] = Arrays.copyOf(numbers[column.ordinal()], capacity);
            }
            for (Column column : TEXT_ARRAY) {
                texts[column.ordinal()].reserve(capacity);
            }
        }
    }
}
