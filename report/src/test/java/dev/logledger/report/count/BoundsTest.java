package dev.logledger.report.count;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.logledger.ledger.store.query.Span;
import dev.logledger.report.aggregate.RequestSum;
import dev.logledger.report.dimension.LocalClock;
import dev.logledger.report.dimension.Step;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class BoundsTest {
    @Test
    void aFullCounterKeepsTheCommonKeysAndSaysThatItEstimates() {
        Counter<String> counter = new Counter<>();
        for (int i = 0; i < 300_000; i++) {
            counter.add(i % 100 == 0 ? "common" : "rare" + i, 1);
        }
        assertThat(counter.top(1)).containsExactly(Map.entry("common", 3000L));
        assertThat(counter.top(Integer.MAX_VALUE)).hasSizeLessThanOrEqualTo(100_000);
        assertThat(counter.isEstimate()).isTrue();
    }

    @Test
    void manyVisitorsAreEstimatedClosely() {
        Visitors visitors = new Visitors();
        for (int i = 0; i < 1_200_000; i++) {
            visitors.add(i % 2, "10." + i, 7);
        }
        assertThat(visitors.byDay().get(1L)).isCloseTo(600_000L, withinPercentage(1));
        assertThat(visitors.isEstimate()).isTrue();
    }

    @Test
    void manyLatenciesAreRoundedToThreeDigits() {
        Percentiles percentiles = new Percentiles();
        IntStream.rangeClosed(1, 300_001).forEach(value -> percentiles.add(value, 1));
        assertThat(percentiles.at(95)).isEqualTo(285_000);
        assertThat(percentiles.isEstimate()).isTrue();
    }

    @Test
    void aLongTimelineKeepsItsCounts() {
        Timeline<RequestSum> timeline = new Timeline<>(new LocalClock(ZoneOffset.UTC));
        LongStream.range(0, 200_000).forEach(minute -> timeline.at(60 * minute).add(RequestSum.REQUESTS, 1));
        assertThat(timeline.step()).isEqualTo(Step.FIVE_MINUTES);
        assertThat(timeline.chart(new Span(0, Long.MAX_VALUE)).values())
                .hasSize(139)
                .first()
                .satisfies(day -> assertThat(day.get(RequestSum.REQUESTS)).isEqualTo(1440));
    }
}
