package dev.logledger.parse.row;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.logledger.parse.text.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds a row's {@code fields} object, reusing one JSON generator for all rows. A name that is taken gets renamed. */
public final class Fields {
    private static final int FEW_NAMES = 32;

    private final Buffer buffer = new Buffer();
    private final List<String> names = new ArrayList<>();

    /** Takes over the search for a name once there are many. */
    private final Set<String> manyNames = new HashSet<>();

    /** A bit for each name's hash, which rules out most repeats without a search. */
    private long nameBits;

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

    public int size() {
        return names.size();
    }

    /** Returns the name, with an underscore before it if it is taken, and a number after it if that is taken too. */
    private String freeName(String name) {
        String free = isTaken(name) ? "_" + name : name;
        for (int number = names.size(); isTaken(free); number++) {
            free = name + "_" + number;
        }
        return free;
    }

    private boolean isTaken(String name) {
        return (nameBits >> name.hashCode() & 1) == 1 && (names.size() > FEW_NAMES ? manyNames : names).contains(name);
    }

    private JsonGenerator begin(String name) throws IOException {
        if (generator == null) {
            generator = Json.generator(buffer);
        }
        if (names.isEmpty()) {
            buffer.reset();
            generator.writeStartObject();
        }
        String free = freeName(name);
        names.add(free);
        nameBits |= 1L << free.hashCode();
        if (names.size() > FEW_NAMES) {
            manyNames.addAll(names.subList(manyNames.size(), names.size()));
        }
        generator.writeFieldName(free);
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
        manyNames.clear();
        nameBits = 0;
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
