package dev.logledger.parse.pipeline;

import dev.logledger.parse.formats.field.Vocabulary;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One record on its way through a pipeline. Steps change it in place. */
public final class Flow {
    /** Receives the values after each step, to explain a pipeline to its author. */
    public interface Observer {
        void record(long lineNo, String text);

        /** @param depth how far the step is nested, from 0 */
        void step(int depth, String name, Map<String, String> values);
    }

    /** The line number of a record that must not depend on earlier ones. */
    public static final long ALONE = 0;

    /** The record's text, its lines joined by line feeds. For a pipeline that takes rows, it is the row as JSON. */
    public final String text;

    /** The number of the record's first line, or {@link #ALONE}. */
    public final long lineNo;

    public final Map<String, String> values = new LinkedHashMap<>();
    /** The keys from {@link Pipeline#droppedKeys} that this record had. */
    public final List<String> droppedKeys = new ArrayList<>();

    /** The row being built. A step that parses the record's time sets it here. */
    public final Row row;

    public final @Nullable Observer observer;

    private final Map<Column, List<String>> namesOfColumns = new EnumMap<>(Column.class);
    private boolean timeSettled;
    private @Nullable String json;
    Map<String, List<String>> groups = Map.of();

    public Flow(String text, long lineNo, Row row, @Nullable Observer observer) {
        this.text = text;
        this.lineNo = lineNo;
        this.row = row;
        this.observer = observer;
    }

    /**
     * Returns the keys under which a value may be held. A layout's values are keyed by column name, but users may also
     * refer to them by the server's variable name.
     */
    public List<String> namesOf(String name) {
        if (namesOfColumns.isEmpty()) {
            return List.of(name);
        }
        Vocabulary.Term term = RowMapper.VOCABULARY.term(name);
        Stream<Column> columns = term == null ? Stream.empty() : term.variable().columns().stream();
        return Stream.concat(
                        Stream.of(name),
                        columns.flatMap(column -> namesOfColumns.getOrDefault(column, List.of()).stream()))
                .distinct()
                .toList();
    }

    /**
     * Whether the value under {@code found} is exactly what the server logged as {@code name}, and not a part of it or
     * a converted time.
     */
    public boolean isVerbatim(String name, String found) {
        Vocabulary.Term term = name.equals(found) ? null : RowMapper.VOCABULARY.term(name);
        return term == null
                || (term.variable().columns().size() == 1 && term.variable().column() != Column.TIMESTAMP);
    }

    /** Removes a value under all its names, along with any nested values extracted from it. */
    public void remove(String name) {
        namesOf(name).forEach(values::remove);
        groups.getOrDefault(name, List.of()).forEach(values::remove);
        values.keySet().removeIf(other -> other.startsWith(name) && other.startsWith(".", name.length()));
    }

    /** Gives the result as a JSON object, in place of {@link #values}. */
    public void setJson(String object) {
        json = object;
    }

    public @Nullable String json() {
        return json;
    }

    void nameColumn(Column column, List<String> names) {
        namesOfColumns.put(column, names);
    }

    /** Records that a step has set the row's time or found none, so that no other value becomes the timestamp. */
    public void settleTime() {
        timeSettled = true;
    }

    boolean isTimeSettled() {
        return timeSettled;
    }
}
