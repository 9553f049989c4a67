package dev.logledger.ledger.columns;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A number for each row of a batch. Many columns have one value throughout, so an array is filled only once they differ. */
final class NumberColumn {

    private final String name;
    private final List<NumberForm> forms;

    private long[] values = {};
    private int count;
    private int capacity;
    /** While this is set, all rows have the value {@link #constant}, and the array is not in use. */
    private boolean isConstant = true;

    private long constant = Batch.ABSENT;
    private @Nullable Bounds bounds;
    private @Nullable ColumnCodec pending;

    NumberColumn(String name, List<NumberForm> forms) {
        this.name = name;
        this.forms = forms;
    }

    /** The array may be longer than the batch. */
    long[] values() {
        if (pending != null) {
            values = values.length < count ? new long[count + count / 8] : values;
            bounds = pending.decodeNumbers(name, values);
            pending = null;
        } else if (isConstant) {
            fillArray();
        }
        return values;
    }

    /** Returns one row's number. A stored column of one value is not decoded for that, which spares its array. */
    long value(int row) {
        return pending != null && bounds().least() == bounds().greatest() ? bounds().least() : values()[row];
    }

    /** What the numbers lie within, as far as that is known without decoding or reading them. */
    Bounds bounds() {
        if (pending != null && bounds == null) {
            bounds = pending.boundsOf(name);
        }
        return bounds != null ? bounds : isConstant ? new Bounds(constant, constant) : Bounds.ANY;
    }

    void add(long value) {
        if (isConstant && value != constant) {
            differ(value);
        }
        if (!isConstant) {
            values[count] = value;
        }
        count++;
    }

    void addAll(NumberColumn other, Rows rows) {
        Bounds theirs = other.bounds();
        if (isConstant && theirs.least() == theirs.greatest() && (count == 0 || constant == theirs.least())) {
            constant = theirs.least();
            count += rows.size();
            return;
        }
        long[] source = other.values();
        long[] target = values();
        if (rows.isWholeBatch()) {
            System.arraycopy(source, 0, target, count, rows.size());
        } else {
            int[] indexes = rows.indexes();
            for (int i = 0; i < rows.size(); i++) {
                target[count + i] = source[indexes[i]];
            }
        }
        count += rows.size();
    }

    void reserve(int rows) {
        capacity = rows;
        if (!isConstant && values.length < rows) {
            values = Arrays.copyOf(values, rows);
        }
    }

    void clear() {
        count = 0;
        isConstant = true;
        pending = null;
        bounds = null;
    }

    void encode(ColumnCodec codec, Map<String, byte[]> streams) {
        streams.put(
                name, isConstant ? codec.encodeConstant(constant, count) : codec.encodeNumbers(values, count, forms));
    }

    void decodeLater(ColumnCodec codec) {
        pending = codec;
        count = codec.rows();
        isConstant = false;
    }

    private void differ(long value) {
        if (count == 0) {
            constant = value;
        } else {
            fillArray();
        }
    }

    private void fillArray() {
        values = values.length < capacity ? new long[capacity] : values;
        Arrays.fill(values, 0, count, constant);
        isConstant = false;
    }
}
