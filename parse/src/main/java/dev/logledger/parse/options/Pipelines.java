package dev.logledger.parse.options;

import dev.logledger.parse.pipeline.Pipeline;
import dev.logledger.parse.records.RecordStart;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The pipelines that records go through.
 *
 * @param main every record goes through it
 * @param fallbacks added by a replay, for the records that nothing else takes
 */
public record Pipelines(@Nullable PipelineConfig main, List<PipelineConfig> fallbacks) {
    public static final Pipelines NONE = new Pipelines(null, List.of());

    public boolean isEmpty() {
        return main == null && fallbacks.isEmpty();
    }

    public Optional<Pipeline> compiledMain() {
        return Optional.ofNullable(main).map(PipelineConfig::compiled);
    }

    public List<Pipeline> compiledFallbacks() {
        return fallbacks.stream().map(PipelineConfig::compiled).toList();
    }

    /** Whether the main one takes whole records, and not the values that a format found. */
    public boolean readsText() {
        return compiledMain().filter(Pipeline::readsText).isPresent();
    }

    /** The text of the rule by which the main one joins lines into records. */
    public Optional<String> recordRule() {
        return compiledMain().map(Pipeline::recordStart).map(RecordStart::text);
    }

    /** Whether one can give another row for the same record, as one that reads the clock does. */
    public boolean varies() {
        return compiled().anyMatch(Pipeline::varies);
    }

    /** Whether one counts records, and so must see them one after another. */
    public boolean needsOrder() {
        return compiled().anyMatch(Pipeline::needsOrder);
    }

    /** The keys whose values they are written to remove. */
    public List<String> droppedKeys() {
        return compiled().flatMap(pipeline -> pipeline.droppedKeys().stream()).toList();
    }

    private Stream<Pipeline> compiled() {
        return Stream.concat(Stream.ofNullable(main), fallbacks.stream()).map(PipelineConfig::compiled);
    }
}
