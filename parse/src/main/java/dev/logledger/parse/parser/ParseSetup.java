package dev.logledger.parse.parser;

import dev.logledger.parse.chunks.Boundaries;
import dev.logledger.parse.formats.DetectedFormats;
import dev.logledger.parse.formats.FormatContext;
import dev.logledger.parse.formats.envelope.KubernetesPath;
import dev.logledger.parse.formats.time.Times;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.pipeline.Pipeline;
import dev.logledger.parse.records.Containers;
import dev.logledger.parse.records.RecordBoundaries;
import dev.logledger.parse.records.RuledRecords;
import dev.logledger.parse.records.RunningState;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Everything that determines a chunk's rows, apart from its bytes and its file's modification time. It is stored with
 * the rows, so that any machine can reproduce them.
 *
 * @param zone the zone of times that have none
 * @param path the file's path if rows can depend on it; else empty
 */
public record ParseSetup(ReadOptions options, DetectedFormats detected, ZoneId zone, String path) {
    /** In {@link #versions}, the name for what no one format owns: detection, joining lines, times, URLs and levels. */
    private static final String SHARED_RULES = "*";

    private static final int VERSION_OF_SHARED_RULES = 3;

    /** In {@link #versions}, the name for what a redaction removes. */
    public static final String REDACTION_RULES = "*redaction";

    private static final int VERSION_OF_REDACTION_RULES = 3;

    public ParseSetup(ReadOptions options, DetectedFormats detected, String path) {
        this(options, detected, options.zone(), relevant(options, path));
    }

    /**
     * @param currentPath the file's path, used only if this setup has none
     */
    public ParseSetup withOptions(ReadOptions other, DetectedFormats newDetected, String currentPath) {
        return new ParseSetup(
                other,
                newDetected,
                Objects.requireNonNullElse(other.line().zone(), zone),
                path.isEmpty() ? relevant(other, currentPath) : path);
    }

    /** Returns the version of each format that this setup may use and that is past its first, and of the rules that they share. */
    public Map<String, String> versions() {
        Map<String, String> versions = new TreeMap<>(Map.of(SHARED_RULES, Integer.toString(VERSION_OF_SHARED_RULES)));
        Stream.concat(options.formats().catalog().all().stream(), options.formats().allowed().stream())
                .filter(format -> format.version() > 1)
                .forEach(format -> versions.put(format.name(), Integer.toString(format.version())));
        if (options.activeRedaction().isActive()) {
            versions.put(REDACTION_RULES, Integer.toString(VERSION_OF_REDACTION_RULES));
        }
        return versions;
    }

    /** Returns the state that starts before a source's first line. */
    public RunningState newRunningState() {
        return new RunningState(detected.traits(), zone);
    }

    public Boundaries boundaries() {
        return boundaries(options, () -> detected, zone);
    }

    /** Returns the rule for where chunks may end. It consults {@code detected} again at each chunk. */
    public static Boundaries boundaries(ReadOptions options, Supplier<DetectedFormats> detected, ZoneId zone) {
        Optional<RuledRecords> ruled = ruledRecords(options);
        return ruled.isPresent()
                ? ruled.get()
                : new RecordBoundaries(
                        containers(options),
                        () -> detected.get().withAccessLog(options.formats().isAccessLog()),
                        zone);
    }

    /** Returns the main pipeline's record assembler if that pipeline parses the lines itself; else empty. */
    static Optional<RuledRecords> ruledRecords(ReadOptions options) {
        return options.pipelines()
                .compiledMain()
                .filter(Pipeline::readsText)
                .map(pipeline ->
                        new RuledRecords(pipeline.recordStart(), options.lineEncoding(), options.maxLineBytes()));
    }

    private static String relevant(ReadOptions options, String path) {
        return !path.equals("-")
                        && (options.hasPipelines()
                                || !KubernetesPath.labels(path).isEmpty())
                ? path
                : "";
    }

    static Containers containers(ReadOptions options) {
        return new Containers(options.formats().envelopes());
    }

    FormatContext newContext(Instant modifiedAt) {
        Times times = new Times(zone, modifiedAt);
        times.setDateOrder(detected.traits().dateOrder());
        times.setHabits(detected.traits().habits());
        return new FormatContext(
                times,
                detected.withAccessLog(options.formats().isAccessLog()),
                options.line().zone() != null,
                options.formats().allowed(),
                Set.copyOf(options.formats().given()));
    }
}
