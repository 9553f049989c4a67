package dev.logledger.ledger.store.query;

import java.util.List;
import java.util.function.Consumer;

/** Gives counters their events, in no particular order. The receiver may be called on another thread, one at a time. */
public interface EventSource {
    void read(Selection selection, Projection projection, Consumer<Event> receiver);

    /** Gives the selected events among the latest rows of each log, at a cost that does not grow with the database. */
    void readSample(Selection selection, Projection projection, Consumer<Event> receiver);

    /** Gives only the 4xx and 5xx responses and the error entries that lie in any of the spans. */
    void readFailures(Selection selection, List<Span> spans, Projection projection, Consumer<Event> receiver);
}
