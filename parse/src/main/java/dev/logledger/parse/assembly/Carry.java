package dev.logledger.parse.assembly;

import dev.logledger.parse.format.Header;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * What a chunk needs to know of the lines before it.
 *
 * @param overflowing the streams, or {@link #ENTRY}, whose open record was too long to keep in one chunk
 */
public record Carry(Header header, Set<String> overflowing) {
    static final String ENTRY = "*";

    public static Carry parse(String text) {
        int end = text.indexOf('\n');
        return text.isEmpty()
                ? new Carry(Header.NONE, Set.of())
                : new Carry(
                        Header.parse(text.substring(end + 1)),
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
