package dev.logledger.report.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.logledger.report.table.Breakdown;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes rows as JSON objects. */
final class JsonValues {
    private JsonValues() {}

    static void writeObject(JsonGenerator json, List<String> names, List<@Nullable Object> values) throws IOException {
        json.writeStartObject();
        writeMembers(json, names, values);
        json.writeEndObject();
    }

    static void writeMembers(JsonGenerator json, List<String> names, List<@Nullable Object> values) throws IOException {
        for (int i = 0; i < names.size(); i++) {
            json.writeFieldName(names.get(i));
            write(json, values.get(i));
        }
    }

    static void write(JsonGenerator json, @Nullable Object value) throws IOException {
        if (value instanceof Breakdown breakdown) {
            json.writeStartArray();
            for (Map.Entry<String, Long> entry : breakdown.entries()) {
                writeObject(json, List.of("value", "count"), List.of(entry.getKey(), entry.getValue()));
            }
            json.writeEndArray();
        } else {
            json.writeObject(value instanceof byte[] bytes ? new String(bytes, UTF_8) : value);
        }
    }
}
