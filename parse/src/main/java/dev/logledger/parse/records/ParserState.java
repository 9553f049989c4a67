package dev.logledger.parse.records;

import dev.logledger.parse.formats.line.W3cHeader;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * The state that a chunk inherits from the lines before it.
 *
 * @param overflowing the streams, or {@link #ENTRY}, whose open record was too long to keep in one chunk
 */
public record ParserState(W3cHeader header, Set<String> overflowing) {
    static final String ENTRY = "*";

    public static ParserState parse(String text) {
        int end = text.indexOf('\n');
        return text.isEmpty()
                ? new ParserState(W3cHeader.NONE, Set.of())
                : new ParserState(
                        W3cHeader.parse(text.substring(end + 1)),
                        end == 0
                                ? Set.of()
                                : Set.copyOf(List.of(text.substring(0, end).split("\t"))));
    }

    @Override
    public String toString() {
        String text = String.join("\t", new TreeSet<>(overflowing)) + "\n" + header;
        return text.length() == 1 ? "" : text;
    }
}
