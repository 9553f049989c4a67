package dev.logledger.parse.formats.line;

import dev.logledger.parse.row.Row;
import org.jspecify.annotations.Nullable;

/** Reads lines of one format. Not thread-safe. */
public interface LineParser {
    /** Fills a cleared row and returns null, or says why not. */
    @Nullable
    Failure parse(Line line, Row row);

    /** A last attempt that allows unpaired quotes inside values. Returns whether it filled the row. */
    default boolean parseWithStrayQuotes(Line line, Row row) {
        return false;
    }
}
