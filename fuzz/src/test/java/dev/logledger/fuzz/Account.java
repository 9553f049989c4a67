package dev.logledger.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.RecordSink;
import dev.logledger.parse.row.Reject;
import dev.logledger.parse.row.RejectKind;
import dev.logledger.parse.row.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Checks each record against the log that it came from, and notes what became of it. */
final class Account implements RecordSink {
    /** Padding and a byte-order mark before a line's text, and the CR of its ending. */
    private static final Pattern FRAMING = Pattern.compile("\\r\\z|^\\x00*(\\xef\\xbb\\xbf)?");

    private final String log;
    private final List<String> lines;
    private final List<Object> records = new ArrayList<>();
    private long counted;

    Account(byte[] bytes) {
        log = new String(bytes, ISO_8859_1);
        List<String> pieces = List.of(log.split("\n", -1));
        lines = pieces.subList(0, pieces.size() - (log.isEmpty() || log.endsWith("\n") ? 1 : 0)).stream()
                .map(line -> FRAMING.matcher(line).replaceAll(""))
                .toList();
    }

    @Override
    public void row(Row row, long end) {
        RowRules.check(row);
        checkBytes(
                row.raw(),
                row.integer(Column.LINE_NO),
                row.integer(Column.LINE_COUNT),
                row.integer(Column.BYTE_OFFSET));
        add(row.integer(Column.LINE_COUNT), row.values());
    }

    @Override
    public void reject(Reject reject, long end) {
        assertFalse(reject.reason().isBlank(), "a reject has no reason");
        if (reject.kind() != RejectKind.TOO_LONG) {
            assertTrue(reject.column() >= 1 && reject.column() <= reject.raw().length + 1, reject.reason());
            checkBytes(reject.raw(), reject.lineNo(), reject.lineCount(), reject.byteOffset());
        }
        add(reject.lineCount(), List.of(reject.lineNo(), reject.lineCount(), reject.kind(), reject.reason()));
    }

    @Override
    public void skip(long end) {
        add(1, "skipped up to " + end);
    }

    @Override
    public void drop(long lineNo, int lineCount, long end) {
        add(lineCount, "dropped line " + lineNo);
    }

    /** What became of each record, once all have come. */
    List<Object> close() {
        assertEquals(lines.size(), counted, "ok + bad + skipped + dropped");
        return records;
    }

    private void add(long lineCount, Object outcome) {
        counted += lineCount;
        records.add(outcome);
    }

    private void checkBytes(byte[] raw, long lineNo, long lineCount, long offset) {
        String[] own = new String(raw, ISO_8859_1).split("\r?\n", -1);
        assertEquals(lineCount, own.length, "line count");
        assertEquals(lines.get((int) lineNo - 1), own[0], "first line");
        assertTrue(log.startsWith(own[0], (int) offset), "byte offset");
        // Lines of a container's other stream may stand between them.
        List<String> rest = lines.subList((int) lineNo - 1, lines.size());
        for (String line : own) {
            assertTrue(rest.contains(line), () -> "not in the log: " + line);
            rest = rest.subList(rest.indexOf(line) + 1, rest.size());
        }
    }
}
