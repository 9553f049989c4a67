package dev.logledger.report.aggregate;

import dev.logledger.ledger.store.query.Event;
import dev.logledger.parse.row.Column;
import dev.logledger.report.count.Percentiles;
import dev.logledger.report.count.Sums;
import java.util.Set;

/** The figures of a set of rows: how many they are, and the sums and latency of the requests among them. */
public final class Measures implements Aggregate<Measures> {
    /** The columns that are measured. */
    public static final Set<Column> COLUMNS =
            Set.of(Column.IS_REQUEST, Column.STATUS, Column.BYTES, Column.DURATION_MS);

    public final Sums<RequestSum> sums = new Sums<>();
    public final Percentiles latency = new Percentiles();

    private long rows;

    @Override
    public void add(Event event) {
        rows += event.weight();
        if (event.isRequest()) {
            RequestSum.count(event, sums);
            if (event.durationMs() >= 0) {
                latency.add(event.durationMs(), event.weight());
            }
        }
    }

    @Override
    public void merge(Measures other) {
        rows += other.rows;
        sums.merge(other.sums);
        latency.merge(other.latency);
    }

    public long rows() {
        return rows;
    }

    public long requests() {
        return sums.get(RequestSum.REQUESTS);
    }
}
