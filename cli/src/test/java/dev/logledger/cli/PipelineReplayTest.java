package dev.logledger.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is left of a log's bytes after {@code replay --all --pipeline}. */
class PipelineReplayTest {
    private static final String CUT = "{\"time\":\"2024-05-12T01:00:00Z\",\"card\":\"SECRET\n";

    @TempDir
    Path folder;

    private Outcome run(Object... arguments) {
        return Outcome.on(folder.resolve("logs.db"), arguments);
    }

    private Path log;
    private Path pipeline;

    @BeforeEach
    void writePipeline() throws IOException {
        log = folder.resolve("a.json");
        pipeline = Files.writeString(folder.resolve("p.yaml"), """
                pipeline:
                  processors:
                    - mapping: |
                        root = this
                        root.card = deleted()
                        root.path = deleted()
                """);
    }

    private static String payments(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(n ->
                        "{\"time\":\"%s\",\"msg\":\"paid %d.\",\"method\":\"GET\",\"status\":200,\"path\":\"/SECRET%2$d\",\"card\":\"SECRET%2$d\"}\n"
                                .formatted(Instant.parse("2024-05-12T00:00:00Z").plusSeconds(n), n))
                .collect(Collectors.joining());
    }

    private Outcome replay(Object... options) {
        return run(Stream.concat(Stream.of("replay", "--all", "--pipeline", pipeline), Stream.of(options))
                .toArray());
    }

    private String query(String sql) {
        return run("query", "--csv", sql).out().lines().toList().get(1);
    }

    private void assertNoFileHolds(String... texts) throws IOException {
        assertThat(query("SELECT count(*) FROM archive")).isEqualTo("0");
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files.filter(file -> !file.toString().endsWith(".json")))
                    .allSatisfy(file -> assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
                            .as(file.toString())
                            .doesNotContain(texts));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"--json", "--source=1"})
    void whatThePipelineDropsIsInNoFile(String option) throws IOException {
        run("load", Files.writeString(log, payments(0, 3000) + CUT + payments(3000, 3010)));
        run("summarize");
        String plainHash = query("SELECT raw_line_hash FROM logs LIMIT 1");
        assertThat(replay(option).out()).contains("Deleted the archive of the replayed lines (3011)");
        assertNoFileHolds("SECRET", plainHash);
        assertThat(run("top", "path").out()).doesNotContain("SECRET");
        assertThat(run("verify", "--all").out())
                .contains("accuracy      PASS  3010 rows")
                .doesNotContain("FAIL");
    }

    @Test
    void overlapsAndErasedAndPrunedLinesStayAsTheyWere() throws IOException {
        Path second = folder.resolve("b.json");
        run("load", Files.writeString(log, payments(0, 400)));
        run("load", Files.writeString(second, payments(200, 600)));
        run("erase", "--text", "paid 300.", "--yes");
        run("prune", "--before", "2024-05-12T00:00:50Z");
        assertThat(replay("--source=2").out()).contains("stored in another source");
        assertThat(replay().status()).isZero();
        Files.writeString(second, payments(200, 610));
        run("load", log, second);
        assertThat(query("SELECT count(*) FROM logs")).isEqualTo("559");
        assertThat(run("verify", "--all").status()).isZero();
        assertNoFileHolds("SECRET", "paid 300.");
    }

    @Test
    void keepRawKeepsTheArchiveForThisPipelineOnly() throws IOException {
        run("load", Files.writeString(log, payments(0, 5)));
        Files.delete(log);
        assertThat(replay("--keep-raw").out()).doesNotContain("Deleted");
        run("replay", "--all");
        assertThat(run("restore").out()).isEqualTo(payments(0, 5));
        assertThat(replay().status()).isZero();
        assertNoFileHolds("SECRET");
        assertThat(run("replay", "--keep-raw").err()).contains("go with --all --pipeline");
    }

    @Test
    void theLastCopyOfARejectedLineGoesOnlyOnRequest() throws IOException {
        String text = payments(0, 5) + CUT + payments(5, 9);
        run("load", Files.writeString(log, text));
        Files.delete(log);
        Outcome refused = replay();
        assertThat(refused.status()).isEqualTo(1);
        assertThat(refused.err()).contains("Nothing was changed", "line 6 of source 1", "--no-raw");
        assertThat(run("restore").out()).isEqualTo(text);
        assertThat(run("verify", "--all").status()).isZero();
        assertThat(replay("--no-raw").status()).isZero();
        assertNoFileHolds("SECRET");
    }
}
