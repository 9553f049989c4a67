package dev.logledger.report.aggregate;

import dev.logledger.ledger.columns.Rows;
import dev.logledger.parse.row.Column;
import dev.logledger.report.count.Percentiles;
import dev.logledger.report.count.Sums;

/** The figures of a set of rows: how many they are, and the sums and latency of the requests among them. Counting is thread-safe. */
public final class Measures {
    public final Sums<RequestSum> sums = new Sums<>();
    public final Percentiles latency = new Percentiles();
    private long rows;

    public void add(Rows all) {
        Rows requests = all.requests();
        add(all.size(), requests, requests.errors());
    }

    void add(int count, Rows requests, Rows errors) {
        Sums<RequestSum> more = new Sums<>();
        if (!requests.isEmpty()) {
            more.add(RequestSum.REQUESTS, requests.size());
            more.add(
                    RequestSum.CLIENT_ERRORS,
                    RequestSum.CLIENT_ERRORS.among(errors).size());
            more.add(
                    RequestSum.SERVER_ERRORS,
                    RequestSum.SERVER_ERRORS.among(errors).size());
            more.add(RequestSum.BYTES, requests.sum(Column.BYTES));
            latency.add(requests);
        }
        synchronized (this) {
            rows += count;
            sums.merge(more);
        }
    }

    public long rows() {
        return rows;
    }

    public long requests() {
        return sums.get(RequestSum.REQUESTS);
    }
}
