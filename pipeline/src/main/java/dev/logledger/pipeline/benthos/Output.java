package dev.logledger.pipeline.benthos;

import dev.logledger.bloblang.value.Message;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Where a run's messages go. */
interface Output {
    interface Factory {
        Output build(Yaml options, Builder builder);
    }

    Map<String, Factory> TYPES = Map.of(
            "stdout", (options, builder) -> StreamOutputs.stdout(options),
            "file", StreamOutputs::file,
            "drop", (options, builder) -> (message, sinks) -> {},
            "resource", (label, builder) -> builder.outputs.get(label),
            "switch", RoutingOutputs::byCheck,
            "broker", RoutingOutputs::broker,
            "fallback", RoutingOutputs::fallback);

    /**
     * @throws MappingException if a check or a path cannot be evaluated for the message
     */
    void write(Message message, Sinks sinks) throws IOException;

    static Output of(Yaml component, Builder builder) {
        if (component.isAbsent()) {
            return StreamOutputs.stdout(component);
        }
        Output output = builder.component(component, "output", TYPES, (factory, type) -> factory.build(type, builder));
        Processor processors = Processor.chain(component.get("processors").elements(), builder);
        return (message, sinks) -> {
            for (Message result : processors.process(List.of(message))) {
                if (result.error() != null && !result.error().equals(message.error())) {
                    builder.log.accept("ERROR: " + result.error());
                }
                output.write(result, sinks);
            }
        };
    }
}
