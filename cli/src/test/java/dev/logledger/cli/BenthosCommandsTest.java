package dev.logledger.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenthosCommandsTest {
    private static final Path EXAMPLE = Path.of("../examples/clean.yaml");
    private static final String TEXT = """
            {"level":"WARN","msg":"slow","password":"hunter2","time":"2024-05-12T14:22:01Z","id":9007199254740993}
            {"level":"debug"}
            2024 started
            """;

    @TempDir
    Path folder;

    private Outcome onDatabase(Object... arguments) {
        return Outcome.of(
                "",
                Stream.concat(Stream.of(arguments), Stream.of("--db", folder.resolve("logs.db")))
                        .toArray());
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    @Test
    void runReadsAndWritesItsOwnStreams() {
        assertThat(Outcome.of(TEXT, "run", EXAMPLE).out()).isEqualTo("""
                {"id":9007199254740993,"level":"WARN","msg":"slow","time":"2024-05-12T14:22:01Z"}
                {"level":"unknown","message":"2024 started"}
                """);
    }

    @Test
    void loadStoresTypedResultsAndCountsWhatIsDeleted() throws IOException {
        assertThat(onDatabase("load", write("a.log", TEXT), "--pipeline", EXAMPLE, "--json")
                        .out())
                .contains("\"ok\":2", "\"dropped\":1");
        assertThat(onDatabase("trace", 1).out())
                .contains(
                        "level          warn",
                        "message        slow",
                        "timestamp      2024-05-12T14:22:01Z",
                        "\"id\":9007199254740993",
                        "match the raw line");
        assertThat(onDatabase("verify", "--all").out())
                .contains("accuracy      PASS  2 rows")
                .doesNotContain("FAIL", "not checked");
        assertThat(folder.resolve("logs.db")).content(ISO_8859_1).doesNotContain("hunter2");
    }

    @Test
    void aFlaggedMessageIsARejectAndSeveralAreOneRow() throws IOException {
        Path config = write(
                "c.yaml",
                "pipeline:\r\n  processors:\r\n  - unarchive: {format: json_array}\r\n  - mapping: root.n = content().length()\r\n");
        Outcome outcome = Outcome.of("[1,22]\ntext\n", "parse", "-", "--pipeline", config);
        assertThat(outcome.out()).contains("\"fields\":{\"messages\":[{\"n\":1},{\"n\":2}]}");
        assertThat(Outcome.of("text\n", "parse", "-", "--explain", "--pipeline", config)
                        .out())
                .contains("Rejected as pipeline: unarchive (step 1): ");
    }

    @Test
    void neitherTheEnvironmentNorAnOutputIsStoredAndVerifySaysWhatItCannotCheck() throws IOException {
        Path config = write("c.yaml", """
                pipeline:
                  processors:
                    - mapping: |
                        root.id = uuid_v4()
                        root.known = "${PATH}".length() > ${NOT_SET_ANYWHERE:0}
                output:
                  kafka: {password: hunter2}
                """);
        assertThat(onDatabase("load", write("a.log", TEXT), "--pipeline", config)
                        .status())
                .isZero();
        assertThat(folder.resolve("logs.db"))
                .content(ISO_8859_1)
                .contains("${PATH}", "\"known\":true")
                .doesNotContain("hunter2", System.getenv("PATH"));
        assertThat(onDatabase("verify", "--all").out()).contains("not checked").doesNotContain("FAIL");
        assertThat(onDatabase("trace", 1).out()).contains("matches the raw line", "not checked");
    }

    @Test
    void whatIsStoredMeansWhatTheFileMeant() throws IOException {
        Path config = write("c.yaml", """
            # 😀
            input:
              kafka:
                password: hunter2
              processors:
              - mapping: |
                  let level = "error"\s
                  root = if content() == "bad" { throw("not ${PATH}") } else { [level, ${NOT_SET_ANYWHERE:"a\\tb"}].join(" ") }
            tests:
            - name: hunter2
            output: {switch: {cases: [{check: "this.level == 'hunter2'"}]}}
            """);
        onDatabase("load", write("a.log", "good\nbad\n"), "--pipeline", config);
        assertThat(folder.resolve("logs.db"))
                .content(ISO_8859_1)
                .contains("error a\tb", "not ${PATH}")
                .doesNotContain("hunter2", System.getenv("PATH"));
    }

    @Test
    void aCounterFollowsTheLines() throws IOException {
        Path config = write(
                "c.yaml",
                "pipeline: {processors: [mapping: 'root = if counter() == this.n { deleted() } else { this }']}");
        String lines = IntStream.rangeClosed(1, 100_000)
                .mapToObj(n -> "{\"n\":" + n + "}\n")
                .collect(Collectors.joining());
        assertThat(onDatabase("load", write("a.log", lines), "--pipeline", config, "--json")
                        .out())
                .contains("\"dropped\":100000");
        assertThat(Outcome.of(lines, "parse", "-", "--pipeline", write("d.yaml", Files.readString(config) + "\n---\n"))
                        .out())
                .isEmpty();
    }

    @Test
    void aFormatsRowsStayMappedInLaterLoadsAndReplays() throws IOException {
        String line =
                "192.0.2.1 - - [12/May/2024:14:22:01 +0000] \"GET /a?key=hunter2 HTTP/1.1\" %d 5 \"-\" \"curl\"\n";
        Path config = write(
                "c.yaml",
                "pipeline: {processors: [mapping: 'root = if this.status < 400 { deleted() } else { this.without(\"query\") }']}");
        Path log = write("a.log", line.formatted(200) + line.formatted(404));
        onDatabase("load", log, "--format", "combined", "--pipeline", config);
        Files.writeString(log, line.formatted(304) + line.formatted(500), StandardOpenOption.APPEND);
        assertThat(onDatabase("load", log, "--json").out()).contains("\"ok\":1", "\"dropped\":1", "benthos/combined");
        assertThat(onDatabase("replay", "--all", "--json").out()).contains("\"ok\":2", "\"dropped\":2");
        assertThat(onDatabase("verify", "--all").out())
                .contains("accuracy      PASS  2 rows")
                .doesNotContain("FAIL");
        assertThat(folder.resolve("logs.db")).content(ISO_8859_1).doesNotContain("hunter2");
    }

    @Test
    void duplicatesAreFoundInEachFileOfEachCommand() throws IOException {
        Path config = write("c.yaml", """
                pipeline:
                  processors:
                    - dedupe: {cache: seen, key: "${! this.token }"}
                    - mapping: root = this.without("token")
                cache_resources: [{label: seen, memory: {}}]
                """);
        String line = "{\"n\":%d,\"token\":\"hunter2\"}\n";
        Path log = write("a.log", line.formatted(1) + line.formatted(2));
        Path other = write("b.log", line.formatted(3));
        assertThat(onDatabase("load", log, other, "--pipeline", config, "--json")
                        .out())
                .contains("\"ok\":2", "\"dropped\":1");
        Files.writeString(log, line.formatted(4) + line.formatted(5), StandardOpenOption.APPEND);
        assertThat(onDatabase("load", log, "--json").out()).contains("\"ok\":1", "\"dropped\":1");
        assertThat(onDatabase("verify", "--all").out())
                .contains("accuracy      PASS  3 rows")
                .doesNotContain("FAIL", "not checked");
        assertThat(onDatabase("replay", "--all", "--json").out()).contains("\"ok\":2", "\"dropped\":3");
        assertThat(onDatabase("verify", "--all").out())
                .contains("accuracy      PASS  2 rows")
                .doesNotContain("FAIL");
        assertThat(folder.resolve("logs.db")).content(ISO_8859_1).doesNotContain("hunter2");
    }

    @Test
    void localTimesAreInTheZoneOfTheLoad() throws IOException {
        Path config = write("c.yaml", "pipeline: {processors: [mapping: 'root.clock = 0.ts_format(\"15:04\")']}");
        onDatabase("load", write("a.log", "x\n"), "--pipeline", config, "--tz", "Asia/Kolkata");
        assertThat(onDatabase("trace", 1).out()).contains("05:30", "match the raw line");
    }

    @Test
    void aMistakeInAMappingIsShownWithACaret() throws IOException {
        Path config = write(
                "c.yaml",
                "pipeline:\n  processors:\n    - mapping: |\n        root = this\n        root.a = this.a.lowrcase()\n");
        assertThat(Outcome.of("", "run", config).err()).isEqualTo(config + """
                , line 5: in the mapping at its line 2, column 17: there is no method lowrcase; the nearest is lowercase
                  root.a = this.a.lowrcase()
                                  ^
                """);
    }

    @Test
    void theContentTellsTheDialect() throws IOException {
        Path benthos = write("a.json", "{\"pipeline\": {\"processors\": [{\"mapping\": \"root.n = 1\"}]}}");
        Path cls = write("b.yaml", "// exported\n{\"processors\": [{\"type\": \"processor_log_string\"}]}");
        assertThat(Outcome.of("x\n", "parse", "-", "--pipeline", benthos).out()).contains("\"format\":\"benthos\"");
        assertThat(Outcome.of("x\n", "parse", "-", "--pipeline", cls).out()).contains("\"format\":\"cls\"");
    }
}
