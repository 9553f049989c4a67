package dev.logledger.report.aggregate;

import dev.logledger.ledger.store.query.Event;
import dev.logledger.ledger.store.query.Projection;
import dev.logledger.ledger.store.query.Span;
import dev.logledger.report.count.Counter;
import dev.logledger.report.dimension.ErrorShapes;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What lies behind the errors of one kind in one span of time. */
public final class FailureCounts implements Aggregate<FailureCounts> {
    /** The fields in which nginx, Envoy, AWS, Traefik and HAProxy name the server behind them, the most telling first. */
    public static final Projection PROJECTION = new Projection(
            Projection.WHOLE_EVENTS.columns(),
            List.of(
                    "upstream_addr",
                    "upstream_host",
                    "upstream",
                    "upstream_server",
                    "upstream_url",
                    "target",
                    "ServiceAddr",
                    "backend",
                    "server"));

    public final Span span;
    public final Counter<String> routes = new Counter<>();
    public final Counter<String> statuses = new Counter<>();
    public final Counter<String> upstreams = new Counter<>();
    /** The errors that applications logged meanwhile. */
    public final Counter<String> logged = new Counter<>();

    private final RequestSum kind;

    public FailureCounts(Span span, RequestSum kind) {
        this.span = span;
        this.kind = kind;
    }

    @Override
    public void add(Event event) {
        if (!span.contains(event.second())) {
            return;
        }
        if (kind.holds(event)) {
            routes.add(TrafficCounts.routeOf(event), event.weight());
            statuses.add(Integer.toString(event.status()), event.weight());
            upstreamOf(event.named()).ifPresent(upstream -> upstreams.add(upstream, event.weight()));
        } else if (event.isErrorEntry()) {
            logged.add(ErrorShapes.of(event.message()), event.weight());
        }
    }

    @Override
    public void merge(FailureCounts other) {
        routes.merge(other.routes);
        statuses.merge(other.statuses);
        upstreams.merge(other.upstreams);
        logged.merge(other.logged);
    }

    /** HAProxy's server means something only within its backend, and alone the name is too common to trust. */
    private static Optional<String> upstreamOf(List<@Nullable Object> named) {
        int backend = PROJECTION.names().indexOf("backend");
        for (int i = 0; i <= backend && i < named.size(); i++) {
            Object value = named.get(i);
            if (value != null && !value.equals("") && !value.equals("-")) {
                Object server = i == backend ? named.get(backend + 1) : null;
                return Optional.of(value + (server == null ? "" : "/" + server));
            }
        }
        return Optional.empty();
    }
}
