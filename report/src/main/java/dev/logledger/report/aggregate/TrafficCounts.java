package dev.logledger.report.aggregate;

import dev.logledger.ledger.store.query.Event;
import dev.logledger.report.count.Counter;
import dev.logledger.report.count.Timeline;
import dev.logledger.report.dimension.LocalClock;
import dev.logledger.report.dimension.Routes;

/** Requests in all and over time, and the routes that failed. */
public final class TrafficCounts implements Aggregate<TrafficCounts> {
    public final Measures totals = new Measures();
    public final Timeline<RequestSum> timeline;
    public final Counter<String> missing = new Counter<>();
    public final Counter<String> failing = new Counter<>();

    TrafficCounts(LocalClock clock) {
        timeline = new Timeline<>(clock);
    }

    @Override
    public void add(Event request) {
        if (!request.isRequest()) {
            return;
        }
        totals.add(request);
        if (request.hasTime()) {
            RequestSum.count(request, timeline.at(request.second()));
        }
        if (request.status() == 404 || RequestSum.SERVER_ERRORS.holds(request)) {
            (request.status() == 404 ? missing : failing).add(routeOf(request), request.weight());
        }
    }

    @Override
    public void merge(TrafficCounts other) {
        totals.merge(other.totals);
        timeline.merge(other.timeline);
        missing.merge(other.missing);
        failing.merge(other.failing);
    }

    static String routeOf(Event request) {
        return request.path().isEmpty() ? "-" : request.host() + Routes.route(request.path());
    }
}
