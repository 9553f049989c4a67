package dev.logledger.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.parse.pipeline.Flow;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.RecordSink;
import dev.logledger.parse.row.Reject;
import dev.logledger.parse.row.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Collects {@code --explain} output: a chunk's first records, with their fields after each pipeline step. */
final class Explanation implements RecordSink, Flow.Observer {
    static final int RECORDS = 5;

    private static final int SHOWN_OF_VALUE = 200;

    /** The lines to print for each record. */
    final List<List<String>> records = new ArrayList<>();

    private List<String> lines = new ArrayList<>();

    @Override
    public void record(long lineNo, String text) {
        lines.add("Line " + lineNo + ": " + shorten(text));
    }

    @Override
    public void step(int depth, String name, Map<String, String> values) {
        String indent = "  ".repeat(depth + 1);
        lines.add(indent + name);
        values.forEach((key, value) -> lines.add(indent + "    " + key + " = " + shorten(value)));
    }

    @Override
    public void row(Row row, long end) {
        end("Row: "
                + row.values().entrySet().stream()
                        .filter(column ->
                                column.getKey().compareTo(Column.FIELDS) < 0 && column.getKey() != Column.RAW_LINE_HASH)
                        .map(column -> column.getKey().label() + "="
                                + shorten(column.getValue().toString()) + ", ")
                        .collect(Collectors.joining())
                + "the rest in fields");
    }

    @Override
    public void reject(Reject reject, long end) {
        if (lines.isEmpty()) {
            record(reject.lineNo(), new String(reject.raw(), UTF_8));
        }
        end("Rejected as " + reject.kind().label() + ": " + reject.reason());
    }

    @Override
    public void drop(long lineNo, int lineCount, long end) {
        end("Dropped, as nothing is left of it");
    }

    @Override
    public void skip(long end) {}

    private void end(String outcome) {
        lines.add("  " + outcome);
        if (records.size() < RECORDS) {
            records.add(lines);
        }
        lines = new ArrayList<>();
    }

    private static String shorten(String text) {
        return text.length() > SHOWN_OF_VALUE ? text.substring(0, SHOWN_OF_VALUE) + "..." : text;
    }
}
