package dev.logledger.ledger.columns;

import dev.logledger.parse.row.Column;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.IntPredicate;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/** Some of a batch's rows, in their order. It is valid until the batch is used for others. */
public final class Rows {

    private final Batch batch;
    private final int[] indexes;
    private final int size;

    Rows(Batch batch, int[] indexes, int size) {
        this.batch = batch;
        this.indexes = indexes;
        this.size = size;
    }

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    /** The rows' places in the batch's columns. Only the first {@link #size} count. */
    public int[] indexes() {
        return indexes;
    }

    public Batch batch() {
        return batch;
    }

    int batchSize() {
        return batch.size();
    }

    public long[] numbers(Column column) {
        return batch.numbers(column);
    }

    public TextColumn texts(Column column) {
        return batch.texts(column);
    }

    /** Returns a column for this batch in which no row has a text yet. */
    public TextColumn newColumn() {
        return TextColumn.ofSize(batch.size());
    }

    /** The rows' values in a column, one after another. */
    public long[] valuesOf(Column column) {
        long[] numbers = numbers(column);
        long[] values = new long[size];
        for (int i = 0; i < size; i++) {
            values[i] = numbers[indexes[i]];
        }
        return values;
    }

    /** The hashes of the rows' texts in a column, one after another. */
    public long[] hashesOf(Column column) {
        TextColumn texts = texts(column);
        int[] codes = texts.codes();
        long[] ofCode = new long[texts.texts().size()];
        long[] hashes = new long[size];
        for (int i = 0; i < size; i++) {
            int code = codes[indexes[i]];
            if (ofCode[code] == 0) {
                ofCode[code] = texts.texts().hash(code);
            }
            hashes[i] = ofCode[code];
        }
        return hashes;
    }

    public Rows requests() {
        return between(Column.IS_REQUEST, 1, Long.MAX_VALUE);
    }

    /** The entries of applications. */
    public Rows entries() {
        return between(Column.IS_REQUEST, Batch.ABSENT, 0);
    }

    public Rows having(Column number) {
        return between(number, Batch.ABSENT + 1, Long.MAX_VALUE);
    }

    public Rows having(TextColumn column) {
        return where(column, (text, from, to) -> from < to);
    }

    /** The rows that a segment can stand for: those that will not be replaced, and whose every value is held exactly. */
    public Rows settled() {
        Rows lasting = between(Column.PROVISIONAL, Batch.ABSENT, Batch.ABSENT);
        BitSet inexact = batch.inexactRows();
        return inexact.isEmpty() ? lasting : lasting.where(row -> !inexact.get(row));
    }

    /** These rows without some others of the same batch. */
    public Rows except(Rows other) {
        if (other.size == 0 || size == 0) {
            return this;
        }
        int[] kept = new int[size];
        int count = 0;
        for (int i = 0, k = 0; i < size; i++) {
            while (k < other.size && other.indexes[k] < indexes[i]) {
                k++;
            }
            if (k == other.size || other.indexes[k] != indexes[i]) {
                kept[count++] = indexes[i];
            }
        }
        return new Rows(batch, kept, count);
    }

    /** The rows with a 4xx or 5xx status. */
    public Rows errors() {
        return between(Column.STATUS, 400, 599);
    }

    /** The rows whose status starts with this digit. */
    public Rows ofStatusClass(int digit) {
        return between(Column.STATUS, 100L * digit, 100L * digit + 99);
    }

    /** The union with other rows of the same batch. */
    public Rows or(Rows other) {
        if (size == 0 || other.size == 0 || isWholeBatch()) {
            return size == 0 ? other : this;
        }
        int[] both = new int[size + other.size];
        int count = 0;
        for (int i = 0, k = 0; i < size || k < other.size; count++) {
            int mine = i < size ? indexes[i] : Integer.MAX_VALUE;
            int theirs = k < other.size ? other.indexes[k] : Integer.MAX_VALUE;
            both[count] = Math.min(mine, theirs);
            i += mine <= theirs ? 1 : 0;
            k += theirs <= mine ? 1 : 0;
        }
        return new Rows(batch, both, count);
    }

    public Rows none() {
        return new Rows(batch, indexes, 0);
    }

    Rows only(int[] chosen) {
        return new Rows(batch, chosen, chosen.length);
    }

    /** Both ends are included. */
    public Rows between(Column number, long least, long greatest) {
        Bounds bounds = size == 0 ? Bounds.ANY : batch.bounds(number);
        if (size == 0 || (least <= bounds.least() && bounds.greatest() <= greatest)) {
            return this;
        }
        if (greatest < bounds.least() || bounds.greatest() < least || greatest < least) {
            return none();
        }
        int[] kept = batch.scratch();
        int count = keepBetween(numbers(number), least, greatest - least + Long.MIN_VALUE, kept);
        return count == size ? this : only(Arrays.copyOf(kept, count));
    }

    /** The numbers from 0 up, as far as the batch has rows. */
    int[] allIndexes() {
        return batch.rows().indexes;
    }

    /** The length of the rows' texts in a column, each as often as it occurs. */
    public long byteCount(TextColumn column) {
        Texts texts = column.texts();
        int[] counts = countByCode(column);
        long bytes = 0;
        for (int code = 1; code < counts.length; code++) {
            bytes += (long) counts[code] * (texts.end(code) - texts.start(code));
        }
        return bytes;
    }

    /** Returns the rows of each value of a column of numbers. */
    public Collection<Rows> splitBy(Column number) {
        return size > 0 && isConstant(number)
                ? List.of(this)
                : Grouping.of(this, number).split(group -> true).values();
    }

    /** Cuts the rows into runs of at most this many. */
    public List<Rows> slices(int most) {
        return size <= most
                ? List.of(this)
                : IntStream.iterate(0, from -> from < size, from -> from + most)
                        .mapToObj(from -> only(Arrays.copyOfRange(indexes, from, Math.min(size, from + most))))
                        .toList();
    }

    /** Sums a column. Absent and negative values count as 0, and the sum stops at the largest long. */
    public long sum(Column column) {
        long[] values = numbers(column);
        long sum = 0;
        for (int i = 0; i < size; i++) {
            sum += Math.max(0, values[indexes[i]]);
            sum = sum < 0 ? Long.MAX_VALUE : sum;
        }
        return sum;
    }

    public boolean isWholeBatch() {
        return size == batch.size();
    }

    /** Whether a column is known to have one value in all rows. */
    boolean isConstant(Column number) {
        return batch.bounds(number).least() == batch.bounds(number).greatest();
    }

    public Rows where(Column text, Texts.Test test) {
        return where(texts(text), test);
    }

    /** Each distinct text is tested once. NULL is tested as the empty text. */
    public Rows where(TextColumn column, Texts.Test test) {
        if (size == 0 || !test.mayHoldForAnyOf(column.texts())) {
            return none();
        }
        Texts texts = column.texts();
        byte[] passes = new byte[texts.size()];
        int[] counts = countByCode(column);
        int count = 0;
        for (int code = 0; code < counts.length; code++) {
            if (counts[code] > 0 && test.holdsFor(texts.bytes(), texts.start(code), texts.end(code))) {
                passes[code] = 1;
                count += counts[code];
            }
        }
        return count == size || count == 0 ? new Rows(batch, indexes, count) : keep(column.codes(), passes, count);
    }

    /** @param test is given a row's index */
    public Rows where(IntPredicate test) {
        int[] kept = new int[size];
        int count = 0;
        for (int i = 0; i < size; i++) {
            if (test.test(indexes[i])) {
                kept[count++] = indexes[i];
            }
        }
        return new Rows(batch, kept, count);
    }

    /** @param ids in rising order */
    public Rows withIds(long[] ids, boolean isWanted) {
        if (ids.length == 0) {
            return isWanted ? new Rows(batch, indexes, 0) : this;
        }
        long[] own = numbers(Column.ID);
        return where(row -> Arrays.binarySearch(ids, own[row]) >= 0 == isWanted);
    }

    /** The least and the greatest value of a column, which the rows must have. */
    public LongSummaryStatistics statistics(Column column) {
        LongSummaryStatistics statistics = new LongSummaryStatistics();
        long[] values = numbers(column);
        for (int i = 0; i < size; i++) {
            statistics.accept(values[indexes[i]]);
        }
        return statistics;
    }

    /** Returns how many of the rows have each of a column's texts. */
    public int[] countByCode(TextColumn column) {
        int[] counts = new int[column.texts().size()];
        if (counts.length == 1) {
            counts[0] = size;
            return counts;
        }
        int[] codes = column.codes();
        for (int i = 0; i < size; i++) {
            counts[codes[indexes[i]]]++;
        }
        return counts;
    }

    /** Passes each distinct text of a column, with the number of rows that have it. NULL is the empty text. */
    public void forEachText(TextColumn column, ObjIntConsumer<String> receiver) {
        passCounted(column.texts(), countByCode(column), receiver);
    }

    private static void passCounted(Texts texts, int[] counts, ObjIntConsumer<String> receiver) {
        for (int code = 0; code < counts.length; code++) {
            if (counts[code] > 0) {
                receiver.accept(texts.text(code), counts[code]);
            }
        }
    }

    /** Returns a column of what a function makes of another. It is called once for each distinct text. */
    public TextColumn map(Column text, Texts.Mapping function) {
        return map(texts(text), function);
    }

    public TextColumn map(TextColumn source, Texts.Mapping function) {
        TextColumn mapped = newColumn();
        translate(
                source.codes(),
                mapCodes(source.texts(), countByCode(source), function, mapped.dictionary()),
                mapped.codes());
        return mapped;
    }

    /** As {@link #forEachText} on the result of {@link #map}, but without making that column. */
    public void forEachMapped(Column text, Texts.Mapping function, ObjIntConsumer<String> receiver) {
        Dictionary results = new Dictionary();
        int[] counts = countByCode(texts(text));
        int[] codes = mapCodes(texts(text).texts(), counts, function, results);
        int[] sums = new int[results.texts.size()];
        for (int code = 0; code < counts.length; code++) {
            sums[codes[code]] += counts[code];
        }
        passCounted(results.texts, sums, receiver);
    }

    /** Returns for each text that is counted the code of what the function makes of it. */
    private static int[] mapCodes(Texts texts, int[] counts, Texts.Mapping function, Dictionary results) {
        int[] codes = new int[counts.length];
        for (int code = 0; code < codes.length; code++) {
            if (counts[code] > 0) {
                byte[] value = function.apply(texts.bytes(), texts.start(code), texts.end(code));
                codes[code] = results.codeOf(value, 0, value.length);
            }
        }
        return codes;
    }

    private void translate(int[] from, int[] codes, int[] to) {
        for (int i = 0; i < size; i++) {
            to[indexes[i]] = codes[from[indexes[i]]];
        }
    }

    /** One comparison without a sign tests both ends, and the loop has no branch. */
    private int keepBetween(long[] values, long least, long signedWidth, int[] kept) {
        int count = 0;
        for (int i = 0; i < size; i++) {
            int row = indexes[i];
            kept[count] = row;
            count += values[row] - least + Long.MIN_VALUE <= signedWidth ? 1 : 0;
        }
        return count;
    }

    /** The loop has no branch, since which rows pass is often as good as random. */
    private Rows keep(int[] codes, byte[] passes, int count) {
        int[] kept = new int[count + 1];
        for (int i = 0, at = 0; i < size; i++) {
            kept[at] = indexes[i];
            at += passes[codes[indexes[i]]];
        }
        return new Rows(batch, kept, count);
    }
}
