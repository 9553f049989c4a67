package dev.logledger.report.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes rows as JSON objects. */
final class JsonValues {
    private JsonValues() {}

    static void writeObject(JsonGenerator json, List<String> names, List<@Nullable Object> values) throws IOException {
        json.writeStartObject();
        for (int i = 0; i < names.size(); i++) {
            json.writeObjectField(
                    names.get(i), values.get(i) instanceof byte[] bytes ? new String(bytes, UTF_8) : values.get(i));
        }
        json.writeEndObject();
    }
}
