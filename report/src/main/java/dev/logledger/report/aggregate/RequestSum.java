package dev.logledger.report.aggregate;

import dev.logledger.ledger.columns.Rows;
import dev.logledger.report.count.Sums;
import org.jspecify.annotations.Nullable;

/** What is summed over requests. */
public enum RequestSum {
    REQUESTS,
    CLIENT_ERRORS,
    SERVER_ERRORS,
    BYTES;

    /** For the two kinds of errors, the requests that are such. */
    public Rows among(Rows requests) {
        return requests.ofStatusClass(statusClass());
    }

    /** For the two kinds of errors, the first digit of their statuses. */
    public int statusClass() {
        return this == SERVER_ERRORS ? 5 : 4;
    }

    /** This sum's share of the requests, or null if there are none. */
    public @Nullable Double rateIn(Sums<RequestSum> sums) {
        return sums.get(REQUESTS) == 0 ? null : (double) sums.get(this) / sums.get(REQUESTS);
    }
}
