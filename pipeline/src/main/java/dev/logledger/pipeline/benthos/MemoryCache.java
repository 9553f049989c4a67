package dev.logledger.pipeline.benthos;

import dev.logledger.bloblang.value.GoDurations;
import dev.logledger.bloblang.value.MappingException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The {@code memory} cache. In a stream its keys expire by the clock. For logs, each has keys of its own that do not expire,
 * so that no row depends on the speed of the load or on the other files in it. Not thread-safe.
 */
final class MemoryCache {
    private static final Map<String, Function<Yaml, MemoryCache>> TYPES = Map.of("memory", MemoryCache::new);
    private static final int MOST_LOGS = 1000;

    private final Set<String> initialKeys;
    private final Yaml ttlOption;
    private final long ttlNanos;
    private final long startedAt = System.nanoTime();
    /** The keys of the logs that wait for more lines, the longest waiting first. */
    private final Map<String, RecentKeys> waiting = new LinkedHashMap<>();

    private RecentKeys keys = new RecentKeys();
    /** Null in a stream. */
    private @Nullable String log;

    private long lineNo;

    private MemoryCache(Yaml options) {
        options.allowing("default_ttl", "compaction_interval", "init_values", "shards");
        initialKeys = options.get("init_values").members().keySet();
        ttlOption = options.get("default_ttl");
        long ttl = nanos(ttlOption, "5m");
        Yaml compaction = options.get("compaction_interval");
        // Bento turns expiry off along with compaction.
        ttlNanos =
                compaction.text("60s").isEmpty() || nanos(compaction, "60s") == 0 ? Long.MAX_VALUE : Math.max(0, ttl);
    }

    static MemoryCache of(Yaml component, Builder builder) {
        return builder.component(component, "cache", TYPES, Function::apply);
    }

    private static long nanos(Yaml option, String otherwise) {
        try {
            return GoDurations.parse(option.text(otherwise)).toNanos();
        } catch (MappingException e) {
            throw option.mistake("expected " + option.name() + " to be a duration such as 60s or 1h30m.");
        }
    }

    /** Returns false if the key is there already. */
    boolean add(String key) {
        if (initialKeys.contains(key)) {
            return false;
        } else if (log != null) {
            return keys.add(key, lineNo);
        }
        long now = System.nanoTime() - startedAt;
        keys.forgetUpTo(now - ttlNanos);
        return keys.add(key, now);
    }

    /**
     * Says which line the next keys come from. Keys from that line on are forgotten, because a log's last line is read
     * again when it grows, and must not be its own duplicate.
     */
    void moveTo(String path, long line) {
        if (!path.equals(log)) {
            switchTo(path);
        }
        lineNo = line;
        keys.forgetFrom(line);
    }

    private void switchTo(String path) {
        RecentKeys resumed = waiting.remove(path);
        if (log != null) {
            waiting.put(log, keys);
        }
        log = path;
        keys = resumed == null ? new RecentKeys() : resumed;
        int held = waiting.values().stream().mapToInt(RecentKeys::size).sum();
        for (Iterator<RecentKeys> oldest = waiting.values().iterator();
                held > RecentKeys.MOST || waiting.size() > MOST_LOGS;
                oldest.remove()) {
            held -= oldest.next().size();
        }
    }

    Stream<String> warningsForLogs() {
        return ttlOption.isAbsent()
                ? Stream.empty()
                : Stream.of("default_ttl applies only to 'logledger run'; here dedupe remembers the last "
                        + RecentKeys.MOST + " keys of each file, until the command ends");
    }
}
