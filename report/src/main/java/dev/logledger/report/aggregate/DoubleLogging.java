package dev.logledger.report.aggregate;

import static java.util.Objects.requireNonNull;

import dev.logledger.ledger.columns.Rows;
import dev.logledger.ledger.columns.TextColumn;
import dev.logledger.ledger.columns.Texts;
import dev.logledger.ledger.store.query.RowScanner;
import dev.logledger.ledger.traffic.Machines;
import dev.logledger.ledger.traffic.Memo;
import dev.logledger.parse.row.Column;
import dev.logledger.report.count.Counter;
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
public final class DoubleLogging {
    private static final int CAPACITY = 16_000;
    private static final int LOGS_COMPARED = 30;

    /** Multiplying by it spreads neighbouring numbers over the high bits, by which samples are chosen. */
    private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;
    /** Busy paths coincide in any two logs. How often shows when one log is moved by this many seconds. */
    private static final int CHANCE_SHIFT = 23;

    private static final double LEAST_SHARE = 0.7;
    private static final int FEWEST_REQUESTS = 10;
    /** A health check reaches all servers at once, so one or two paths prove nothing. */
    private static final int FEWEST_PATHS = 3;

    /** Most of the requests in {@code smaller} are also in {@code larger}. */
    public record Duplicate(Log larger, Log smaller) {}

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
    private volatile int level;

    void add(Rows requests, RowScanner scanner) {
        Rows compared = requests.having(Column.TIMESTAMP)
                .where(Column.USER_AGENT, Texts.Test.of(agent -> !isMonitor.of(agent)));
        TextColumn paths = compared.texts(Column.PATH);
        long[] pathHashes = compared.hashesOf(Column.PATH);
        long[] seconds = compared.numbers(Column.TIMESTAMP);
        long[] statuses = compared.numbers(Column.STATUS);
        long[] sources = compared.numbers(Column.SOURCE_ID);
        Map<Long, Log> logs = new HashMap<>();
        for (int i = 0; i < compared.size(); i++) {
            int row = compared.indexes()[i];
            long path = pathHashes[i];
            long hash = (path + Math.floorDiv(seconds[row], 60) * 1000 + statuses[row]) * GOLDEN_RATIO;
            if (paths.codes()[row] != Texts.ABSENT && isKept(hash)) {
                add(
                        logs.computeIfAbsent(sources[row], source -> Log.of(scanner.fileOf(source))),
                        new Sample(hash, (int) path, Math.floorMod(seconds[row], 60)));
            }
        }
    }

    public List<Duplicate> duplicates() {
        Counter<Log> sizes = new Counter<>();
        samples.forEach((log, kept) -> kept.values().forEach(count -> sizes.add(log, count)));
        List<Log> logs =
                sizes.top(LOGS_COMPARED).stream().map(Map.Entry::getKey).toList();
        List<Duplicate> found = new ArrayList<>();
        for (int i = 0; i < logs.size(); i++) {
            for (Log smaller : logs.subList(i + 1, logs.size())) {
                if (isWithin(requireNonNull(samples.get(smaller)), requireNonNull(samples.get(logs.get(i))))) {
                    found.add(new Duplicate(logs.get(i), smaller));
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

    private synchronized void add(Log log, Sample sample) {
        if (isKept(sample.hash)
                && samples.computeIfAbsent(log, key -> new HashMap<>()).merge(sample, 1L, Long::sum) == 1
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
