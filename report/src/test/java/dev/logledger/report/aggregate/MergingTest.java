package dev.logledger.report.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logledger.ledger.store.query.Event;
import dev.logledger.ledger.store.query.EventSource;
import dev.logledger.ledger.store.query.LineTotals;
import dev.logledger.ledger.store.query.LogFile;
import dev.logledger.ledger.store.query.Projection;
import dev.logledger.ledger.store.query.Selection;
import dev.logledger.ledger.store.query.Span;
import dev.logledger.parse.row.Severity;
import dev.logledger.report.Report;
import dev.logledger.report.dimension.Browsers;
import dev.logledger.report.dimension.LocalClock;
import dev.logledger.report.dimension.Lookups;
import dev.logledger.report.render.JsonReport;
import dev.logledger.report.section.Findings;
import dev.logledger.report.section.Headline;
import dev.logledger.report.section.ReportOptions;
import dev.logledger.report.section.Sections;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Summaries rely on this: counts do not depend on how events are weighted, split or ordered. */
class MergingTest {
    private static final LocalClock CLOCK = new LocalClock(ZoneId.of("Europe/Paris"));

    @Test
    void weightedPartsMergeIntoTheReportOfTheWhole() throws IOException {
        Random random = new Random(5);
        ReportCounts whole = new ReportCounts(CLOCK, Lookups.NONE);
        List<ReportCounts> parts = Stream.generate(() -> new ReportCounts(CLOCK, Lookups.NONE))
                .limit(3)
                .toList();
        for (int i = 0; i < 3000; i++) {
            long seed = random.nextLong();
            int weight = 1 + random.nextInt(3);
            IntStream.range(0, weight).forEach(n -> whole.add(event(seed, 1)));
            parts.get(random.nextInt(parts.size())).add(event(seed, weight));
        }
        ReportCounts merged = new ReportCounts(CLOCK, Lookups.NONE);
        parts.forEach(merged::merge);
        assertThat(json(merged))
                .contains("Googlebot", "elsewhere.example", "order # failed")
                .isEqualTo(json(whole));
    }

    private static Event event(long seed, int weight) {
        Random random = new Random(seed);
        boolean isRequest = random.nextInt(5) > 0;
        return new Event(
                weight,
                new LogFile("/a.log", "/a.log", "web" + random.nextInt(2)),
                isRequest,
                1_729_900_000L + random.nextInt(300_000),
                List.of(200, 200, 404, 503).get(random.nextInt(4)),
                100L * weight,
                random.nextInt(500),
                "192.0.2." + random.nextInt(50),
                "",
                "GET",
                List.of("/", "/a/7", "/b", "/c.css").get(random.nextInt(4)),
                List.of("Firefox/125.0", "Googlebot/2.1", "curl/8").get(random.nextInt(3)),
                random.nextInt(20) == 0 ? "https://elsewhere.example/" : "https://own.example/b",
                "error",
                isRequest ? null : Severity.ERROR,
                "order " + random.nextInt(99) + " failed",
                List.of());
    }

    private static String json(ReportCounts counts) throws IOException {
        // Further passes do not depend on how the counts were made, so they are given no events.
        EventSource nothing = new EventSource() {
            @Override
            public void read(Selection selection, Projection projection, Consumer<Event> receiver) {}

            @Override
            public void readSample(Selection selection, Projection projection, Consumer<Event> receiver) {}

            @Override
            public void readFailures(
                    Selection selection, List<Span> spans, Projection projection, Consumer<Event> receiver) {}
        };
        Findings findings = new Findings(
                counts,
                new LineTotals(0, 0, 0, 0, 0, 0, List.of(), List.of()),
                Selection.ALL,
                new ReportOptions(10, null, new BigDecimal("99"), Lookups.NONE),
                CLOCK,
                new Browsers(),
                nothing);
        StringWriter out = new StringWriter();
        JsonReport.write(
                new Report("", Headline.scope(findings), "", Headline.warnings(findings), Sections.of(findings)), out);
        return out.toString();
    }
}
