package dev.logledger.report.render;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.logledger.ledger.store.query.StoredRow;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.text.Json;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;

/** Writes stored rows as {@code parse} writes new ones: an object a line, without NULLs, and with {@code fields} as an object. */
public final class JsonLines implements Closeable {
    private final JsonGenerator json;

    public JsonLines(OutputStream out) throws IOException {
        json = Json.printingGenerator(out);
    }

    public void write(StoredRow row) throws IOException {
        write(row, Map.of());
    }

    /** @param more further members, which say something about the row */
    public void write(StoredRow row, Map<String, Object> more) throws IOException {
        json.writeStartObject();
        for (Map.Entry<Column, Object> value : row.values().entrySet()) {
            json.writeFieldName(value.getKey().label());
            if (value.getKey() == Column.FIELDS) {
                json.writeRawValue(Json.escapeControls(row.text(Column.FIELDS)));
            } else {
                JsonValues.write(json, value.getValue());
            }
        }
        json.writeStringField("file", row.file().path());
        if (!row.file().origin().isEmpty()) {
            json.writeStringField("origin", row.file().origin());
        }
        JsonValues.writeMembers(json, List.copyOf(more.keySet()), List.copyOf(more.values()));
        json.writeEndObject();
        json.writeRaw('\n');
    }

    /** Flushes the stream too. */
    public void flush() throws IOException {
        json.flush();
    }

    /** Flushes the stream, and leaves it open. */
    @Override
    public void close() throws IOException {
        json.close();
    }
}
