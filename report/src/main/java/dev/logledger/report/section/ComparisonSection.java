package dev.logledger.report.section;

import static java.util.Objects.requireNonNull;

import dev.logledger.ledger.columns.TextColumn;
import dev.logledger.ledger.store.query.RowValues;
import dev.logledger.ledger.store.query.Selection;
import dev.logledger.ledger.store.query.Span;
import dev.logledger.report.aggregate.LatencyCounts;
import dev.logledger.report.aggregate.MessageCounts;
import dev.logledger.report.aggregate.ReportCounts;
import dev.logledger.report.aggregate.RequestSum;
import dev.logledger.report.anomaly.LatencyChange;
import dev.logledger.report.anomaly.Surprise;
import dev.logledger.report.count.Counter;
import dev.logledger.report.dimension.Dimensions;
import dev.logledger.report.table.DrillDown;
import dev.logledger.report.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The totals of the period before, and what has changed since. */
final class ComparisonSection {
    private static final String NO_CHANGE = "None beyond chance.";

    private static final String UNKNOWN = "Cannot be known: the period before has no such rows.";
    private static final String RANKED = "By more than chance and the traffic explain, the most surprising first.";

    private ComparisonSection() {}

    static Optional<Section> of(Findings findings) {
        Selection period = findings.options().before();
        if (period == null) {
            return Optional.empty();
        }
        ReportCounts now = findings.counts();
        ReportCounts before =
                new ReportCounts(findings.scanner(), period, findings.options().lookups());
        String note = "From " + findings.shown(requireNonNull(period.since()).getEpochSecond()) + " until "
                + findings.shown(requireNonNull(period.until()).getEpochSecond()) + "."
                + (before.coverage.rows() == 0 ? " It has no rows." : "");
        List<Table> tables = new ArrayList<>();
        if (findings.hasRequests()
                || before.traffic.totals.requests() > 0
                || now.entries.levels.keys().isEmpty()) {
            Table previous =
                    TrafficSection.totals("previous", "The period before", before, rows -> earlier(findings, rows));
            tables.add(previous.noting(note));
            tables.add(change(TrafficSection.totals("totals", "Totals", now, UnaryOperator.identity()), previous));
            tables.add(surprises(
                            findings,
                            "changed_pages",
                            "Page",
                            page -> DrillDown.PAGE_VIEWS.to(Dimensions.HOST_PATH, page),
                            Surprise.changes(
                                    now.audience.pages,
                                    before.audience.pages,
                                    Surprise.growth(now.audience.pageViews(), before.audience.pageViews())),
                            before.traffic.totals.requests())
                    .estimateIf(now.audience.pages.isEstimate() || before.audience.pages.isEstimate()));
            tables.add(surprises(
                            findings,
                            "changed_failures",
                            "Failing route",
                            route -> DrillDown.ALL.amongStatusClass(5).to(Dimensions.HOST_ROUTE, route),
                            Surprise.changes(
                                    now.traffic.failing,
                                    before.traffic.failing,
                                    Surprise.growth(served(now), served(before))),
                            before.traffic.totals.requests())
                    .estimateIf(now.traffic.failing.isEstimate() || before.traffic.failing.isEstimate()));
            LatencyCounts latency = findings.latency();
            if (latency != null) {
                tables.add(latency(findings, latency, period));
            }
        }
        List<Table> forPeople = new ArrayList<>(tables);
        if (!now.entries.levels.keys().isEmpty()
                || !before.entries.levels.keys().isEmpty()) {
            Messages messages = messages(findings, before, period, tables.isEmpty() ? note : "");
            tables.addAll(List.of(messages.all, messages.errors));
            forPeople.addAll(List.of(messages.all, messages.otherErrors));
            Optional<Table> fields = errorFields(findings, before, period);
            fields.ifPresent(tables::add);
            fields.ifPresent(forPeople::add);
        }
        return Optional.of(new Section("comparison", "Against the period before", tables, forPeople));
    }

    private static long served(ReportCounts counts) {
        return counts.traffic.totals.requests() - counts.traffic.totals.sums.get(RequestSum.SERVER_ERRORS);
    }

    /**
     * Errors have a table of their own too, so that changes of lesser messages cannot crowd them out.
     *
     * @param otherErrors those that the table of all messages does not already list with the same counts
     */
    private record Messages(Table all, Table errors, Table otherErrors) {}

    private static Messages messages(
            Findings findings, ReportCounts countsBefore, Selection period, String periodNote) {
        MessageCounts.ByPattern now =
                findings.counts().entries.messages.byPattern(findings.scanner(), findings.selection());
        MessageCounts.ByPattern before = countsBefore.entries.messages.byPattern(findings.scanner(), period);
        double growth = Surprise.typicalGrowth(now.all(), before.all());
        // A log of errors alone has no entries while all is well, so rows of any kind show that the period was logged.
        long rowsBefore = countsBefore.coverage.rows();
        List<Surprise.Change<String>> changes =
                rowsBefore == 0 ? List.of() : firstOf(Surprise.changes(now.all(), before.all(), growth), findings);
        Table table = Table.of(
                "changed_messages",
                "Messages that changed",
                Table.Shape.LIST,
                "pattern:Pattern:TEXT",
                "change:Change:TEXT",
                "count:Now",
                "previous:Before");
        changes.forEach(each -> {
            DrillDown rows = DrillDown.ALL.to(Dimensions.PATTERN, each.key());
            table.add(
                    rows.name(each.key()),
                    each.direction(),
                    rows.figure(each.count()),
                    earlier(findings, rows).figure(each.previous()));
        });
        boolean isEstimate = now.isEstimate() || before.isEstimate();
        List<Surprise.Change<String>> errors =
                firstOf(Surprise.changes(now.errors(), before.errors(), growth), findings);
        List<Surprise.Change<String>> otherErrors = errors.stream()
                .filter(error -> changes.stream().noneMatch(listed -> isSame(listed, error)))
                .toList();
        Function<String, DrillDown> rowsOf =
                pattern -> DrillDown.ALL.amongErrors().to(Dimensions.PATTERN, pattern);
        return new Messages(
                table.noting((periodNote + (changes.isEmpty() ? "" : " " + RANKED)).strip())
                        .orSaying(rowsBefore == 0 ? UNKNOWN : NO_CHANGE)
                        .estimateIf(isEstimate),
                surprises(findings, "changed_errors", "Logged error", rowsOf, errors, rowsBefore)
                        .estimateIf(isEstimate),
                surprises(findings, "changed_errors", "Logged error", rowsOf, otherErrors, rowsBefore)
                        .titled("Other logged errors that changed")
                        .orSaying("")
                        .estimateIf(isEstimate));
    }

    private static boolean isSame(Surprise.Change<String> one, Surprise.Change<String> other) {
        return one.key().equals(other.key()) && one.count() == other.count() && one.previous() == other.previous();
    }

    private static <T> List<T> firstOf(List<T> ranked, Findings findings) {
        return ranked.stream().limit(findings.options().top()).toList();
    }

    private static Optional<Table> errorFields(Findings findings, ReportCounts countsBefore, Selection period) {
        Counter<String> now = countErrorFields(findings, findings.selection());
        Counter<String> before = countErrorFields(findings, period);
        if (now.keys().isEmpty() && before.keys().isEmpty()) {
            return Optional.empty();
        }
        long entriesBefore = countsBefore.entries.levels.total();
        double growth =
                Surprise.growth(findings.counts().entries.levels.total() - now.total(), entriesBefore - before.total());
        return Optional.of(surprises(
                        findings,
                        "changed_error_fields",
                        "Error field",
                        error -> DrillDown.ALL.to(Dimensions.ERROR_FIELD, error),
                        Surprise.changes(now, before, growth),
                        entriesBefore)
                .estimateIf(now.isEstimate() || before.isEstimate()));
    }

    private static Counter<String> countErrorFields(Findings findings, Selection selection) {
        RowValues errors = Dimensions.of(findings.scanner().ledger(), selection).named(Dimensions.ERROR_FIELD);
        Counter<String> counts = new Counter<>();
        findings.scanner().read(selection, (rows, reader) -> {
            TextColumn values = errors.texts(rows, reader);
            rows.having(values).forEachText(values, counts::add);
        });
        return counts;
    }

    /** Returns the same kind of rows in the period before. */
    private static DrillDown earlier(Findings findings, DrillDown rows) {
        Selection period = requireNonNull(findings.options().before());
        return rows.during(new Span(
                requireNonNull(period.since()).getEpochSecond(),
                requireNonNull(period.until()).getEpochSecond()));
    }

    /** @param rowsBefore if the period before has no rows, everything would seem new, so nothing is listed */
    private static Table surprises(
            Findings findings,
            String id,
            String noun,
            Function<String, DrillDown> rowsOf,
            List<Surprise.Change<String>> changes,
            long rowsBefore) {
        Table table = Table.of(
                id,
                noun + "s that changed",
                Table.Shape.LIST,
                "name:" + noun + ":TEXT",
                "count:Now",
                "previous:Before",
                "change:Change:CHANGE");
        if (rowsBefore == 0) {
            return table.orSaying(UNKNOWN);
        }
        firstOf(changes, findings).forEach(each -> {
            DrillDown rows = rowsOf.apply(each.key());
            table.add(
                    rows.name(each.key()),
                    rows.figure(each.count()),
                    earlier(findings, rows).figure(each.previous()),
                    change(each.count(), each.previous()));
        });
        return table.noting(changes.isEmpty() ? "" : RANKED).orSaying(NO_CHANGE);
    }

    private static Table latency(Findings findings, LatencyCounts now, Selection period) {
        LatencyCounts before = LatencyCounts.ofRoutes(findings.scanner(), period, now.byRoute.keySet());
        List<LatencyChange> changes = LatencyChange.find(now.byRoute, before.byRoute).stream()
                .limit(findings.options().top())
                .toList();
        Table table = Table.of(
                "changed_latency",
                "Routes that became slower or faster",
                Table.Shape.WIDE,
                "route:Route:TEXT",
                "p95_ms:p95:MILLIS",
                "previous_p95_ms:p95 before:MILLIS",
                "p50_ms:p50:MILLIS",
                "previous_p50_ms:p50 before:MILLIS",
                "requests:Requests");
        for (LatencyChange each : changes) {
            DrillDown rows = findings.requests().to(Dimensions.HOST_ROUTE, each.route());
            table.add(
                    rows.name(each.route()),
                    LatencySection.atLeast(rows, each.now().at(95)),
                    LatencySection.atLeast(
                            earlier(findings, rows), each.before().at(95)),
                    LatencySection.atLeast(rows, each.now().at(50)),
                    LatencySection.atLeast(
                            earlier(findings, rows), each.before().at(50)),
                    LatencySection.timedRequests(findings, rows, each.now()));
        }
        boolean isKnown = before.byRoute.values().stream().anyMatch(times -> times.count() > 0);
        return table.noting(
                        ((changes.isEmpty() ? "" : "The most surprising first.") + findings.routesLeftOut()).strip())
                .orSaying(
                        isKnown
                                ? NO_CHANGE
                                : "Cannot be known: the period before has no response times of these routes.")
                .estimateIf(changes.stream()
                        .anyMatch(
                                each -> each.now().isEstimate() || each.before().isEstimate()));
    }

    private static Table change(Table now, Table before) {
        Table table = Table.of(
                "change",
                "Change since then",
                Table.Shape.FIGURES,
                now.headings().stream()
                        .map(heading -> heading.id() + ":" + heading.label() + ":CHANGE")
                        .toArray(String[]::new));
        return table.add(IntStream.range(0, now.headings().size())
                        .mapToObj(i -> change(
                                now.rows().get(0).get(i), before.rows().get(0).get(i)))
                        .toArray())
                .estimating("visitors", now.hasEstimates() || before.hasEstimates());
    }

    /** Returns 0.1 for a rise by a tenth, or null if there was nothing before. */
    private static @Nullable Double change(@Nullable Object now, @Nullable Object before) {
        return now instanceof Number value && before instanceof Number base && base.doubleValue() > 0
                ? value.doubleValue() / base.doubleValue() - 1
                : null;
    }
}
