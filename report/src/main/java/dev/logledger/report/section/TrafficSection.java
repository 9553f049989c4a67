package dev.logledger.report.section;

import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.query.Event;
import dev.logledger.ledger.store.query.EventScan;
import dev.logledger.ledger.store.query.Selection;
import dev.logledger.parse.formats.time.Times;
import dev.logledger.report.count.Counter;
import dev.logledger.report.count.Percentiles;
import dev.logledger.report.count.Timeline;
import dev.logledger.report.table.HumanFormat;
import dev.logledger.report.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Traffic, errors and latency. */
final class TrafficSection implements SectionBuilder {
    private static final int REQUESTS = 0;
    private static final int CLIENT_ERRORS = 1;
    private static final int SERVER_ERRORS = 2;
    private static final int BYTES = 3;
    private static final int WORST = 5;

    private final long[] totals = new long[4];
    private final Timeline timeline = new Timeline(totals.length);
    private final Percentiles latency = new Percentiles();
    private final Counter<String> missing = new Counter<>();
    private final Counter<String> failing = new Counter<>();

    @Override
    public void add(Event request) {
        if (!request.isRequest()) {
            return;
        }
        count(request, totals);
        if (request.second() != Event.NO_TIME) {
            count(request, timeline.at(request.second(), request.id()));
        }
        if (request.durationMs() >= 0) {
            latency.add(request.durationMs());
        }
        if (request.status() == 404 || request.status() / 100 == 5) {
            (request.status() == 404 ? missing : failing)
                    .add(request.path().isEmpty() ? "-" : request.host() + request.path());
        }
    }

    private static void count(Event request, long[] counts) {
        counts[REQUESTS]++;
        counts[CLIENT_ERRORS] += request.status() / 100 == 4 ? 1 : 0;
        counts[SERVER_ERRORS] += request.status() / 100 == 5 ? 1 : 0;
        counts[BYTES] += Math.min(Math.max(0, request.bytes()), Long.MAX_VALUE - counts[BYTES]);
    }

    private long requests() {
        return totals[REQUESTS];
    }

    @Override
    public List<Section> build(Ledger ledger, Selection selection) {
        return requests() == 0 ? List.of() : List.of(section(ledger, selection));
    }

    private Section section(Ledger ledger, Selection selection) {
        Table worst = worst(timeline.upTo(Duration.ofHours(1).toSeconds()), ledger, selection);
        NavigableMap<Long, Timeline.Period> periods = timeline.finish();
        Table traffic = Table.of("traffic", "Requests", Table.Shape.SERIES, "start:From:TEXT", "requests:Requests");
        Table errors = Table.of(
                "errors",
                "Error rates",
                Table.Shape.SERIES,
                "start:From:TEXT",
                "client_error_rate:4xx:RATE",
                "server_error_rate:5xx:RATE");
        Table bandwidth = Table.of("bandwidth", "Bandwidth", Table.Shape.SERIES, "start:From:TEXT", "bytes:Sent:BYTES");
        periods.forEach((start, period) -> {
            long[] counts = period.counts;
            traffic.add(Instant.ofEpochSecond(start).toString(), counts[REQUESTS]);
            errors.add(
                    Instant.ofEpochSecond(start).toString(), rate(counts, CLIENT_ERRORS), rate(counts, SERVER_ERRORS));
            bandwidth.add(Instant.ofEpochSecond(start).toString(), counts[BYTES]);
        });
        String perStep = HumanFormat.perStep(timeline.step());
        List<Table> tables = new ArrayList<>();
        tables.add(Table.of(
                        "totals",
                        "Totals",
                        Table.Shape.FIGURES,
                        "requests:Requests",
                        "client_error_rate:4xx rate:RATE",
                        "server_error_rate:5xx rate:RATE",
                        "bytes:Sent:BYTES")
                .add(requests(), rate(totals, CLIENT_ERRORS), rate(totals, SERVER_ERRORS), totals[BYTES]));
        if (latency.at(50) != null) {
            tables.add(Table.of(
                            "latency",
                            "Latency",
                            Table.Shape.FIGURES,
                            "p50:Latency p50:MILLIS",
                            "p95:Latency p95:MILLIS",
                            "p99:Latency p99:MILLIS")
                    .add(latency.at(50), latency.at(95), latency.at(99))
                    .estimateIf(latency.isEstimate()));
        }
        tables.addAll(List.of(
                traffic.noting(perStep),
                errors.noting(perStep),
                bandwidth.noting(perStep),
                worst,
                Table.ranking("server_errors", "Paths with 5xx", "path:Path", "requests:Requests", failing),
                Table.ranking("not_found", "Not found (404)", "path:Path", "requests:Requests", missing)));
        return new Section("Traffic and errors", tables);
    }

    private static @Nullable Double rate(long[] counts, int errors) {
        return counts[REQUESTS] == 0 ? null : HumanFormat.rate(counts[errors], counts[REQUESTS]);
    }

    /** Ranks periods by error count. By rate, a single failure in a quiet minute would come first. */
    private Table worst(NavigableMap<Long, Timeline.Period> periods, Ledger ledger, Selection selection) {
        int kind = totals[SERVER_ERRORS] > 0 ? SERVER_ERRORS : CLIENT_ERRORS;
        int statusClass = kind == SERVER_ERRORS ? 5 : 4;
        Table table = Table.of(
                "worst_periods",
                "Worst periods",
                Table.Shape.WIDE,
                "start:From:TEXT",
                "errors:" + statusClass + "xx",
                "rate:Rate:RATE",
                "paths:Paths behind them:TEXT");
        periods.entrySet().stream()
                .filter(period -> period.getValue().counts[kind] > 0)
                .sorted(Comparator.comparing(period -> -period.getValue().counts[kind]))
                .limit(WORST)
                .forEach(entry -> {
                    Timeline.Period period = entry.getValue();
                    Selection within = selection.within(
                            Instant.ofEpochSecond(entry.getKey()),
                            Instant.ofEpochSecond(entry.getKey() + timeline.step()));
                    String paths =
                            EventScan.failingPaths(ledger, within, period.firstId, period.lastId, statusClass).stream()
                                    .map(path -> path.getKey() + " (" + path.getValue() + ")")
                                    .collect(Collectors.joining(", "));
                    table.add(Times.format(entry.getKey()), period.counts[kind], rate(period.counts, kind), paths);
                });
        return table.noting(
                "The periods of " + HumanFormat.duration(timeline.step()) + " with the most " + statusClass + "xx.");
    }
}
