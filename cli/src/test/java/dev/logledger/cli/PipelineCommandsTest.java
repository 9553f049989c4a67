package dev.logledger.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PipelineCommandsTest {
    private static final String MULTILINE = """
            {"processors": [{"type": "processor_multiline_fullregex", "detail":
              {"BeginRegex": "%1$s", "ExtractRegex": "%1$s(\\\\w+) (\\\\w+) (.*)", "ExtractKeys": ["level", "secret", "msg"]},
              "processors": [{"type": "processor_drop", "detail": {"SourceKey": "secret"}}]}]}""";
    private static final String TEXT = ">ERROR hunter2 one\r\n  at pay\r\n>INFO hunter2 two\r\n";

    @TempDir
    Path folder;

    private Path log() {
        return folder.resolve("a.log");
    }

    private Path config(String begin) throws IOException {
        return Files.writeString(
                folder.resolve("c.json"), "\ufeff" + MULTILINE.formatted(begin).replace("\n", "\r\n"));
    }

    private Outcome run(Object... arguments) {
        return Outcome.of(
                "",
                Stream.concat(Stream.of(arguments), Stream.of("--db", folder.resolve("logs.db")))
                        .toArray());
    }

    private List<String> sql(String query) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("logs.db"));
                ResultSet result = connection.createStatement().executeQuery(query)) {
            List<String> values = new ArrayList<>();
            while (result.next()) {
                values.add(result.getString(1));
            }
            return values;
        }
    }

    @Test
    void recordsSurviveResumesAndWhatIsDroppedIsStoredNowhere() throws Exception {
        Files.writeString(log(), "");
        run("load", log(), "--pipeline", config(">"));
        for (int length = 1; length <= TEXT.length(); length += 3) {
            Files.writeString(log(), TEXT.substring(0, length));
            run("load", log());
        }
        Files.writeString(log(), TEXT);
        run("load", log());
        assertThat(sql("SELECT message FROM logs UNION ALL SELECT reason FROM rejects"))
                .containsExactly("one\n  at pay", "two");
        assertThat(run("verify", "--all").out()).contains("accuracy      PASS  2 rows");
        assertThat(folder.resolve("logs.db")).content(ISO_8859_1).doesNotContain("hunter2");
        assertThat(folder.resolve("rejected_lines.csv")).content().doesNotContain("hunter2");
        Files.delete(log());
        assertThat(run("restore").status()).isEqualTo(1);
        assertThat(run("verify").out()).contains("not checked");
    }

    @Test
    void theArchiveIsKeptOnRequestAndRejectsKeepTheirBytesUnlessKeysAreDropped() throws Exception {
        Files.writeString(log(), "junk\n" + TEXT);
        Path keepsAll =
                Files.writeString(folder.resolve("json.json"), "{\"processors\": [{\"type\": \"processor_json\"}]}");
        assertThat(run("load", log(), "--pipeline", keepsAll).out()).contains("Rejects keep their raw bytes");
        assertThat(sql("SELECT raw FROM rejects")).startsWith("junk");
        run("load", log(), "--replace", "--pipeline", config(">"));
        assertThat(sql("SELECT raw FROM rejects")).containsExactly((String) null);
        run("load", log(), "--replace", "--keep-raw");
        assertThat(run("restore").out()).isEqualTo("junk\n" + TEXT);
        run("load", log(), "--replace", "--no-raw");
        assertThat(sql("SELECT raw FROM rejects UNION SELECT zstd FROM archive"))
                .containsExactly((String) null);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aMendedConfigTurnsRejectsIntoRowsAndStays(boolean all) throws Exception {
        Files.writeString(log(), TEXT);
        Path wrong =
                Files.writeString(folder.resolve("wrong.json"), "{\"processors\": [{\"type\": \"processor_json\"}]}");
        assertThat(run("load", log(), "--pipeline", wrong).status()).isEqualTo(2);
        assertThat(run("rejects").out()).contains("3 pipeline", "processor_json (step 1)", "--explain");
        assertThat(run("replay", "--pipeline", config(">"), all ? "--all" : "--json")
                        .status())
                .isZero();
        assertThat(sql("SELECT message FROM logs UNION ALL SELECT reason FROM rejects"))
                .containsExactly("one\n  at pay", "two");
        assertThat(run("verify", "--all").out())
                .contains("accuracy      PASS  2 rows")
                .doesNotContain("FAIL");
        Files.writeString(log(), TEXT + ">WARN hunter2 three\r\n  at retry\r\n");
        assertThat(run("load", log()).out()).startsWith("Parsed lines=2 ok=2 bad=0");
        assertThat(folder.resolve("logs.db"))
                .content(ISO_8859_1)
                .contains("three\n  at retry")
                .doesNotContain("hunter2");
    }

    @Test
    void explainShowsTheFieldsAfterEachStep() throws IOException {
        Outcome outcome =
                Outcome.of(">oops\n" + TEXT.repeat(50_000), "parse", "-", "--explain", "--pipeline", config(">"));
        assertThat(outcome.out()).startsWith("""
                Line 1: >oops
                  processor_multiline_fullregex (step 1) failed: ExtractRegex does not match the whole text
                  Rejected as pipeline: processor_multiline_fullregex (step 1): ExtractRegex does not match the whole text
                Line 2: >ERROR hunter2 one\\x0a  at pay
                  processor_multiline_fullregex (step 1)
                      level = ERROR
                      secret = hunter2
                      msg = one\\x0a  at pay
                    processor_drop (step 1.1)
                        level = ERROR
                        msg = one\\x0a  at pay
                  Row: level=error,\
                """);
        assertThat(outcome.out().lines().filter(line -> line.startsWith("Line ")))
                .hasSize(5);
        assertThat(outcome).extracting(Outcome::status, Outcome::err).containsExactly(0, "");
    }

    private Path splitting(String keys) throws IOException {
        return Files.writeString(folder.resolve("split.json"), """
                {"processors": [{"type": "processor_split_delimiter", "detail": {"Delimiter": "|", "ExtractKeys": [%s]}}]}""".formatted(keys));
    }

    @Test
    void nothingStandsBehindAPipelineThatReplacedAFormatOrAnotherPipeline() throws Exception {
        Files.writeString(log(), "ann|in\n");
        run("load", log(), "--no-raw");
        run("replay", "--all", "--pipeline", splitting("\"user\", \"act\""));
        Files.writeString(log(), "ann|in\nbob|hunter2|out\n");
        assertThat(run("load", log()).out()).startsWith("Parsed lines=1 ok=0 bad=1");
        run("replay", "--pipeline", splitting("\"user\", \"\", \"act\""));
        Files.writeString(log(), "ann|in\nbob|hunter2|out\ncy|hunter2\n");
        assertThat(run("load", log()).out()).startsWith("Parsed lines=1 ok=0 bad=1");
        assertThat(folder.resolve("logs.db")).content(ISO_8859_1).doesNotContain("hunter2");
    }

    @Test
    void aRotatedFileThatWasNeverSeenGetsTheLiveFilesPipeline() throws Exception {
        Files.writeString(log(), TEXT);
        run("load", log(), "--pipeline", config(">"));
        run("load", Files.writeString(folder.resolve("a.log.1"), ">WARN hunter2 unseen\n"));
        assertThat(sql("SELECT message FROM logs")).contains("unseen");
        assertThat(folder.resolve("logs.db")).content(ISO_8859_1).doesNotContain("hunter2");
    }

    @Test
    void linesAreJoinedAnewOnlyWhenAllAreReplayed() throws Exception {
        Files.writeString(log(), TEXT + "a|b\n");
        run("load", log(), "--pipeline", splitting("\"x\", \"y\""));
        assertThat(run("replay", "--pipeline", config(">")).out()).contains("3 rejected lines", "replay --all");
        assertThat(sql("SELECT count(*) FROM logs")).containsExactly("1");
    }

    @Test
    void pathTagsOutliveRotation() throws Exception {
        Path tagging = Files.writeString(folder.resolve("tags.json"), """
                {"processors": [{"type": "processor_multiline", "detail": {"BeginRegex": ">"}},
                  {"type": "meta_processor", "detail": {"ExtractKeys": ["FILENAME"]}}]}""");
        Files.writeString(log(), TEXT);
        run("load", log(), "--pipeline", tagging);
        Files.writeString(log(), TEXT + ">more\n");
        run("load", Files.move(log(), folder.resolve("a.log.1")));
        assertThat(sql("SELECT DISTINCT fields ->> '$.\"__TAG__.FILENAME\"' FROM logs"))
                .containsExactly(log().toString());
    }
}
