package dev.logledger.pipeline.benthos;

import dev.logledger.bloblang.value.JsonWriter;
import dev.logledger.bloblang.value.LocalZone;
import dev.logledger.bloblang.value.MappingException;
import dev.logledger.bloblang.value.Message;
import dev.logledger.parse.formats.time.Times;
import dev.logledger.parse.pipeline.Flow;
import dev.logledger.parse.pipeline.Pipeline;
import dev.logledger.parse.pipeline.StepException;
import dev.logledger.parse.records.RecordStart;
import dev.logledger.parse.text.LogledgerException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives each line to a config's processors as one message. */
final class BenthosPipeline implements Pipeline {
    private record Labelled(String label, Processor processor) {}

    private final List<Labelled> steps = new ArrayList<>();
    private final List<String> warnings;
    private final List<String> droppedKeys;
    private final Map<String, String> variables;
    private final boolean varies;
    private final boolean counts;
    private final @Nullable LogledgerException whyUnusable;

    BenthosPipeline(Config config, Builder builder, Map<String, String> variables) {
        for (Yaml component : config.processors()) {
            steps.add(new Labelled(
                    Builder.typeOf(component, "processor").name() + " (step " + (steps.size() + 1) + ")",
                    Processor.of(component, builder)));
        }
        warnings = builder.warnings();
        droppedKeys = builder.droppedKeys();
        this.variables = variables;
        varies = !variables.isEmpty() || builder.varies();
        counts = builder.counts();
        whyUnusable = null;
    }

    /**
     * A placeholder for a stored config that cannot be compiled here, as when its variables or files are missing. It
     * cannot run, but its rows can still be checked against their lines.
     */
    BenthosPipeline(LogledgerException whyUnusable) {
        this.whyUnusable = whyUnusable;
        warnings = List.of();
        droppedKeys = List.of();
        variables = Map.of();
        varies = true;
        counts = false;
    }

    @Override
    public String name() {
        return "benthos";
    }

    @Override
    public boolean readsText() {
        return true;
    }

    @Override
    public @Nullable RecordStart recordStart() {
        return null;
    }

    @Override
    public boolean varies() {
        return varies;
    }

    @Override
    public boolean needsOrder() {
        return counts;
    }

    @Override
    public List<String> warnings() {
        return warnings;
    }

    @Override
    public List<String> droppedKeys() {
        return droppedKeys;
    }

    @Override
    public Runner newRunner(Times times, String path) {
        if (whyUnusable != null) {
            throw new LogledgerException(
                    "Cannot run the remembered pipeline: " + whyUnusable.getMessage(), whyUnusable);
        }
        Message template = path.isEmpty() ? Message.of("") : Message.of("").withMetadata("path", path);
        return flow -> {
            try {
                LocalZone.within(times.assumedZone(), () -> run(template.withPayload(flow.text), flow))
                        .ifPresent(flow::setJson);
            } catch (MappingException e) {
                throw new StepException("the result cannot be stored: " + e.getMessage());
            }
        };
    }

    /** Returns the result as a JSON object, or empty if the line is deleted. */
    private Optional<String> run(Message line, Flow flow) {
        List<Message> messages = List.of(line);
        String failure = null;
        for (Labelled step : steps) {
            noteDroppedKeys(messages, flow);
            messages = step.processor.process(messages);
            String error = firstError(messages);
            failure = error == null
                    ? null
                    : failure != null && failure.endsWith(error) ? failure : step.label + ": " + error;
            if (flow.observer != null) {
                flow.observer.step(
                        0, error == null ? step.label : step.label + " leaves it flagged: " + error, shown(messages));
            }
        }
        if (failure != null) {
            throw new StepException(Environment.conceal(failure, variables));
        } else if (messages.isEmpty()) {
            return Optional.empty();
        }
        Object result = messages.size() == 1
                ? asObject(messages.get(0))
                : Map.of(
                        "messages",
                        messages.stream().map(BenthosPipeline::asObject).toList());
        return Optional.of(JsonWriter.compact(result));
    }

    /** A mapping does not report what it removed, so a key counts as dropped if any step's input contains it. */
    private void noteDroppedKeys(List<Message> messages, Flow flow) {
        for (String key : droppedKeys) {
            if (!flow.droppedKeys.contains(key)
                    && (flow.text.contains(key)
                            || messages.stream()
                                    .anyMatch(message -> message.text().contains(key)))) {
                flow.droppedKeys.add(key);
            }
        }
    }

    private static @Nullable String firstError(List<Message> messages) {
        for (Message message : messages) {
            if (message.error() != null) {
                return message.error();
            }
        }
        return null;
    }

    private static Object asObject(Message message) {
        try {
            if (message.value() instanceof Map) {
                return message.value();
            }
            return Map.of("message", message.isRaw() ? message.text() : message.value());
        } catch (MappingException notJson) {
            return Map.of("message", message.text());
        }
    }

    private static Map<String, String> shown(List<Message> messages) {
        Map<String, String> shown = new LinkedHashMap<>();
        messages.forEach(message ->
                shown.put(messages.size() == 1 ? "content" : "content " + (shown.size() + 1), message.text()));
        return shown;
    }
}
