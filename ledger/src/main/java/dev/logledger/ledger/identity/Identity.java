package dev.logledger.ledger.identity;

import dev.logledger.ledger.store.KnownFile;
import dev.logledger.ledger.store.PrunedLines;
import dev.logledger.ledger.store.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How an input relates to the stored sources. */
public sealed interface Identity {

    /**
     * The input contains a source's end, and anything after that is the source's next lines.
     *
     * @param ancestor null if the input was recognised by its content alone
     */
    record Continuation(
            Source source, KnownFile.Trim trim, @Nullable Ancestor ancestor) implements Identity {}

    /** The input contains only stored lines: {@code lines} lines of the source, after its first {@code linesBefore}. */
    record Copy(
            Source source,
            long linesBefore,
            long lines,
            @Nullable Ancestor ancestor) implements Identity {}

    /** The input is an edited version of a loaded file. Its first {@code sameLines} lines are unchanged. */
    record Edit(Source source, long sameLines, @Nullable Ancestor ancestor) implements Identity {}

    /**
     * The input is a new source.
     *
     * @param related the sources that share lines with the input, whether or not those lines are overlaps
     * @param parent the source of the ancestor that the input diverged from
     * @param supersedes a short source created from the input's first lines, before there were enough of them to be
     *     recognised as an overlap
     */
    record NewSource(
            List<Overlap> overlaps,
            PrunedLines pruned,
            List<Source> related,
            @Nullable Source parent,
            @Nullable Source supersedes)
            implements Identity {}
}
