package dev.logledger.report.count;

import dev.logledger.ledger.columns.Capacity;
import dev.logledger.ledger.columns.Dictionary;
import dev.logledger.ledger.columns.Grouping;
import dev.logledger.ledger.columns.KeyList;
import dev.logledger.ledger.columns.Rows;
import dev.logledger.ledger.columns.TextColumn;
import dev.logledger.ledger.columns.Texts;
import dev.logledger.parse.bytes.Bytes;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Counts millions of texts in bounded memory. When full it forgets the rarer half. The count of a text that it never forgot
 * stays exact, so a ranking is an estimate only if a forgotten text could be in it. Counting is thread-safe.
 */
public final class TextCounter implements Counts<String> {
    /** These two fill a dictionary's slots as far as it allows. */
    public static final int LARGE = Capacity.upTo(1_300_000);

    public static final int SMALL = 160_000;

    private static final int MOST_BYTES_PER_KEY = 28;
    private static final int MANY = 1 << 18;

    private final int capacity;
    private Dictionary keys = new Dictionary();
    private long[] counts = new long[16];

    /** The keys with lower codes were never forgotten. */
    private int exactCodes = Integer.MAX_VALUE;

    /** The most that any other key's count can lack. */
    private long error;

    public TextCounter(int capacity) {
        this.capacity = capacity;
    }

    /** Counts rows by the texts of some columns, written one after another. */
    public void add(Rows rows, TextColumn... columns) {
        List<TextColumn> filled =
                Stream.of(columns).filter(column -> column.texts().size() > 1).toList();
        if (filled.size() == 1) {
            int[] times = rows.countByCode(filled.get(0));
            KeyList.forEachRun(
                    filled.get(0).texts(),
                    times,
                    (written, first, end) -> add(code -> times[code], written, first, end));
            return;
        }
        Grouping groups = new Grouping(rows);
        filled.forEach(groups::by);
        add(groups, (key, row) -> {
            for (TextColumn column : columns) {
                key.append(column, row);
            }
        });
    }

    /** An empty key is not counted. */
    public void add(Grouping groups, KeyList.Writer writer) {
        KeyList.forEachRun(groups, writer, (written, first, end) -> add(groups::count, written, first, end));
    }

    public Ranking top(int limit) {
        return top(limit, "");
    }

    /** Ranks the last parts of the keys that start with this part, or whole keys if it is empty. */
    public Ranking top(int limit, String firstPart) {
        Texts texts = keys.texts;
        byte[] start = Bytes.of(firstPart);
        List<Integer> best = best(
                limit,
                code -> firstPart.isEmpty()
                        || Arrays.equals(
                                texts.bytes(),
                                texts.start(code),
                                KeyList.endOfPart(texts, code, texts.start(code)),
                                start,
                                0,
                                start.length),
                texts::compare);
        return new Ranking(
                best.stream()
                        .map(code -> Map.entry(partsOf(code).get(firstPart.isEmpty() ? 0 : 1), counts[code]))
                        .toList(),
                isEstimate(best, limit));
    }

    /** Returns the codes of the commonest keys that pass a test. They hold until more is counted. */
    public List<Integer> best(int limit, IntPredicate isWanted, Comparator<Integer> amongEquals) {
        Comparator<Integer> order =
                Comparator.<Integer>comparingLong(code -> -counts[code]).thenComparing(amongEquals);
        PriorityQueue<Integer> best = new PriorityQueue<>(order.reversed());
        long least = 1;
        for (int code = 1; code < keys.texts.size(); code++) {
            if (counts[code] >= least
                    && isWanted.test(code)
                    && (best.size() < limit || order.compare(code, best.element()) < 0)) {
                best.add(code);
                if (best.size() > limit) {
                    best.remove();
                    least = counts[best.element()];
                }
            }
        }
        return best.stream().sorted(order).toList();
    }

    /** Whether forgetting may have changed which keys are the best, or their counts. */
    public boolean isEstimate(List<Integer> best, int limit) {
        if (error == 0) {
            return false;
        }
        long rival = IntStream.range(exactCodes, keys.texts.size())
                        .mapToLong(code -> counts[code])
                        .max()
                        .orElse(0)
                + error;
        return best.size() < limit || rival >= counts[best.get(best.size() - 1)];
    }

    @Override
    public boolean isEstimate() {
        return error > 0;
    }

    public boolean isEmpty() {
        return keys.texts.size() == 1;
    }

    public List<String> partsOf(int code) {
        return KeyList.split(keys.texts, code);
    }

    @Override
    public long count(String text) {
        byte[] bytes = Bytes.of(text);
        int code = keys.find(bytes, 0, bytes.length);
        return code == Texts.ABSENT ? 0 : counts[code];
    }

    @Override
    public Stream<String> eachKey() {
        return IntStream.range(1, keys.texts.size()).mapToObj(keys.texts::text);
    }

    private synchronized void add(IntUnaryOperator timesOfGroup, KeyList written, int first, int end) {
        for (int group = first; group < end; group++) {
            int times = timesOfGroup.applyAsInt(group);
            if (times == 0) {
                continue;
            }
            if (keys.texts.size() >= capacity || keys.texts.byteCount() > MOST_BYTES_PER_KEY * capacity) {
                forgetRare();
            }
            int code = written.codeIn(keys, group);
            if (code == counts.length) {
                grow();
            }
            counts[code] += times;
        }
    }

    /** Texts that are this many seldom stop there, and growing in steps would hash and copy them again each time. */
    private void grow() {
        boolean isMany = counts.length >= MANY;
        counts = Arrays.copyOf(counts, isMany ? capacity : Math.min(capacity, 2 * counts.length));
        if (isMany) {
            keys.reserve(capacity, MOST_BYTES_PER_KEY * capacity);
        }
    }

    private void forgetRare() {
        Texts old = keys.texts;
        long[] sorted = Arrays.copyOfRange(counts, 1, old.size());
        Arrays.sort(sorted);
        long median = sorted[sorted.length / 2];
        Dictionary before = keys;
        keys = new Dictionary();
        int exact = 1;
        for (int code = 1; code < old.size(); code++) {
            long count = counts[code];
            counts[code] = 0;
            if (count > median) {
                counts[keys.codeOf(before, code)] = count;
                exact += code < exactCodes ? 1 : 0;
            }
        }
        exactCodes = exact;
        error += median;
    }
}
