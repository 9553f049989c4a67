package dev.logledger.report.section;

import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.query.Event;
import dev.logledger.ledger.store.query.LineTotals;
import dev.logledger.ledger.store.query.Selection;
import dev.logledger.parse.formats.time.Times;
import dev.logledger.report.count.Timeline;
import dev.logledger.report.table.HumanFormat;
import dev.logledger.report.table.Table;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Reports line totals, rejects and gaps in time, which show how complete the other figures are. */
final class DataQualitySection implements SectionBuilder {
    private static final long SHORTEST_GAP = 600;
    /** A gap is reported only if it would have held this many rows at the average rate. */
    private static final int ROWS_MISSED = 20;

    private final Timeline timeline = new Timeline(0);
    private long timedRows;

    @Override
    public void add(Event event) {
        if (event.second() != Event.NO_TIME) {
            timedRows++;
            timeline.at(event.second(), event.id());
        }
    }

    @Override
    public List<Section> build(Ledger ledger, Selection selection) {
        LineTotals totals = LineTotals.of(ledger, Table.TOP);
        long unaccounted = totals.lines() - totals.ok() - totals.bad() - totals.skipped() - totals.dropped();
        Table lines = Table.of(
                        "lines",
                        "Lines",
                        Table.Shape.FIGURES,
                        "lines:Lines read",
                        "ok:In rows",
                        "bad:Rejected",
                        "skipped:Skipped",
                        "dropped:Dropped",
                        "unaccounted:Unaccounted",
                        "pruned:Since pruned")
                .add(
                        totals.lines(),
                        totals.ok(),
                        totals.bad(),
                        totals.skipped(),
                        totals.dropped(),
                        unaccounted,
                        totals.pruned());
        Table kinds = Table.of("reject_kinds", "Rejects by kind", Table.Shape.RANKING, "kind:Kind:TEXT", "lines:Lines");
        totals.rejectsByKind().forEach((kind, count) -> kinds.add(kind, count));
        Table loads = Table.of(
                "loads",
                "Last loads",
                Table.Shape.RANKING,
                "started_at:Started:TEXT",
                "lines:Lines",
                "bad:Rejected",
                "reject_rate:Rate:RATE");
        totals.lastLoads()
                .forEach(load -> loads.add(
                        load.startedAt(), load.lines(), load.bad(), HumanFormat.rate(load.bad(), load.lines())));
        return List.of(new Section(
                "Data quality",
                List.of(
                        lines.noting(
                                "Lines, rejects and loads are those of the whole database, as a reject has no time or host."),
                        kinds,
                        loads,
                        gaps())));
    }

    private Table gaps() {
        Table table = Table.of(
                "gaps", "Gaps in time", Table.Shape.WIDE, "start:From:TEXT", "end:To:TEXT", "length:Length:TEXT");
        long[] starts = timeline.starts();
        // Average over non-empty periods only, so that one long gap does not hide the others.
        long shortest = Math.max(SHORTEST_GAP, ROWS_MISSED * starts.length * timeline.step() / Math.max(1, timedRows));
        IntStream.range(1, starts.length)
                .mapToObj(i -> new long[] {starts[i - 1] + timeline.step(), starts[i]})
                .filter(gap -> gap[1] - gap[0] >= shortest)
                .sorted(Comparator.comparing(gap -> gap[0] - gap[1]))
                .limit(Table.TOP)
                .forEach(gap ->
                        table.add(Times.format(gap[0]), Times.format(gap[1]), HumanFormat.duration(gap[1] - gap[0])));
        return table.noting("The longest times without a row, from " + HumanFormat.duration(shortest) + " up.");
    }
}
