package dev.logledger.report.count;

import dev.logledger.ledger.columns.Capacity;
import dev.logledger.ledger.store.query.Span;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts keys in bounded memory. When full it evicts the rarer half, and its counts become lower bounds. Counting is thread-safe. */
public final class Counter<K extends Comparable<K>> implements Counts<K> {
    private static final int CAPACITY = 100_000;
    private static final long MOST_CHARACTERS = Capacity.upTo(8_000_000);

    private static final class Count {
        long times;
        long first = Long.MAX_VALUE;
        long last = Long.MIN_VALUE;
    }

    private final Map<K, Count> counts = new HashMap<>();
    private long characters;
    private boolean estimate;

    public synchronized void add(K key, long times) {
        countOf(key).times += times;
    }

    /** Also notes when the key was first and last seen. */
    public synchronized void add(K key, long times, long second) {
        add(key, times, second, second);
    }

    /** A first second past the last stands for none. */
    public synchronized void add(K key, long times, long first, long last) {
        Count count = countOf(key);
        count.times += times;
        count.first = Math.min(count.first, first);
        count.last = Math.max(count.last, last);
    }

    private Count countOf(K key) {
        Count count = counts.get(key);
        if (count == null) {
            if (counts.size() == CAPACITY || characters > MOST_CHARACTERS) {
                forgetRare();
            }
            count = new Count();
            counts.put(key, count);
            characters += key.toString().length();
        }
        return count;
    }

    private void forgetRare() {
        long median = sortedCounts()[counts.size() / 2];
        int[] left = {counts.size() / 2};
        counts.values().removeIf(count -> count.times < median && left[0]-- > 0);
        counts.values().removeIf(count -> count.times == median && left[0]-- >= 0);
        characters = counts.keySet().stream()
                .mapToLong(key -> key.toString().length())
                .sum();
        estimate = true;
    }

    private long[] sortedCounts() {
        return counts.values().stream().mapToLong(count -> count.times).sorted().toArray();
    }

    /** Returns up to {@code limit} keys with their counts, commonest first. */
    public List<Map.Entry<K, Long>> top(int limit) {
        long[] sorted = sortedCounts();
        long least = sorted.length > limit ? sorted[sorted.length - limit] : 0;
        return counts.entrySet().stream()
                .filter(entry -> entry.getValue().times >= least)
                .map(entry -> Map.entry(entry.getKey(), entry.getValue().times))
                .sorted(Map.Entry.<K, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .limit(limit)
                .toList();
    }

    /** Returns the counts under other keys. Those whose new key is null are left out. */
    public <G extends Comparable<G>> Counter<G> grouped(Function<K, @Nullable G> group) {
        Counter<G> groups = new Counter<>();
        counts.forEach((key, count) -> {
            G joined = group.apply(key);
            if (joined != null) {
                groups.add(joined, count.times, count.first, count.last);
            }
        });
        groups.estimate |= estimate;
        return groups;
    }

    @Override
    public long count(K key) {
        Count count = counts.get(key);
        return count == null ? 0 : count.times;
    }

    /** The seconds from a key's first sighting to its last, if it was ever seen with a time. */
    public Optional<Span> seen(K key) {
        return Optional.ofNullable(counts.get(key))
                .filter(count -> count.first <= count.last)
                .map(count -> new Span(count.first, count.last + 1));
    }

    public Set<K> keys() {
        return Collections.unmodifiableSet(counts.keySet());
    }

    public long total() {
        return counts.values().stream().mapToLong(count -> count.times).sum();
    }

    @Override
    public Stream<K> eachKey() {
        return counts.keySet().stream();
    }

    @Override
    public boolean isEstimate() {
        return estimate;
    }
}
