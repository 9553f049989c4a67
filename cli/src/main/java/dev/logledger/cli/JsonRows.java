package dev.logledger.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.logledger.parse.chunks.Chunk;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.RecordSink;
import dev.logledger.parse.row.Reject;
import dev.logledger.parse.row.Row;
import dev.logledger.parse.row.Tally;
import dev.logledger.parse.text.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.output.ByteArrayOutputStream;

/** One chunk's rows as JSON lines, and its rejects. */
final class JsonRows implements RecordSink {
    private static final List<SerializedString> NAMES = Column.ALL.stream()
            .map(column -> new SerializedString(column.label()))
            .toList();

    final Tally tally = new Tally();
    final List<Reject> rejects = new ArrayList<>();
    /** Whether the chunk ends in an unterminated line, which may still be being written. */
    final boolean unfinished;

    private final ByteArrayOutputStream text;
    private final JsonGenerator json;

    JsonRows(Chunk chunk) {
        unfinished = chunk.provisional() && chunk.bytes()[chunk.length() - 1] != '\n';
        text = new ByteArrayOutputStream();
        try {
            json = Json.printingGenerator(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void row(Row row, long end) {
        tally.row(row, end);
        try {
            json.writeStartObject();
            for (Column column : Column.ALL) {
                if (row.has(column)) {
                    json.writeFieldName(NAMES.get(column.ordinal()));
                    writeValue(row, column);
                }
            }
            json.writeEndObject();
            json.writeRaw('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void reject(Reject reject, long end) {
        tally.reject(reject, end);
        rejects.add(reject);
    }

    @Override
    public void redacted(String name, long end) {
        tally.redacted(name, end);
    }

    @Override
    public void skip(long end) {
        tally.skip(end);
    }

    @Override
    public void drop(long lineNo, int lineCount, long end) {
        tally.drop(lineNo, lineCount, end);
    }

    void writeTo(OutputStream out) throws IOException {
        json.close();
        text.writeTo(out);
    }

    private void writeValue(Row row, Column column) throws IOException {
        if (column == Column.FIELDS) {

            json.writeRawValue(Json.escapeControls(row.text(column)));
            return;
        }
        switch (column.type()) {
            case TEXT -> json.writeString(row.text(column));
            case INTEGER -> json.writeNumber(row.integer(column));
            case REAL -> json.writeNumber(row.real(column));
        }
    }
}
