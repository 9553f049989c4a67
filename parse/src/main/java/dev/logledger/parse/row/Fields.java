package dev.logledger.parse.row;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.bytes.TextBuffer;
import dev.logledger.parse.text.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** Builds a row's {@code fields} object in one buffer for all rows. A name that is taken gets renamed. */
public final class Fields {

    private static final int FEW_NAMES = 32;
    private static final int NAMES_KEPT = 256;

    private final TextBuffer json = new TextBuffer();
    private final List<String> names = new ArrayList<>();
    /** Takes over the search for a name once there are many. */
    private final Set<String> manyNames = new HashSet<>();
    /** A bit for each name's hash, which rules out most repeats without a search. */
    private long nameBits;

    private final String[] keptNames = new String[NAMES_KEPT];
    private final byte[][] keptBytes = new byte[NAMES_KEPT][];
    private final int[] keptLengths = new int[NAMES_KEPT];

    /** Writes the few texts that need escapes, straight into the buffer. */
    private @Nullable JsonGenerator escaper;

    Fields() {}

    public void put(String name, byte[] utf8, int from, int to) {
        begin(name);
        if (Bytes.indexOfJsonSpecial(utf8, from, to) == to) {
            json.append('"').append(utf8, from, to).append('"');
        } else {
            writeEscaped(out -> out.writeUTF8String(utf8, from, to - from));
        }
    }

    public void put(String name, byte[] utf8) {
        put(name, utf8, 0, utf8.length);
    }

    /** Takes a value that is valid JSON already. */
    public void putJson(String name, byte[] value, int from, int to) {
        begin(name);
        json.append(value, from, to);
    }

    public int size() {
        return names.size();
    }

    void clear() {
        if (!names.isEmpty()) {
            names.clear();
            manyNames.clear();
            nameBits = 0;
        }
    }

    void moveTo(Row row) {
        if (!names.isEmpty()) {
            clear();
            json.append('}');
            row.setText(Column.FIELDS, json.bytes(), 0, json.length());
        }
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

    private void begin(String name) {
        if (names.isEmpty()) {
            json.clear().append('{');
        } else {
            json.append(',');
        }
        String free = freeName(name);
        names.add(free);
        nameBits |= 1L << free.hashCode();
        if (names.size() > FEW_NAMES) {
            manyNames.addAll(names.subList(manyNames.size(), names.size()));
        }
        writeName(free);
    }

    /** Rows mostly have the same names, so each name's bytes are kept in a place that its hash chooses. */
    private void writeName(String name) {
        int place = name.hashCode() & NAMES_KEPT - 1;
        if (name.equals(keptNames[place])) {
            json.append(keptBytes[place], 0, keptLengths[place]);
            return;
        }
        int start = json.length();
        writeEscaped(out -> out.writeString(name));
        json.append(':');
        keptNames[place] = name;
        // The array is padded, so that a short name can be copied by words.
        keptLengths[place] = json.length() - start;
        keptBytes[place] = Arrays.copyOfRange(json.bytes(), start, Math.max(json.length(), start + Bytes.SHORT_COPY));
    }

    private void writeEscaped(IOConsumer<JsonGenerator> writer) {
        try {
            escaper = escaper != null ? escaper : Json.generator(json.asStream());
            writer.accept(escaper);
            escaper.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
