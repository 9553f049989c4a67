package dev.logledger.report.measure;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.logledger.ledger.load.LoadListener;
import dev.logledger.ledger.load.LoadRequest;
import dev.logledger.ledger.load.Loader;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.query.RowScanner;
import dev.logledger.ledger.store.query.Selection;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.report.dimension.Dimensions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What happens when the groups or their values do not fit in memory. */
class GroupsTest {
    private static final long AMPLE_BYTES = 1 << 26;
    private static final long FEW_BYTES = 100_000;

    @TempDir
    static Path folder;

    /** The numbers up to 19,999, each in a row, with their remainders by 5,000 as the job. */
    @BeforeAll
    static void load() throws IOException {
        Path log = Files.write(
                folder.resolve("app.log"),
                IntStream.range(0, 20_000)
                        .mapToObj(n -> "{\"time\":\"2024-05-12T00:00:00Z\",\"level\":\"info\",\"msg\":\"done\",\"n\":"
                                + n + ",\"job\":" + n % 5000 + "}")
                        .toList());
        new Loader(LoadRequest.of(folder.resolve("logs.db"), List.of(log), ReadOptions.NONE), new Silent())
                .load(InputStream.nullInputStream());
    }

    @Test
    void aRankingThatForgotGroupsSaysSoAndItsFiguresAreExact() {
        for (long bytes : List.of(AMPLE_BYTES, FEW_BYTES)) {
            Groups.Winners winners = first(List.of("job"), bytes, "max:n", "sum:n");
            assertThat(winners.groups().get(0).figures().toString()).isEqualTo("{max_n=19999, sum_n=49996}");
            assertThat(winners.mayLackGroups()).isEqualTo(bytes == FEW_BYTES);
            assertThat(winners.estimates()).isEmpty();
        }
    }

    @Test
    void tooManyValuesGiveCloseEstimatesThatSaySo() {
        for (List<String> dimensions : List.of(List.<String>of(), List.of("level"))) {
            Groups.Winners exact = first(dimensions, AMPLE_BYTES, "distinct:n", "p75:n");
            assertThat(exact.groups().get(0).figures()).isEqualTo(Map.of("distinct_n", 20_000L, "p75_n", 14_999L));
            assertThat(exact.estimates()).isEmpty();
        }
        Groups.Winners estimated = first(List.of(), FEW_BYTES, "distinct:n", "p75:n");
        Map<String, ?> figures = estimated.groups().get(0).figures();
        assertThat((Long) requireNonNull(figures.get("distinct_n"))).isCloseTo(20_000L, withinPercentage(2));
        assertThat(figures.get("p75_n")).isEqualTo(15_000L);
        assertThat(estimated.estimates()).containsExactly("distinct_n", "p75_n");
    }

    /** Sorts by the first measure. */
    private static Groups.Winners first(List<String> dimensions, long mostBytes, String... asked) {
        List<Measure> measures = Stream.of(asked).map(Measure::parse).toList();
        Groups.Question question =
                new Groups.Question(dimensions, measures, measures.get(0).key());
        try (Ledger ledger = Ledger.openForReading(folder.resolve("logs.db"))) {
            return new Groups(
                            new RowScanner(ledger),
                            Selection.ALL,
                            question,
                            Dimensions.of(ledger, Selection.ALL),
                            Groups.Membership.ANY_VALUE,
                            mostBytes)
                    .first(1, key -> true);
        }
    }

    private static final class Silent implements LoadListener {
        @Override
        public void note(String sentence) {}

        @Override
        public void error(String sentence) {}

        @Override
        public void alert(String sentence) {}
    }
}
