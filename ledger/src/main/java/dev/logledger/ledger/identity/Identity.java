package dev.logledger.ledger.identity;

import dev.logledger.ledger.store.KnownFile;
import dev.logledger.ledger.store.PrunedLines;
import dev.logledger.ledger.store.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an input turns out to be. */
public sealed interface Identity {

    /**
     * It holds a source's end, and whatever follows in it is that source's next lines.
     *
     * @param ancestor null if only its content shows that
     */
    record Continuation(
            Source source, KnownFile.Trim trim, @Nullable Ancestor ancestor) implements Identity {}

    /** All that it holds is these lines of a source: so many, after so many others. */
    record Copy(
            Source source,
            long linesBefore,
            long lines,
            @Nullable Ancestor ancestor) implements Identity {}

    /** It is a loaded file with a change after so many lines. */
    record Edit(Source source, long sameLines, @Nullable Ancestor ancestor) implements Identity {}

    /**
     * It is a new source.
     *
     * @param related the sources that it shares lines with, whether or not those are overlaps
     * @param parent the source of the file that it was, before it went another way
     * @param supersedes a short source that was made of its first lines, before there were enough to show whose they are
     */
    record NewSource(
            List<Overlap> overlaps,
            PrunedLines pruned,
            List<Source> related,
            @Nullable Source parent,
            @Nullable Source supersedes)
            implements Identity {}
}
