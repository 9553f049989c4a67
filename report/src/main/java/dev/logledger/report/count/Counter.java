package dev.logledger.report.count;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Counts keys in bounded memory. When full it evicts the rarer half, and its counts become lower bounds. */
public final class Counter<K extends Comparable<K>> {
    private static final int CAPACITY = 100_000;
    private static final long MOST_CHARACTERS = 12_000_000;

    private final Map<K, long[]> counts = new HashMap<>();
    private long characters;
    private boolean estimate;

    public void add(K key) {
        add(key, 1);
    }

    public void add(K key, long times) {
        long[] count = counts.get(key);
        if (count != null) {
            count[0] += times;
            return;
        } else if (counts.size() == CAPACITY || characters > MOST_CHARACTERS) {
            forgetRare();
        }
        counts.put(key, new long[] {times});
        characters += key.toString().length();
    }

    private void forgetRare() {
        long median =
                counts.values().stream().mapToLong(count -> count[0]).sorted().toArray()[counts.size() / 2];
        int[] left = {counts.size() / 2};
        counts.values().removeIf(count -> count[0] < median && left[0]-- > 0);
        counts.values().removeIf(count -> count[0] == median && left[0]-- >= 0);
        characters = counts.keySet().stream()
                .mapToLong(key -> key.toString().length())
                .sum();
        estimate = true;
    }

    /** Returns up to {@code limit} keys with their counts, commonest first. */
    public List<Map.Entry<K, Long>> top(int limit) {
        long[] sorted =
                counts.values().stream().mapToLong(count -> count[0]).sorted().toArray();
        long least = sorted.length > limit ? sorted[sorted.length - limit] : 0;
        return counts.entrySet().stream()
                .filter(entry -> entry.getValue()[0] >= least)
                .map(entry -> Map.entry(entry.getKey(), entry.getValue()[0]))
                .sorted(Map.Entry.<K, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .limit(limit)
                .toList();
    }

    public void forEach(BiConsumer<K, Long> visitor) {
        counts.forEach((key, count) -> visitor.accept(key, count[0]));
    }

    public boolean isEstimate() {
        return estimate;
    }
}
