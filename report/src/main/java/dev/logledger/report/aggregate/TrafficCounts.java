package dev.logledger.report.aggregate;

import dev.logledger.ledger.columns.Rows;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.row.Column;
import dev.logledger.report.count.TextCounter;
import dev.logledger.report.count.Timeline;
import dev.logledger.report.dimension.LocalClock;
import dev.logledger.report.dimension.Routes;

/** Requests in all and over time, and the routes that failed. */
public final class TrafficCounts {
    public final Measures totals = new Measures();
    public final Timeline<RequestSum> timeline;
    public final TextCounter missing = new TextCounter(TextCounter.SMALL);
    public final TextCounter failing = new TextCounter(TextCounter.SMALL);

    TrafficCounts(LocalClock clock) {
        timeline = new Timeline<>(clock);
    }

    void add(Rows requests) {
        Rows errors = requests.errors();
        Rows clientErrors = RequestSum.CLIENT_ERRORS.among(errors);
        Rows serverErrors = RequestSum.SERVER_ERRORS.among(errors);
        totals.add(requests.size(), requests, errors);
        timeline.countAndSum(requests, RequestSum.REQUESTS, Column.BYTES, RequestSum.BYTES);
        timeline.count(clientErrors, RequestSum.CLIENT_ERRORS);
        timeline.count(serverErrors, RequestSum.SERVER_ERRORS);
        countRoutes(clientErrors.between(Column.STATUS, 404, 404), missing);
        countRoutes(serverErrors, failing);
    }

    /** Counts by host and route. A dash stands for a request without a path. */
    static void countRoutes(Rows requests, TextCounter counter) {
        if (!requests.isEmpty()) {
            counter.add(
                    requests,
                    requests.texts(Column.HOST),
                    requests.map(
                            Column.PATH,
                            (path, from, to) -> from == to ? Bytes.of("-") : Routes.route(path, from, to)));
        }
    }
}
