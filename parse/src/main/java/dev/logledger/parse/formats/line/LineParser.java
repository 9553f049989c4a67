package dev.logledger.parse.formats.line;

import dev.logledger.parse.row.Row;
import org.jspecify.annotations.Nullable;

/** Reads lines of one format. An instance serves one thread. */
public interface LineParser {
    /** Fills a cleared row and returns null, or says why not. */
    @Nullable
    Failure parse(Line line, Row row);

    /** A last try for a line that no format took: lets values hold quotes that do not pair up. */
    default boolean parseWithStrayQuotes(Line line, Row row) {
        return false;
    }
}
