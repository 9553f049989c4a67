package dev.logledger.report.aggregate;

import dev.logledger.ledger.store.query.Event;
import dev.logledger.report.count.Sums;
import org.jspecify.annotations.Nullable;

/** What is summed over requests. */
public enum RequestSum {
    REQUESTS,
    CLIENT_ERRORS,
    SERVER_ERRORS,
    BYTES;

    static void count(Event request, Sums<RequestSum> sums) {
        sums.add(REQUESTS, request.weight());
        sums.add(BYTES, Math.max(0, request.bytes()));
        if (CLIENT_ERRORS.holds(request)) {
            sums.add(CLIENT_ERRORS, request.weight());
        } else if (SERVER_ERRORS.holds(request)) {
            sums.add(SERVER_ERRORS, request.weight());
        }
    }

    /** For the two kinds of errors, whether the event is one. */
    public boolean holds(Event event) {
        return event.isRequest() && event.status() / 100 == statusClass();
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
