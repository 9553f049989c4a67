package dev.logledger.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PruneCommandTest {
    private static final Instant START = Instant.parse("2024-05-12T00:00:00Z");

    @TempDir
    Path folder;

    private Outcome run(Object... arguments) {
        return Outcome.on(folder.resolve("logs.db"), arguments);
    }

    private static String entries(String name, int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(n -> entry(START.plusSeconds(n), name + n))
                .collect(Collectors.joining());
    }

    private static String entry(Instant time, String message) {
        return "{\"time\":\"" + time + "\",\"level\":\"info\",\"msg\":\"" + message + "\"}\n";
    }

    private void load(String name, String text, Object... options) throws IOException {
        Path log = Files.writeString(folder.resolve(name), text);
        run(Stream.concat(Stream.of("load", log), Stream.of(options)).toArray());
    }

    private long count(String table) {
        return Long.parseLong(run("query", "--csv", "SELECT count(*) FROM " + table)
                .out()
                .lines()
                .toList()
                .get(1));
    }

    @Test
    void aLengthCountsBackFromNow() throws IOException {
        load("a.log", entries("old", 0, 5) + entry(Instant.now().minus(Duration.ofDays(89)), "recent"));
        assertThat(run("prune", "--before", "90d").out()).startsWith("Pruned rows=5 ");
    }

    @Test
    void aTimeInTheFutureOnlyCountsUntilItIsConfirmed() throws IOException {
        load("a.log", entries("a", 0, 5) + "{\"time\":\n" + entries("a", 5, 9));
        Outcome refused = run("prune", "--before", "2204-05-01");
        assertThat(refused.status()).isEqualTo(1);
        assertThat(refused.out()).startsWith("Would prune rows=9 rejects=1 ");
        assertThat(refused.err()).contains("in the future", "--yes");
        assertThat(run("prune", "--before", "3m").err()).contains("minutes, not months", "--yes");
        assertThat(run("prune", "--before", "0d").status()).isEqualTo(1);
        assertThat(List.of(count("logs"), count("runs"))).containsExactly(9L, 1L);
        assertThat(run("prune", "--before", "2204-05-01", "--yes").out()).startsWith("Pruned rows=9 rejects=1 ");
    }

    @ParameterizedTest
    @CsvSource({"--file=a.log, 7", "--file=*.log, 18", "--origin=web2, 11", "--file=*.log --origin=web1, 7"})
    void aLimitedPruneLeavesOtherLogsAndAllRuns(String limits, int pruned) throws IOException {
        load("a.log.1", entries("rotated", 0, 2), "--origin", "web1");
        load("a.log", entries("a", 2, 7), "--origin", "web1");
        load("b.log", entries("b", 0, 11), "--origin", "web2");
        assertThat(run((Object[]) ("prune --before 2204-05-01 --yes " + limits).split(" "))
                        .out())
                .startsWith("Pruned rows=" + pruned + " ");
        assertThat(List.of(count("logs"), count("runs"))).containsExactly(18L - pruned, 4L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --file=a.log --file=b.lgo  | has: 'b.log', 'a.log'.
            --origin=wbe2              | has: 'web2', 'web1'.
            --file=a.log --origin=web2 | no log matches both
            """)
    void aLimitThatMatchesNoLogIsRefused(String limits, String advice) throws IOException {
        load("a.log", entries("a", 0, 2), "--origin", "web1");
        load("b.log", entries("b", 0, 2), "--origin", "web2");
        Outcome outcome = run((Object[]) ("prune --before 1d " + limits).split(" "));
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err()).contains(advice);
        assertThat(List.of(count("logs"), count("runs"))).containsExactly(4L, 2L);
    }

    @ParameterizedTest
    @CsvSource({"--keep-raw, 200", "--no-raw, 0"})
    void linesThatAnotherLogHasAsAnOverlapStay(String archive, int pruned) throws IOException {
        load("a.log", entries("x", 0, 400), archive);
        load("b.log", entries("x", 200, 600), archive);
        assertThat(run("prune", "--before", "1d", "--file", "a.log").out())
                .startsWith("Pruned rows=" + pruned + " ")
                .contains("shared with source 2", "b.log");
        run("replay", "--all");
        assertThat(count("logs")).isEqualTo(600 - pruned);
        assertThat(run("restore", "--source", 2).out()).isEqualTo(entries("x", 200, 600));
        assertThat(run("verify", "--all").status()).isZero();
        run("prune", "--before", "1d", "--file", "a.log", "--file", "b.log");
        assertThat(count("logs")).isZero();
    }
}
