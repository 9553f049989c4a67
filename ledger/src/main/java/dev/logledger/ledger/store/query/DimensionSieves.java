package dev.logledger.ledger.store.query;

import java.util.function.Predicate;

/** Chooses rows by the values of dimensions, which are defined in a later module. */
public interface DimensionSieves {
    /** For a selection that has neither {@link Filter#WHERE} nor {@link Filter#EXCLUDE}. */
    DimensionSieves NONE = (name, test, reader) -> {
        throw new IllegalStateException("this selection was made without dimensions");
    };

    /** Returns what lets through the rows whose value passes the test. A row without one is tested as the empty text. */
    Sieve where(String name, Predicate<String> test, PartReader reader);
}
