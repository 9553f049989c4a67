package dev.logledger.report.aggregate;

import static java.util.Objects.requireNonNull;

import dev.logledger.ledger.traffic.Machines;
import dev.logledger.ledger.store.query.Event;
import dev.logledger.ledger.traffic.Memo;
import dev.logledger.report.count.Counter;
import dev.logledger.ledger.traffic.Visitors;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds logs that record the same requests, as a proxy's and its application's do. It samples requests by their path and
 * minute, so that every log keeps the same ones, and compares them second by second.
 */
public final class DoubleLogging implements Aggregate<DoubleLogging> {
    private static final int CAPACITY = 40_000;
    private static final int LOGS_COMPARED = 30;
    /** Busy paths coincide in any two logs. How often shows when one log is moved by this many seconds. */
    private static final int CHANCE_SHIFT = 23;

    private static final double LEAST_SHARE = 0.7;
    private static final int FEWEST_REQUESTS = 10;
    /** A health check reaches all servers at once, so one or two paths prove nothing. */
    private static final int FEWEST_PATHS = 3;

    /** Most of the requests in {@code smaller} are also in {@code larger}. */
    public record Twins(Log larger, Log smaller) {}

    /** @param hash of the path, the status and the minute */
    private record Sample(long hash, int path, int secondOfMinute) {
        Sample movedBy(int seconds) {
            return new Sample(hash, path, Math.floorMod(secondOfMinute + seconds, 60));
        }
    }

    private final Map<Log, Map<Sample, Long>> samples = new HashMap<>();
    private final Memo<Boolean> isMonitor = new Memo<>(agent -> Machines.kindOf(agent) == Machines.Kind.MONITOR);
    private int size;
    /** The sample keeps one hash in 2^level. */
    private int level;

    @Override
    public void add(Event request) {
        if (request.isRequest() && request.hasTime() && !request.path().isEmpty()) {
            int path = request.path().hashCode();
            long hash = Visitors.hash("", (Math.floorDiv(request.second(), 60) * 1000 + request.status()) << 28 ^ path);
            if (isKept(hash) && !isMonitor.of(request.agent())) {
                add(Log.of(request), new Sample(hash, path, Math.floorMod(request.second(), 60)), request.weight());
            }
        }
    }

    @Override
    public void merge(DoubleLogging other) {
        thinTo(Math.max(level, other.level));
        other.samples.forEach((log, theirs) -> theirs.forEach((sample, count) -> add(log, sample, count)));
    }

    public List<Twins> twins() {
        Counter<Log> sizes = new Counter<>();
        samples.forEach((log, kept) -> kept.values().forEach(count -> sizes.add(log, count)));
        List<Log> logs =
                sizes.top(LOGS_COMPARED).stream().map(Map.Entry::getKey).toList();
        List<Twins> found = new ArrayList<>();
        for (int i = 0; i < logs.size(); i++) {
            for (Log smaller : logs.subList(i + 1, logs.size())) {
                if (isWithin(requireNonNull(samples.get(smaller)), requireNonNull(samples.get(logs.get(i))))) {
                    found.add(new Twins(logs.get(i), smaller));
                }
            }
        }
        return found;
    }

    private static boolean isWithin(Map<Sample, Long> smaller, Map<Sample, Long> larger) {
        long all = 0;
        long matched = 0;
        long byChance = 0;
        Set<Integer> paths = new HashSet<>();
        for (Map.Entry<Sample, Long> sample : smaller.entrySet()) {
            long count = sample.getValue();
            long near = Math.min(count, near(larger, sample.getKey()));
            all += count;
            matched += near;
            byChance += Math.min(count, near(larger, sample.getKey().movedBy(CHANCE_SHIFT)));
            if (near > 0) {
                paths.add(sample.getKey().path);
            }
        }
        return paths.size() >= FEWEST_PATHS
                && matched - byChance >= FEWEST_REQUESTS
                && matched - byChance >= LEAST_SHARE * (all - byChance);
    }

    /** Two servers may log one request a second apart. */
    private static long near(Map<Sample, Long> log, Sample sample) {
        return log.getOrDefault(sample.movedBy(-1), 0L)
                + log.getOrDefault(sample, 0L)
                + log.getOrDefault(sample.movedBy(1), 0L);
    }

    private void add(Log log, Sample sample, long count) {
        if (isKept(sample.hash)
                && samples.computeIfAbsent(log, key -> new HashMap<>()).merge(sample, count, Long::sum) == count
                && ++size > CAPACITY) {
            thinTo(level + 1);
        }
    }

    private boolean isKept(long hash) {
        return Long.numberOfLeadingZeros(hash) >= level;
    }

    private void thinTo(int newLevel) {
        level = newLevel;
        samples.values().forEach(kept -> kept.keySet().removeIf(sample -> !isKept(sample.hash)));
        size = samples.values().stream().mapToInt(Map::size).sum();
    }
}
