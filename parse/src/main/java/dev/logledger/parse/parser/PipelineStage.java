package dev.logledger.parse.parser;

import dev.logledger.parse.formats.field.Pairs;
import dev.logledger.parse.formats.time.Times;
import dev.logledger.parse.pipeline.Flow;
import dev.logledger.parse.pipeline.Pipeline;
import dev.logledger.parse.pipeline.RowMapper;
import dev.logledger.parse.pipeline.StepException;
import dev.logledger.parse.row.FormatId;
import dev.logledger.parse.row.Row;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs one pipeline on records, and turns its results into rows. Not thread-safe. */
final class PipelineStage {
    private final Pipeline pipeline;
    private final Pipeline.Runner runner;
    private final RowMapper mapper;
    private final FormatId alone;
    private final List<String> droppedKeys;

    /** Matches a dropped key followed by a value in plain text. Null if that check does not apply. */
    private final @Nullable Pattern droppedPair;

    /** @param skipsVarying whether a pipeline whose results vary is left out, and gives an empty row for each record */
    PipelineStage(Pipeline pipeline, Times times, String path, boolean skipsVarying) {
        this.pipeline = pipeline;
        runner = skipsVarying && pipeline.varies() ? flow -> flow.setJson("{}") : pipeline.newRunner(times, path);
        mapper = new RowMapper(times);
        alone = FormatId.ofPipeline(pipeline.name(), null);
        droppedKeys = pipeline.droppedKeys();
        droppedPair = skipsVarying || pipeline.readsText() || droppedKeys.isEmpty()
                ? null
                : Pattern.compile(droppedKeys.stream()
                        .map(Pattern::quote)
                        .collect(Collectors.joining("|", "(?<![\\w.-])(?:", ")(?:\\\\?\"\\s*:|=)")));
    }

    boolean readsText() {
        return pipeline.readsText();
    }

    /**
     * Runs the pipeline on one record. Returns false if no value is left, which drops the record.
     *
     * @param row already filled by a format, unless the pipeline reads text
     * @throws StepException if a step fails
     */
    boolean run(String text, Row row, Flow.@Nullable Observer observer) {
        Flow flow = new Flow(text, row, observer);
        if (pipeline.readsText()) {
            row.clear();
            mapper.reset();
        } else {
            mapper.take(row, flow);
        }
        if (observer != null && !pipeline.readsText()) {
            observer.step(0, "read as " + row.format(), flow.values);
        }
        runner.run(flow);
        if (flow.values.size() > Pairs.MOST) {
            throw new StepException("the pipeline gave more than " + Pairs.MOST + " fields");
        }
        // A truncated JSON line is read as plain text, so a dropped key's value would leak through the message.
        if (droppedPair != null
                && row.format().innermost().equals(FormatId.TEXT)
                && flow.values.values().stream()
                        .anyMatch(value -> droppedPair.matcher(value).find())) {
            throw new StepException("it is plain text that holds a key which the pipeline drops");
        }
        String json = flow.json();
        if (json == null) {
            mapper.give(flow, row);
        } else {
            mapper.giveJson(json, row);
        }
        row.setFormat(pipeline.readsText() ? alone : FormatId.ofPipeline(pipeline.name(), row.format()));
        row.setDroppedKeys(droppedKeys, flow.droppedKeys);
        row.finish();
        return json != null || !flow.values.isEmpty();
    }
}
