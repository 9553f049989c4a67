package dev.logledger.report.section;

import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.query.Event;
import dev.logledger.ledger.store.query.Selection;
import java.util.List;

/** Counts the selected rows for one part of the report. */
public interface SectionBuilder {
    /** Takes each selected row, requests and application entries alike. */
    void add(Event event);

    /** Called after the last row. None if it has nothing to say; the ledger is for what counting cannot answer. */
    List<Section> build(Ledger ledger, Selection selection);
}
