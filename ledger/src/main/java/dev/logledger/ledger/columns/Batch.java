package dev.logledger.ledger.columns;

import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Every value of some rows, by column. A batch is either filled row by row or decoded, each column when it is first asked
 * for. It keeps its arrays from one use to the next. Not thread-safe.
 */
public final class Batch {

    /** Raise it when {@link #encode} gives bytes that an earlier {@link #decode} would misread. */
    public static final int LAYOUT = 3;

    /** A segment is closed once it has this many rows. */
    public static final int USUAL_MOST_ROWS = 1 << 18;

    /** Stands for NULL among numbers. */
    public static final long ABSENT = Long.MIN_VALUE;

    /** A timestamp is held as its epoch second, and a real as the bits of its double. */
    public static final List<Column> NUMBERS = Column.ALL.stream()
            .filter(column -> column.type() != Column.Type.TEXT || column == Column.TIMESTAMP)
            .toList();

    /** The columns that are held in dictionaries: all other texts, but for three that have a form of their own. */
    public static final List<Column> TEXTS = Column.ALL.stream()
            .filter(column -> !NUMBERS.contains(column)
                    && !List.of(Column.MESSAGE, Column.FIELDS, Column.RAW_LINE_HASH)
                            .contains(column))
            .toList();

    private static final Column[] NUMBER_ARRAY = NUMBERS.toArray(Column[]::new);
    private static final Column[] TEXT_ARRAY = TEXTS.toArray(Column[]::new);

    private static final long TEXT_BITS = TEXTS.stream().mapToLong(Column::bit).sum();
    private static final Column[] COLUMNS = Column.values();

    public final MessageColumn messages = new MessageColumn();
    public final FieldsColumn fields = new FieldsColumn();
    public final HashColumn hashes = new HashColumn();

    /** Both are indexed by a column's ordinal. */
    private final NumberColumn[] numbers = new NumberColumn[Column.ALL.size()];

    private final TextColumn[] texts = new TextColumn[Column.ALL.size()];
    /** A dictionary has one code for NULL and the empty text, so each row has a bit for each column whose text is empty. */
    private final NumberColumn emptyTexts = new NumberColumn("empty texts", List.of());

    private final FieldsAppender fieldsAppender = new FieldsAppender(fields);
    private final BitSet inexact = new BitSet();
    private final ColumnCodec codec = new ColumnCodec();
    private int size;
    private int capacity;
    private int[] allRows = {};
    private int[] scratch = {};

    public Batch() {
        NUMBERS.forEach(column -> numbers[column.ordinal()] = new NumberColumn(column.label(), NumberForm.of(column)));
        TEXTS.forEach(column -> texts[column.ordinal()] = new TextColumn());
    }

    public int size() {
        return size;
    }

    /** The array may be longer than the batch. */
    public long[] numbers(Column column) {
        return numbers[column.ordinal()].values();
    }

    public long number(Column column, int row) {
        return numbers[column.ordinal()].value(row);
    }

    public TextColumn texts(Column column) {
        return texts[column.ordinal()];
    }

    /** Whether a row's value is the empty text, which its column does not tell from NULL. */
    public boolean isEmptyText(Column column, int row) {
        return (emptyTexts.value(row) & column.bit()) != 0;
    }

    public Rows rows() {
        if (allRows.length < size) {
            allRows = new int[size + size / 8];
            Arrays.setAll(allRows, row -> row);
        }
        return new Rows(this, allRows, size);
    }

    public Batch clear() {
        size = 0;
        for (Column column : NUMBER_ARRAY) {
            numbers[column.ordinal()].clear();
        }
        for (Column column : TEXT_ARRAY) {
            texts[column.ordinal()].clear();
        }
        emptyTexts.clear();
        messages.clear();
        fieldsAppender.clear();
        hashes.stored.clear();
        inexact.clear();
        return this;
    }

    /**
     * Returns whether the batch holds each of the row's values exactly.
     *
     * @param isHashDerived whether the row's hash is that of its lines in the archive, and so need not be held
     */
    public boolean add(Row row, boolean isHashDerived) {
        reserve(size + 1);
        int index = size++;
        boolean isExact = hashes.add(row, isHashDerived);
        for (Column column : NUMBER_ARRAY) {
            boolean has = row.has(column);
            long value = !has ? ABSENT : column == Column.TIMESTAMP ? row.epochSecond() : row.integer(column);
            isExact &= !has || value != ABSENT;
            numbers[column.ordinal()].add(value);
        }
        emptyTexts.add(addTexts(row, index) | addMessageAndFields(row, index));
        if (!isExact) {
            inexact.set(index);
        }
        return isExact;
    }

    /** Returns where the values are in the {@code fields} of the row that was added last. */
    public JsonValueSpans lastFieldValues() {
        return fieldsAppender.spans;
    }

    /** Notes that the last row has a value that a batch cannot hold as it is, such as a text in a column of numbers. */
    public void markInexact() {
        inexact.set(size - 1);
    }

    public void addAll(Rows rows) {
        Batch other = rows.batch();
        reserve(size + rows.size());
        for (Column column : NUMBER_ARRAY) {
            numbers[column.ordinal()].addAll(other.numbers[column.ordinal()], rows);
        }
        for (Column column : TEXT_ARRAY) {
            texts[column.ordinal()].copy(other.texts(column), rows, size);
        }
        emptyTexts.addAll(other.emptyTexts, rows);
        messages.addAll(other.messages, rows, size);
        fieldsAppender.addAll(other.fields, rows, size);
        hashes.stored.addAll(other.hashes.stored, rows);
        size += rows.size();
    }

    /**
     * About how much memory the texts of a batch that was filled take. A question may write out all its messages or fields,
     * so the figure is at least a quarter of their length.
     */
    public long textBytes() {
        long bytes = messages.storedBytes()
                + fields.storedBytes()
                + hashes.stored.texts().byteCount();
        for (Column column : TEXT_ARRAY) {
            bytes += texts(column).texts().byteCount();
        }
        return Math.max(bytes, Math.max(messages.wholeBytes(), fieldsAppender.wholeBytes()) / 4);
    }

    /** Returns the streams of a batch that was filled, by their names. No name has any logged text. */
    public Map<String, byte[]> encode(Compression compression) {
        codec.compressWith(compression);
        Map<String, byte[]> streams = new LinkedHashMap<>();
        NUMBERS.forEach(column -> numbers[column.ordinal()].encode(codec, streams));
        TEXTS.forEach(column -> texts(column).encode(column.label(), codec, size, streams));
        emptyTexts.encode(codec, streams);
        messages.encode(codec, size, streams);
        fields.encode(codec, size, streams);
        hashes.stored.encode(codec, streams);
        return streams;
    }

    /** Makes this the batch that {@link #encode} gave the streams of. */
    public Batch decode(int rows, StreamSource source) {
        clear();
        size = rows;
        codec.open(source, rows);
        for (Column column : NUMBER_ARRAY) {
            numbers[column.ordinal()].decodeLater(codec);
        }
        for (Column column : TEXT_ARRAY) {
            texts(column).decodeLater(column.label(), codec);
        }
        emptyTexts.decodeLater(codec);
        messages.decodeLater(codec);
        fields.decodeLater(codec);
        hashes.stored.decodeLater(codec);
        return this;
    }

    /** Throws if any stream is damaged. Afterwards the batch no longer needs its source. */
    public void decodeAll() {
        NUMBERS.forEach(this::numbers);
        for (Column column : TEXT_ARRAY) {
            texts(column).texts();
            texts(column).codes();
        }
        emptyTexts.values();
        messages.decodeNow();
        fields.decodeNow();
        hashes.stored.texts();
    }

    Bounds bounds(Column column) {
        return numbers[column.ordinal()].bounds();
    }

    BitSet inexactRows() {
        return inexact;
    }

    /** Room for an index of each row and one more, until the next call. */
    int[] scratch() {
        scratch = scratch.length <= size ? new int[size + size / 4 + 1] : scratch;
        return scratch;
    }

    /** Returns the bits of the columns whose text is empty. */
    private long addTexts(Row row, int index) {
        long empty = 0;
        for (long left = row.presentColumns() & TEXT_BITS; left != 0; left &= left - 1) {
            Column column = COLUMNS[Long.numberOfTrailingZeros(left)];
            int start = row.textStart(column);
            int length = row.textLength(column);
            texts[column.ordinal()].set(index, row.textArray(column), start, start + length);
            empty |= length == 0 ? column.bit() : 0;
        }
        return empty;
    }

    private long addMessageAndFields(Row row, int index) {
        int messageLength = row.has(Column.MESSAGE) ? row.textLength(Column.MESSAGE) : -1;
        if (messageLength > 0) {
            int start = row.textStart(Column.MESSAGE);
            messages.add(index, row.textArray(Column.MESSAGE), start, start + messageLength);
        } else {
            messages.addNone();
        }
        int fieldsLength = row.has(Column.FIELDS) ? row.textLength(Column.FIELDS) : -1;
        if (fieldsLength > 0) {
            int start = row.textStart(Column.FIELDS);
            fieldsAppender.add(index, row.fields(), row.textArray(Column.FIELDS), start, start + fieldsLength);
        } else {
            fieldsAppender.spans.clear();
        }
        return (messageLength == 0 ? Column.MESSAGE.bit() : 0) | (fieldsLength == 0 ? Column.FIELDS.bit() : 0);
    }

    private void reserve(int rows) {
        if (rows > capacity) {
            // Each step leaves large arrays behind as garbage, so there are few, and the last ends just past a full
            // segment.
            capacity = Math.max(rows + rows / 16, Math.min(2 * rows + 256, USUAL_MOST_ROWS + USUAL_MOST_ROWS / 16));
            for (Column column : NUMBER_ARRAY) {
                numbers[column.ordinal()].reserve(capacity);
            }
            for (Column column : TEXT_ARRAY) {
                texts[column.ordinal()].reserve(capacity);
            }
            emptyTexts.reserve(capacity);
            messages.reserve(capacity);
            fields.reserve(capacity);
        }
    }
}
