package dev.logledger.parse.row;

import dev.logledger.parse.bytes.TextBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds a row's {@code fields} object in one buffer for all rows. A name that is taken gets renamed. */
public final class Fields {
    private final TextBuffer json = new TextBuffer();
    private final JsonStrings strings = new JsonStrings(json);
    private final FieldNames names = new FieldNames(json, strings);

    /** The start and the end of each value in the buffer, one after another. */
    private int[] valueBounds = new int[32];

    private int size;
    private boolean hasObject;

    Fields() {}

    public void put(String name, byte[] utf8, int from, int to) {
        begin(name);
        strings.write(utf8, from, to);
        end();
    }

    public void put(String name, byte[] utf8) {
        put(name, utf8, 0, utf8.length);
    }

    /** Takes a value that is valid JSON already, with no blanks around it. */
    public void putJson(String name, byte[] value, int from, int to) {
        begin(name);
        json.append(value, from, to);
        hasObject |= value[from] == '{';
        end();
    }

    /** How many values have been put since the row was cleared or finished. */
    public int size() {
        return size;
    }

    /**
     * Returns an object that stands for just the names of a finished row's {@code fields}, in their order. It is null if the text
     * was not built here or has a nested object; otherwise {@link #valueBounds} holds the places of all its values.
     */
    public @Nullable Object flatNamesKey(byte[] text) {
        return text == json.bytes() && !hasObject ? names.key() : null;
    }

    /** The start and the end of each value of the last finished object, one after another. */
    public int[] valueBounds() {
        return valueBounds;
    }

    /** How many values the last finished object has. */
    public int finishedSize() {
        return names.size();
    }

    void clear() {
        size = 0;
    }

    void moveTo(Row row) {
        if (size > 0) {
            names.keepFirst(size);
            clear();
            json.append('}');
            row.setText(Column.FIELDS, json.bytes(), 0, json.length());
        }
    }

    private void begin(String name) {
        if (size == 0) {
            json.clear();
            hasObject = false;
        }
        json.append(size == 0 ? '{' : ',');
        names.write(size, name);
        valueBounds = 2 * size < valueBounds.length ? valueBounds : Arrays.copyOf(valueBounds, 4 * size);
        valueBounds[2 * size] = json.length();
    }

    private void end() {
        valueBounds[2 * size++ + 1] = json.length();
    }
}
