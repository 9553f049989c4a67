package dev.logledger.fuzz;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.code_intelligence.jazzer.mutation.annotation.NotNull;
import com.code_intelligence.jazzer.mutation.annotation.WithLength;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** Benthos configs as {@code --pipeline} takes them, so no input or output is ever opened. */
class BenthosFuzzTest {
    private static final String JSON =
            "{\"level\":\"info\",\"status\":200,\"time\":1715523721,\"a\":[1,{\"b\":2}]}\ntext\n";

    static Stream<byte[]> seeds() throws IOException {
        return Stream.of(
                Case.seed(Files.readString(Repository.ROOT.resolve("examples/clean.yaml")), JSON),
                Case.seed(
                        "name: a\nconfig:\n  input: {stdin: {}, processors: [&m {bloblang: \"root = this\"}]}\n  pipeline:\n    processors: [*m]\n  output:\n    drop: {}",
                        JSON),
                seed("switch: [{check: this.status > 1, fallthrough: true, processors: [mutation: root.b = 1]}]", JSON),
                seed("try: [mapping: root = this.a]\n  - catch: [mapping: root.error = error()]", JSON),
                seed("log: {level: WARN, message: '${! this.a }', fields: {a: b}, fields_mapping: root.a = 1}", JSON),
                seed("unarchive: {format: json_map}\n  - mapping: root = if batch_index() > 0 { deleted() }", JSON),
                seed("unarchive: {format: csv}", "a,\"b\"\n"),
                seed(
                        "grok: {expressions: ['%{IP:ip} %{N:status:int} (?P<a>.*)'], pattern_definitions: {N: '\\d+'}}",
                        "192.0.2.1 200 rest\n"),
                seed(
                        "parse_log: {format: syslog_rfc5424}",
                        "<42>1 2024-05-12T14:22:01.5Z web app 7 ID [a@1 b=\"c\"] text\n"),
                seed(
                        "parse_log: {format: syslog_rfc3164, default_year: '2024', default_timezone: Asia/Tokyo}",
                        "<28>May 12 14:22:01 web app[7]: text\n"));
    }

    private static byte[] seed(String processor, String log) {
        return Case.seed("pipeline:\n  processors:\n  - " + processor, log);
    }

    @MethodSource("seeds")
    @FuzzTest
    void fuzz(byte @NotNull @WithLength(max = Case.LONGEST) [] input) throws Exception {
        Case given = Case.of(input);
        if (Confinement.allowsPipeline(given.config())) {
            Parsing.checkConfig(options -> options.withPipelineText(given.config()), given.log());
        }
    }
}
