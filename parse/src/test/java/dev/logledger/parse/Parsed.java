package dev.logledger.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonParser;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.chunks.Chunking;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.parser.StreamParser;
import dev.logledger.parse.row.RecordSink;
import dev.logledger.parse.row.Reject;
import dev.logledger.parse.row.Row;
import dev.logledger.parse.row.Tally;
import dev.logledger.parse.text.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What some bytes parse to, through the public entry point. */
final class Parsed implements RecordSink {
    static final Instant MODIFIED = Instant.parse("2024-06-01T00:00:00Z");
    static final String TIME = "[12/May/2024:14:22:01 +0000]";
    static final String COMBINED = "192.0.2.1 - - " + TIME
            + " \"GET /a?b=c HTTP/1.1\" 200 5123 \"https://example.com/\" \"Example/1.0 (X11)\"";

    final List<Map<String, Object>> rows = new ArrayList<>();
    final List<Reject> rejects = new ArrayList<>();
    final Tally tally = new Tally();

    static Parsed of(String... lines) {
        return of(ReadOptions.NONE, lines);
    }

    static Parsed of(ReadOptions options, String... lines) {
        return of((String.join("\n", lines) + "\n").getBytes(UTF_8), options, new Chunking(1 << 19, 1 << 15));
    }

    static Parsed of(byte[] bytes) {
        return of(bytes, ReadOptions.NONE, new Chunking(1 << 19, 1 << 15));
    }

    static Parsed of(byte[] bytes, ReadOptions options, Chunking chunking) {
        return of(bytes, options, chunking, "/a.log");
    }

    static Parsed of(byte[] bytes, ReadOptions options, Chunking chunking, String path) {
        return of(bytes, options, chunking, path, MODIFIED);
    }

    static Parsed of(byte[] bytes, ReadOptions options, Chunking chunking, String path, Instant modified) {
        Parsed all = new Parsed();
        try (StreamParser parser = new StreamParser(options, chunking)) {
            boolean text = parser.parse(
                    () -> new ByteArrayInputStream(bytes), path, () -> modified, chunk -> new Parsed(), part -> {
                        all.rows.addAll(part.rows);
                        all.rejects.addAll(part.rejects);
                        all.tally.add(part.tally);
                    });
            assertThat(text).as("is text").isTrue();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return all;
    }

    /** A row's fields, each as text. It fails if they are not one valid JSON object. */
    static Map<String, String> fields(Map<String, Object> row) {
        byte[] json = Bytes.of((String) row.getOrDefault("fields", "{}"));
        Map<String, String> fields = new HashMap<>();
        try (JsonParser parser = Json.parser(json, 0, json.length)) {
            parser.nextToken();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                fields.put(name, parser.skipChildren().getText());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(row.toString(), e);
        }
        return fields;
    }

    /** The only row, of input that has no reject. */
    Map<String, Object> row() {
        assertThat(rejects).extracting(Reject::reason).isEmpty();
        assertThat(rows).hasSize(1);
        return rows.get(0);
    }

    @Override
    public void row(Row row, long end) {
        Map<String, Object> named = new LinkedHashMap<>();
        row.values().forEach((column, value) -> named.put(column.label(), value));
        rows.add(named);
        tally.row(row, end);
    }

    @Override
    public void reject(Reject reject, long end) {
        rejects.add(reject);
        tally.reject(reject, end);
    }

    @Override
    public void skip(long end) {
        tally.skip(end);
    }
}
