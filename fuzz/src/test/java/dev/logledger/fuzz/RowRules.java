package dev.logledger.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;

/** What holds for every row, whatever made it. */
final class RowRules {
    private static final Pattern TIMESTAMP = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\dZ");
    private static final JsonFactory STRICT_JSON = new JsonFactory();

    private RowRules() {}

    static void check(Row row) {
        for (Column column : Column.ALL) {
            if (row.has(column) && column.type() == Column.Type.TEXT) {
                int start = row.textStart(column);
                assertArrayEquals(
                        row.text(column).getBytes(UTF_8),
                        Arrays.copyOfRange(row.textArray(column), start, start + row.textLength(column)),
                        () -> column + " is not UTF-8");
            }
        }
        checkRange(row, Column.STATUS, 100, 999);
        checkRange(row, Column.BYTES, 0, Long.MAX_VALUE);
        checkRange(row, Column.NANOS, 0, 999_999_999);
        assertTrue(!row.has(Column.DURATION_MS) || Double.isFinite(row.real(Column.DURATION_MS)), "duration");
        assertTrue(row.has(Column.TIMESTAMP) || !row.has(Column.NANOS), "nanos without a timestamp");
        if (row.has(Column.TIMESTAMP)) {
            String timestamp = row.text(Column.TIMESTAMP);
            assertTrue(TIMESTAMP.matcher(timestamp).matches(), timestamp);
            assertEquals(Instant.ofEpochSecond(row.epochSecond()).toString(), timestamp);
        }
        if (row.has(Column.FIELDS)) {
            String fields = row.text(Column.FIELDS);
            assertDoesNotThrow(() -> checkObject(fields), fields);
        }
        if (!row.format().label().matches("(cls|benthos)(/.*)?")) {
            assertEquals(DigestUtils.sha256Hex(row.raw()), row.text(Column.RAW_LINE_HASH));
        }
    }

    private static void checkRange(Row row, Column column, long least, long most) {
        long value = row.has(column) ? row.integer(column) : least;
        assertTrue(least <= value && value <= most, () -> column + " is " + value);
    }

    private static void checkObject(String json) throws IOException {
        try (JsonParser parser = STRICT_JSON.createParser(json)) {
            assertEquals(JsonToken.START_OBJECT, parser.nextToken());
            assertNull(parser.skipChildren().nextToken());
        }
    }
}
