package dev.logledger.parse.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.bytes.Sha256;
import dev.logledger.parse.bytes.TextBuffer;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One parsed record. A row is reused for the next record and points into the bytes that were parsed, so copy what you
 * keep. Its text is always valid UTF-8.
 */
public final class Row {
    /**
     * The named values that a row was made from.
     *
     * @param origins for each column, the name of the value that filled it
     * @param fieldCount how many entries of {@code fields} came from these values; later entries are from an envelope
     * @param namedByRecord whether the names stand in the record, as in JSON, and are not the format's own
     */
    public record Mapped(
            Map<String, String> values,
            Map<Column, String> origins,
            int fieldCount,
            boolean namedByRecord,
            Map<String, List<String>> groups) {
        /** @param newGroups the names of the values that a format took out of each nested object */
        public Mapped withGroups(Map<String, List<String>> newGroups) {
            return new Mapped(values, origins, fieldCount, namedByRecord, newGroups);
        }
    }

    private static final int COLUMNS = Column.ALL.size();

    private final byte[][] arrays = new byte[COLUMNS][];
    private final int[] starts = new int[COLUMNS];
    /** A text's length, an integer, or a real's bits. */
    private final long[] numbers = new long[COLUMNS];

    private final Fields fields = new Fields();
    private final TextBuffer time = new TextBuffer();
    private long present;
    private int remarks;
    private long epochSecond;
    private FormatId format = FormatId.TEXT;
    private @Nullable ZoneId assumedZone;
    private int width;
    private boolean keepsMapped;
    private @Nullable Mapped mapped;
    private List<String> keysToDrop = List.of();
    private List<String> droppedKeys = List.of();

    private byte @Nullable [] forwardedFor;
    private int forwardedFrom;
    private int forwardedTo;
    private @Nullable String clientChain;
    private @Nullable String extra;
    private @Nullable String wholeUrl;

    private byte[] raw = {};
    private int rawFrom;
    private int rawTo;

    public void clear() {
        present = 0;
        remarks = 0;
        width = 0;
        forwardedFor = null;
        clientChain = null;
        extra = null;
        wholeUrl = null;
        mapped = null;
        keysToDrop = List.of();
        fields.clear();
    }

    public void setText(Column column, byte[] utf8, int from, int to) {
        arrays[column.ordinal()] = utf8;
        starts[column.ordinal()] = from;
        setInteger(column, to - from);
    }

    public void setText(Column column, byte[] utf8) {
        setText(column, utf8, 0, utf8.length);
    }

    public void setInteger(Column column, long value) {
        numbers[column.ordinal()] = value;
        present |= column.bit();
    }

    public void setReal(Column column, double value) {
        setInteger(column, Double.doubleToLongBits(value));
    }

    /** Sets the timestamp, given both as a number and as the text that is stored. Unlike other texts, it is copied. */
    public void setTime(long second, byte[] utcText) {
        epochSecond = second;
        time.clear().append(utcText, 0, utcText.length);
        setText(Column.TIMESTAMP, time.bytes(), 0, time.length());
    }

    /** The values that have no column. {@link #finish} writes them to {@link Column#FIELDS}. */
    public Fields fields() {
        return fields;
    }

    public void remark(Remark remark) {
        remarks |= 1 << remark.ordinal();
    }

    public void remove(Column column) {
        present &= ~column.bit();
    }

    public void removeTime() {
        remove(Column.TIMESTAMP);
        remove(Column.NANOS);
        remarks &= ~(1 << Remark.ZONE_ASSUMED.ordinal());
    }

    /** Takes the time of a row that holds nothing else, with the remarks on that time. */
    public void copyTime(Row timed) {
        if (timed.has(Column.TIMESTAMP)) {
            setTime(timed.epochSecond(), Bytes.of(timed.text(Column.TIMESTAMP)));
        }
        if (timed.has(Column.NANOS)) {
            setInteger(Column.NANOS, timed.integer(Column.NANOS));
        }
        remarks |= timed.remarks;
        assumedZone = timed.has(Remark.ZONE_ASSUMED) ? timed.assumedZone : assumedZone;
    }

    /** Records that the time had no zone, and was read in {@code zone}. */
    public void assumeZone(ZoneId zone) {
        assumedZone = zone;
        remark(Remark.ZONE_ASSUMED);
    }

    @Nullable
    ZoneId assumedZone() {
        return has(Remark.ZONE_ASSUMED) ? assumedZone : null;
    }

    /** Stores the text after the format's last known value in {@code fields.extra}. */
    public void putExtra(byte[] utf8, int from, int to) {
        fields.put("extra", utf8, from, to);
        remark(Remark.EXTRA_FIELDS);
        extra = new String(utf8, from, to - from, UTF_8);
    }

    /** The text after the format's last known value, or null. */
    public @Nullable String extra() {
        return extra;
    }

    /** Records the URL, without its query, that the host and path were taken from. */
    public void setWholeUrl(@Nullable String url) {
        wholeUrl = url;
    }

    public @Nullable String wholeUrl() {
        return wholeUrl;
    }

    public boolean hasForwardedFor() {
        return forwardedFor != null;
    }

    public void setForwardedFor(byte[] utf8, int from, int to) {
        forwardedFor = utf8;
        forwardedFrom = from;
        forwardedTo = to;
    }

    /** The X-Forwarded-For header, or null. */
    public @Nullable String forwardedFor() {
        return forwardedFor == null
                ? null
                : new String(forwardedFor, forwardedFrom, forwardedTo - forwardedFrom, UTF_8);
    }

    /** Records that the client field was a list of addresses, with the nearest last. */
    public void setClientChain(String addresses) {
        clientChain = addresses;
    }

    public @Nullable String clientChain() {
        return clientChain;
    }

    /** Records the line's width: its number of values in a format that lets that vary, or 1 if it goes on after a layout. */
    public void setWidth(int values) {
        width = values;
    }

    public int width() {
        return width;
    }

    /** Asks formats to leave their named values with the row, for a pipeline to work on. */
    public void keepMapped(boolean keep) {
        keepsMapped = keep;
    }

    public boolean keepsMapped() {
        return keepsMapped;
    }

    public void setMapped(Mapped values) {
        mapped = values;
    }

    /** The named values kept for a pipeline, or null if the format kept none. */
    public @Nullable Mapped mapped() {
        return mapped;
    }

    /** Records which keys a pipeline is configured to drop, and which of them this record had. */
    public void setDroppedKeys(List<String> wanted, List<String> found) {
        keysToDrop = wanted;
        droppedKeys = found;
    }

    List<String> keysToDrop() {
        return keysToDrop;
    }

    List<String> droppedKeys() {
        return droppedKeys;
    }

    public void clearFields() {
        fields.clear();
        remove(Column.FIELDS);
        remarks &= ~(1 << Remark.EXTRA_FIELDS.ordinal());
    }

    public void setFormat(FormatId id) {
        format = id;
    }

    /** Ends parsing, and fills the columns that follow from the others: {@code format}, {@code is_request}, {@code severity} and {@code fields}. */
    public void finish() {
        setText(Column.FORMAT, format.labelBytes());
        setInteger(Column.IS_REQUEST, isRequest() ? 1 : 0);
        Severity severity = severityOfLevel();
        if (severity == null) {
            remove(Column.SEVERITY);
        } else {
            setText(Column.SEVERITY, severity.labelBytes());
        }
        fields.moveTo(this);
    }

    /** Returns what the row's level stands for, or null if it has none that is known. */
    public @Nullable Severity severityOfLevel() {
        int start = textStart(Column.LEVEL);
        return has(Column.LEVEL)
                ? Severity.ofLevel(textArray(Column.LEVEL), start, start + textLength(Column.LEVEL))
                : null;
    }

    /** Sets the record's raw bytes, without the final line ending. */
    public void setRaw(byte[] bytes, int from, int to) {
        raw = bytes;
        rawFrom = from;
        rawTo = to;
    }

    public byte[] raw() {
        return Arrays.copyOfRange(raw, rawFrom, rawTo);
    }

    /** Fills {@code raw_line_hash}. The row points into {@code hex}, and does not copy it. */
    public void hashRaw(Sha256 sha256, byte[] hex) {
        sha256.add(raw, rawFrom, rawTo).finishInto(hex);
        setText(Column.RAW_LINE_HASH, hex);
    }

    /**
     * Whether the row is a request, and not an application's entry. Once {@code is_request} is set, it decides.
     */
    public boolean isRequest() {
        return has(Column.IS_REQUEST)
                ? integer(Column.IS_REQUEST) == 1
                : !has(Column.WAS_JSON) && (has(Column.STATUS) || !format.isPipelineAlone());
    }

    public boolean has(Column column) {
        return (present & column.bit()) != 0;
    }

    public boolean has(Remark remark) {
        return (remarks & 1 << remark.ordinal()) != 0;
    }

    public boolean hasRemarks() {
        return remarks != 0;
    }

    /** A bit for each column that is not NULL, by its ordinal. */
    public long presentColumns() {
        return present;
    }

    /** Returns the text length, integer or double bits of the column with this ordinal. */
    public long number(int column) {
        return numbers[column];
    }

    /** Copies the text of the column with this ordinal into {@code target}, and returns its length. */
    public int copyText(int column, byte[] target, int at) {
        System.arraycopy(arrays[column], starts[column], target, at, (int) numbers[column]);
        return (int) numbers[column];
    }

    public byte[] textArray(Column column) {
        return arrays[column.ordinal()];
    }

    public int textStart(Column column) {
        return starts[column.ordinal()];
    }

    public int textLength(Column column) {
        return (int) numbers[column.ordinal()];
    }

    public String text(Column column) {
        return new String(textArray(column), textStart(column), textLength(column), UTF_8);
    }

    public long integer(Column column) {
        return numbers[column.ordinal()];
    }

    public double real(Column column) {
        return Double.longBitsToDouble(integer(column));
    }

    public long epochSecond() {
        return epochSecond;
    }

    public FormatId format() {
        return format;
    }

    /** The length of all its texts together. */
    public int textBytes() {
        int bytes = 0;
        for (Column column : Column.ALL) {
            bytes += has(column) && column.type() == Column.Type.TEXT ? textLength(column) : 0;
        }
        return bytes;
    }

    /** Whether another row has just the same value in each column. */
    public boolean hasValuesOf(Row other) {
        boolean isSame = present == other.present;
        for (long left = present; isSame && left != 0; left &= left - 1) {
            int column = Long.numberOfTrailingZeros(left);
            isSame = numbers[column] == other.numbers[column]
                    && (Column.ALL.get(column).type() != Column.Type.TEXT
                            || Bytes.areEqual(
                                    arrays[column], starts[column], other.arrays[column], other.starts[column], (int)
                                            numbers[column]));
        }
        return isSame;
    }

    /** A copy of the columns that are not NULL, as String, Long or Double. */
    public Map<Column, Object> values() {
        Map<Column, Object> values = new EnumMap<>(Column.class);
        for (Column column : Column.ALL) {
            if (has(column)) {
                values.put(column, value(column));
            }
        }
        return values;
    }

    public Object value(Column column) {
        return switch (column.type()) {
            case TEXT -> text(column);
            case INTEGER -> Long.valueOf(integer(column));
            case REAL -> Double.valueOf(real(column));
        };
    }
}
