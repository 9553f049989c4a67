package dev.logledger.report.count;

import java.util.HashSet;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Counts distinct visitors by day. Past a limit it keeps an ever smaller sample of them, chosen by their hashes. */
public final class Visitors {
    private static final int CAPACITY = 500_000;

    private final NavigableMap<Long, Set<Long>> days = new TreeMap<>();
    private int size;
    /** The sample keeps one visitor in 2^level. */
    private int level;

    public void add(long day, String ip, long agentHash) {
        add(day, hash(ip, agentHash));
    }

    public void merge(Visitors other) {
        thinTo(Math.max(level, other.level));
        other.days.forEach((day, hashes) -> hashes.forEach(hash -> add(day, hash)));
    }

    private void add(long day, long hash) {
        Set<Long> seen = days.computeIfAbsent(day, key -> new HashSet<>());
        if (Long.numberOfLeadingZeros(hash) >= level && seen.add(hash) && ++size > CAPACITY) {
            thinTo(level + 1);
        }
    }

    private void thinTo(int newLevel) {
        level = newLevel;
        days.replaceAll((key, hashes) -> hashes.stream()
                .filter(kept -> Long.numberOfLeadingZeros(kept) >= level)
                .collect(Collectors.toSet()));
        size = days.values().stream().mapToInt(Set::size).sum();
    }

    /** 64-bit FNV-1a, mixed afterwards because sampling uses the high bits, which FNV distributes poorly. */
    public static long hash(String text, long seed) {
        long hash = seed ^ 0xcbf29ce484222325L;
        for (int i = 0; i < text.length(); i++) {
            hash = (hash ^ text.charAt(i)) * 0x100000001b3L;
        }
        return new SplittableRandom(hash).nextLong();
    }

    public NavigableMap<Long, Long> byDay() {
        NavigableMap<Long, Long> counts = new TreeMap<>();
        days.forEach((day, hashes) -> counts.put(day, (long) hashes.size() << level));
        return counts;
    }

    /** The sum over all days. */
    public long total() {
        return (long) size << level;
    }

    public boolean isEstimate() {
        return level > 0;
    }
}
