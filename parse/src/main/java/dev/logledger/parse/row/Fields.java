package dev.logledger.parse.row;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.logledger.parse.text.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds a row's {@code fields} object, reusing one JSON generator for all rows. */
public final class Fields {
    private final Buffer buffer = new Buffer();
    private final List<String> names = new ArrayList<>();
    private @Nullable JsonGenerator generator;

    Fields() {}

    public void put(String name, byte[] utf8, int from, int to) {
        try {
            begin(name).writeUTF8String(utf8, from, to - from);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void put(String name, byte[] utf8) {
        put(name, utf8, 0, utf8.length);
    }

    /** Takes a value that is valid JSON already. */
    public void putJson(String name, byte[] json, int from, int to) {
        try {
            JsonGenerator out = begin(name);
            out.writeRawValue("");
            out.flush();
            buffer.write(json, from, to - from);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Adds metadata from outside the record, renamed if necessary so as not to hide one of the record's fields. */
    public void putAside(String name, byte[] utf8) {
        put(freeName(name), utf8);
    }

    public int size() {
        return names.size();
    }

    /** The name, with underscores before it if it is taken. */
    public String freeName(String name) {
        String free = name;
        while (names.contains(free)) {
            free = "_" + free;
        }
        return free;
    }

    private JsonGenerator begin(String name) throws IOException {
        if (generator == null) {
            generator = Json.generator(buffer);
        }
        if (names.isEmpty()) {
            buffer.reset();
            generator.writeStartObject();
        }
        names.add(name);
        generator.writeFieldName(name);
        return generator;
    }

    void clear() {
        if (!names.isEmpty()) {
            end();
        }
    }

    void moveTo(Row row) {
        if (!names.isEmpty()) {
            end();
            row.setText(Column.FIELDS, buffer.array(), 0, buffer.size());
        }
    }

    private void end() {
        names.clear();
        try {
            requireNonNull(generator).writeEndObject();
            generator.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static final class Buffer extends ByteArrayOutputStream {
        byte[] array() {
            return buf;
        }
    }
}
