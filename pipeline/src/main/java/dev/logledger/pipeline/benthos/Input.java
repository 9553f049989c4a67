package dev.logledger.pipeline.benthos;

import dev.logledger.bloblang.value.Message;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** Where a run's messages come from. */
interface Input {
    Map<String, BiFunction<Yaml, Builder, Input>> TYPES = Map.of(
            "generate", GenerateInput::new,
            "stdin", (options, builder) -> StreamInputs.stdin(options),
            "file", (options, builder) -> StreamInputs.files(options));

    interface Receiver {
        void accept(List<Message> batch) throws IOException;

        /** Called when the next message may take a while to arrive. */
        void idle() throws IOException;
    }

    void read(InputStream stdin, Receiver receiver) throws IOException;

    static Input of(Yaml component, Builder builder) {
        return component.isAbsent()
                ? StreamInputs.stdin(component)
                : builder.component(component, "input", TYPES, (factory, type) -> factory.apply(type, builder));
    }
}
