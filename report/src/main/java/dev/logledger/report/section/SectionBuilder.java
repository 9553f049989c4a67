package dev.logledger.report.section;

import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.query.Event;
import dev.logledger.ledger.store.query.Selection;
import java.util.List;

/** Counts the selected rows for one part of the report. */
public interface SectionBuilder {
    /** Takes each selected row, requests and application entries alike. */
    void add(Event event);

    /**
     * Returns the sections after the last row, or none if there is nothing to report. {@code ledger} is for any further
     * queries.
     */
    List<Section> build(Ledger ledger, Selection selection);
}
