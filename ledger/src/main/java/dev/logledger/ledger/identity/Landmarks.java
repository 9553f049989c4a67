package dev.logledger.ledger.identity;

import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.SourceLine;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Looks marks up among the first and last timed lines of all sources. It asks the database for each, until that has cost as
 * much as reading them all into a filter. Use one for a single turn.
 */
final class Landmarks {

    private static final int FILTER_BITS = 1 << 22;
    private static final int FEWEST_LOOKUPS = 100;

    private final Ledger ledger;
    private long lookupsLeft;
    private @Nullable BitSet filter;

    Landmarks(Ledger ledger) {
        this.ledger = ledger;
        lookupsLeft = FEWEST_LOOKUPS + ledger.sources.highestId() / 4;
    }

    List<SourceLine> at(int mark) {
        if (filter == null && --lookupsLeft < 0) {
            filter = new BitSet(FILTER_BITS);
            ledger.sources.forEachLandmark(this::add);
        }
        return filter == null || filter.get(mark & (FILTER_BITS - 1)) ? ledger.sources.atLandmark(mark) : List.of();
    }

    /** Takes a landmark that was stored in this turn. */
    void add(int mark) {
        if (filter != null) {
            filter.set(mark & (FILTER_BITS - 1));
        }
    }
}
