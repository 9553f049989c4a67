package dev.logledger.parse.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.field.JsonPairs;
import dev.logledger.parse.formats.field.Pairs;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the members of the JSON objects that go into and out of a pipeline. Each call reuses the last one's pairs. */
final class JsonMembers {
    private static final Map<String, Integer> TRUTHS = Map.of("true", 1, "1", 1, "false", 0, "0", 0);

    private final Line line = new Line(UTF_8);
    private final JsonPairs json = new JsonPairs();

    /** Returns empty if the text is no JSON object. */
    Optional<Pairs> ofText(String text) {
        return read(Bytes.of(text.strip())) == null ? Optional.of(json.pairs) : Optional.empty();
    }

    Pairs ofResult(String object) {
        Failure failure = read(Bytes.of(object));
        if (failure != null) {
            throw new StepException("the result cannot be stored: expected " + failure.expected());
        }
        return json.pairs;
    }

    Pairs ofFields(Row row) {
        json.pairs.clear();
        if (row.has(Column.FIELDS)) {
            int start = row.textStart(Column.FIELDS);
            line.view(row.textArray(Column.FIELDS), start, start + row.textLength(Column.FIELDS));
            json.read(line);
        }
        return json.pairs;
    }

    static void putField(Pairs.Pair pair, Row row) {
        if (pair.kind == Pairs.Kind.TEXT) {
            row.fields().put(pair.name, pair.bytes, pair.from, pair.to);
        } else {
            row.fields().putJson(pair.name, pair.bytes, pair.from, pair.to);
        }
    }

    /** Fills a column of 1 or 0, if the pair has its name and a truth value. */
    static void fillFlag(Column column, Pairs.Pair pair, Row row) {
        Integer truth = pair.name.equals(column.label()) ? TRUTHS.get(pair.text()) : null;
        if (truth != null) {
            row.setInteger(column, truth);
        }
    }

    private @Nullable Failure read(byte[] bytes) {
        line.view(bytes, 0, bytes.length);
        return json.read(line);
    }
}
