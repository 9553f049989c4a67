package dev.logledger.pipeline.cls;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.field.Pairs;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.pipeline.StepException;
import java.util.List;
import java.util.function.BiConsumer;

/** Extracts each member of a JSON object. Nested values stay JSON text, for a child processor to parse. */
final class JsonObject extends Extractor {
    static final ProcessorType TYPE =
            new ProcessorType("processor_json", List.of(Setting.SOURCE_KEY, Setting.KEEP_SOURCE), JsonObject::new);

    private JsonObject(Detail detail) {
        super(detail);
    }

    @Override
    void extract(String text, Scope.Tools tools, BiConsumer<String, String> values) {
        byte[] bytes = Bytes.of(text.strip());
        tools.line().view(bytes, 0, bytes.length);
        Failure failure = tools.json().read(tools.line());
        if (failure != null) {
            throw new StepException("expected " + (failure == Failure.NOT_MINE ? "a JSON object" : failure.expected()));
        }
        Pairs members = tools.json().pairs;
        for (int i = 0; i < members.size(); i++) {
            values.accept(members.get(i).name, members.get(i).text());
        }
    }
}
