package dev.logledger.parse.redaction;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.chunks.Chunk;
import dev.logledger.parse.chunks.Lines;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Replaces the values in the columns of a CSV file that have one of the names, also in a line that is cut. */
final class NamedColumns {
    private final byte[] header;
    private final char delimiter;
    private final boolean hasQuotes;
    private final BitSet named = new BitSet();
    private final List<List<String>> namesByColumn = new ArrayList<>();

    NamedColumns(Names names, String header, char delimiter) {
        this.header = Bytes.of(header);
        this.delimiter = delimiter;
        hasQuotes = delimiter != '\t' || header.contains("\"");
        for (int from = 0, column = 0; from < this.header.length; column++) {
            int to = valueEnd(this.header, from, this.header.length);
            String name = new String(this.header, from, to - from, UTF_8)
                    .replace("\"", "")
                    .strip();
            namesByColumn.add(names.covering(name));
            named.set(column, !namesByColumn.get(column).isEmpty());
            from = to + 1;
        }
    }

    void find(Findings findings) {
        Chunk chunk = findings.chunk;
        for (Lines lines = new Lines(chunk); !named.isEmpty() && lines.advance(); ) {
            if (!isHeader(lines)) {
                for (int from = lines.start(), column = 0; from < lines.end() && column < named.length(); column++) {
                    int to = valueEnd(chunk.bytes(), from, lines.end());
                    if (named.get(column)) {
                        findings.add(from, to, namesByColumn.get(column));
                    }
                    from = to + 1;
                }
            }
        }
    }

    private boolean isHeader(Lines lines) {
        return Arrays.equals(
                Bytes.of(new String(
                                lines.bytes(),
                                lines.start(),
                                Math.min(lines.end() - lines.start(), header.length + 8),
                                UTF_8)
                        .strip()),
                header);
    }

    /** A quote that opens no value is text. */
    private int valueEnd(byte[] bytes, int from, int to) {
        int at = Bytes.skip(bytes, from, to, ' ');
        while (hasQuotes && at < to && bytes[at] == '"') {
            at = Math.min(to, Bytes.indexOf(bytes, at + 1, to, '"') + 1);
        }
        return Bytes.indexOf(bytes, at, to, delimiter);
    }
}
