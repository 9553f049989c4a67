package dev.logledger.pipeline.benthos;

import dev.logledger.bloblang.value.Limits;
import dev.logledger.bloblang.value.MappingException;
import dev.logledger.bloblang.value.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** One step on a batch of messages. Thread-safe. */
interface Processor {
    Map<String, BiFunction<Yaml, Builder, Processor>> TYPES = Map.ofEntries(
            Map.entry("mapping", MappingProcessors::mapping),
            Map.entry("bloblang", MappingProcessors::mapping),
            Map.entry("mutation", MappingProcessors::mutation),
            Map.entry("switch", SwitchProcessor::of),
            Map.entry("try", ErrorProcessors::attempt),
            Map.entry("catch", ErrorProcessors::recover),
            Map.entry("grok", GrokProcessor::of),
            Map.entry("parse_log", SyslogProcessor::of),
            Map.entry("unarchive", UnarchiveProcessor::of),
            Map.entry("dedupe", DedupeProcessor::of),
            Map.entry("resource", (label, builder) -> builder.processors.get(label)),
            Map.entry("log", LogProcessor::of));

    List<Message> process(List<Message> batch);

    static Processor of(Yaml component, Builder builder) {
        return builder.component(component, "processor", TYPES, (factory, type) -> factory.apply(type, builder));
    }

    static Processor chain(List<Yaml> components, Builder builder) {
        List<Processor> steps =
                components.stream().map(component -> of(component, builder)).toList();
        return batch -> {
            List<Message> messages = batch;
            for (Processor step : steps) {
                messages = step.process(messages);
            }
            return messages;
        };
    }

    /**
     * Returns a processor that replaces each message with the function's result for its batch and index. If the
     * function fails, the message passes on unchanged, with its error flag set.
     */
    static Processor each(BiFunction<List<Message>, Integer, List<Message>> function) {
        return batch -> {
            List<Message> results = new ArrayList<>(batch.size());
            for (int i = 0; i < batch.size(); i++) {
                try {
                    Limits.checkElements(results.size());
                    results.addAll(function.apply(batch, i));
                } catch (MappingException e) {
                    results.add(batch.get(i).withError(e.getMessage()));
                }
            }
            return results;
        };
    }
}
