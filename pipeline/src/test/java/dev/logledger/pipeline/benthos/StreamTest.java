package dev.logledger.pipeline.benthos;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logledger.parse.text.LogledgerException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StreamTest {
    @TempDir
    Path folder;

    private final List<String> log = new ArrayList<>();
    private long undelivered;

    private String run(String config, String input) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        undelivered = BenthosStream.compile(config, Map.of("DIR", folder.toString(), "EMPTY", ""), log::add)
                .run(new ByteArrayInputStream(input.getBytes(UTF_8)), out);
        return out.toString(UTF_8);
    }

    private String process(String processors, String input) throws IOException {
        return run("pipeline: {processors: [" + processors + "]}", input);
    }

    @Test
    void aFailedMessageGoesOnUnchangedAndFlagged() throws IOException {
        assertThat(process(
                        "mapping: \"meta a = 1\\nroot.b = 2\\nroot.c = this.c\", mapping: 'root = [content().string(), errored(), @a]'",
                        "text\n"))
                .isEqualTo("[\"text\",true,null]\n");
        assertThat(log).singleElement().asString().startsWith("ERROR: failed assignment (line 3)");
    }

    @Test
    void trySkipsFlaggedMessagesAndCatchClearsThem() throws IOException {
        assertThat(process(
                        "try: [mutation: root.a = 1, mutation: root.b = 2], catch: [log: {message: 'bad ${! content() }'}, mapping: root = errored()]",
                        "{\"z\":0}\ntext"))
                .isEqualTo("{\"a\":1,\"b\":2,\"z\":0}\ntrue\n");
        assertThat(log).containsExactly("INFO: bad text");
    }

    @Test
    void theFirstCaseWinsUnlessItFallsThrough() throws IOException {
        String cases =
                "switch: [{check: this == 1, fallthrough: true, processors: [mapping: this + 10]}, {check: this == 2, processors: [mapping: this + 100]}, {check: this < 3, processors: [mapping: deleted()]}]";
        assertThat(process(cases, "1\n2\n0\n3\nx\n")).isEqualTo("111\n102\n3\nx\n");
        assertThat(log).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            grok: {expressions: ['^%{INT:no}$', '%{IP:a.ip} %{INT:a.n:int}%{SPACE:gap}(?P<rest>.*)']} | 2001:db8::1:2 42x | {"a":{"ip":"2001:db8::1:2","n":42},"rest":"x"}
            grok: {expressions: ['%{COMMONAPACHELOG}']} | 192.0.2.255 - ann [12/May/2024:14:22:01 +0000] "GET /a HTTP/1.1" 200 - | {"auth":"ann","clientip":"192.0.2.255","httpversion":"1.1","ident":"-","request":"/a","response":"200","timestamp":"12/May/2024:14:22:01 +0000","verb":"GET"}
            grok: {expressions: ['%{TIMESTAMP_ISO8601:t} %{OWN:o:float}'], pattern_definitions: {OWN: '%{NUMBER}'}} | 2024-05-31T23:59:60.5+02:00 1.50 | {"o":1.5,"t":"2024-05-31T23:59:60.5+02:00"}
            grok: {expressions: ['%{INT:n}']}, catch: [mapping: error()] | none | no pattern matches found
            parse_log: {format: syslog_rfc5424} | <165>1 2024-05-12T14:22:01.50Z web app - ID7 [a@1 k="x\\]y"][b] up | {"appname":"app","facility":20,"hostname":"web","message":"up","msgid":"ID7","priority":165,"severity":5,"structureddata":{"a@1":{"k":"x]y"},"b":{}},"timestamp":"2024-05-12T14:22:01.5Z","version":1}
            parse_log: {format: syslog_rfc3164, default_year: "2024", default_timezone: Europe/Berlin} | <13>May  2 14:22:01 web cron[7]: ran | {"appname":"cron","facility":1,"hostname":"web","message":"ran","priority":13,"procid":"7","severity":5,"timestamp":"2024-05-02T14:22:01+02:00"}
            unarchive: {format: json_array}, mapping: '[this, batch_index(), batch_size()]' | ["a",{}] | ["a",0,2] [{},1,2]
            unarchive: {format: json_map}, mapping: '[@archive_key, this]' | {"b":1,"a":2} | ["a",2] ["b",1]
            unarchive: {format: json_documents} | {"a":1.0}[2] | {"a":1.0} [2]
            mapping: 'content().replace_all("/", "\\n")', unarchive: {format: "csv:;"} | a;b/1;2 | {"a":"1","b":"2"}
            mapping: 'content().replace_all("/", "\\n")', unarchive: {format: lines}, mapping: content().length() | a/bc | 1 2
            unarchive: {format: tar}, mapping: errored() | text | true
            mapping: 'root = "${EMPTY:fallback} ${{DIR}}"' | x | fallback ${DIR}
            """)
    void processorsGiveTheirResults(String processors, String input, String output) throws IOException {
        assertThat(process(processors, input).strip().replace('\n', ' ')).isEqualTo(output);
    }

    @Test
    void aResourceIsOneInstanceWhereverItIsUsed() throws IOException {
        run("""
                pipeline: {processors: [resource: number, resource: number]}
                output: {broker: {outputs: [resource: saved, resource: saved]}}
                processor_resources:
                  - {label: number, mapping: 'content().string() + counter().string()'}
                  - {label: unused, http: {}}
                output_resources:
                  - {label: saved, file: {path: '${DIR}/out'}, processors: [resource: number]}
                """, "a\n");
        assertThat(folder.resolve("out")).hasContent("a123\na124\n");
    }

    @Test
    void resourcesCannotMultiplyTheWork() {
        StringBuilder config = new StringBuilder("pipeline: {processors: [resource: r0]}\nprocessor_resources:\n");
        for (int i = 0; i < 18; i++) {
            config.append("- {label: r%d, try: [resource: r%d, resource: r%2$d]}\n".formatted(i, i + 1));
        }
        assertThatThrownBy(() -> run(config + "- {label: r18, try: []}", ""))
                .hasMessageContaining("more than 10000 times");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            FIFO | {}                                          | a1 b1 c1
            LIFO | {}                                          | b1 a2 c1
            FIFO | {init_values: {a: seen}}                    | b1 c1
            FIFO | {default_ttl: 0s}                           | a1 b1 a2 b2 c1
            FIFO | {default_ttl: 0s, compaction_interval: ""}  | a1 b1 c1
            """)
    void dedupeKeepsOneMessageForEachKeyUntilItExpires(String strategy, String memory, String output)
            throws IOException {
        String config = """
                pipeline:
                  processors:
                    - unarchive: {format: json_array}
                    - dedupe: {cache: seen, key: '${! this.slice(0, 1) }', strategy: %s}
                    - mapping: root = this
                cache_resources: [{label: seen, memory: %s}]
                """.formatted(strategy, memory);
        assertThat(run(config, "[\"a1\",\"b1\",\"a2\"]\n[\"b2\",\"c1\"]\n")
                        .strip()
                        .replace('\n', ' '))
                .isEqualTo(output);
    }

    @Test
    void aZipGivesItsFiles() throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(folder.resolve("a.zip")))) {
            zip.putNextEntry(new ZipEntry("one.log"));
            zip.write("text".getBytes(UTF_8));
        }
        assertThat(run("""
                input:
                  file: {paths: ["${DIR}/a.zip"], scanner: {to_the_end: {}}}
                  processors: [unarchive: {format: zip}, mapping: '@archive_filename + content()']""", "")).isEqualTo("one.logtext\n");
    }

    @Test
    void generateCountsOnlyWhatItEmits() throws IOException {
        assertThat(run("""
                input:
                  generate:
                    interval: 1ms
                    count: 3
                    mapping: |
                      let n = counter()
                      root = if $n % 2 == 0 { deleted() } else { $n }""", "")).isEqualTo("1\n3\n5\n");
    }

    @Test
    void onlyWhatBentoCannotRunIsReadLeniently() throws IOException {
        String bare = "pipeline: {processors: [mapping: \"let a = 1\\nroot = [a]\"]}";
        assertThat(run(bare, "{}")).isEqualTo("[null]\n");
        assertThat(run("config: {" + bare + "}", "{}")).isEqualTo("[1]\n");
        assertThat(run(bare + "\noutput: {drop: {}, processors: [log: {message: \"${! 'x' + content() }\"}]}", "{}"))
                .isEmpty();
        assertThat(log).containsExactly("INFO: x[1]");
    }

    @Test
    void filesAreReadInTurnAsTheyAreSaved() throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve("sub")).resolve("b.log"), "three");
        Files.writeString(folder.resolve("a.log"), "\ufeffone\r\n\r\ntwo\r\n");
        assertThat(run("input: {file: {paths: ['${DIR}/**/*.log']}}\noutput: {stdout: {codec: 'delim:,'}}", ""))
                .isEqualTo("one,,two,three,");
        assertThatThrownBy(() -> run("input: {stdin: {scanner: {lines: {max_buffer_size: 4}}}}", "a\nlonger\n"))
                .hasMessageStartingWith("Message 2 of standard input is longer than 4 bytes");
    }

    @Test
    void aRunMayReadThroughALinkWhatItWrites() throws IOException {
        Path log =
                Files.writeString(Files.createDirectory(folder.resolve("real")).resolve("a.log"), "one\n");
        Files.createSymbolicLink(folder.resolve("link"), log.getParent());
        run(
                "input: {file: {paths: ['${DIR}/link/*.log', '${DIR}/none/*']}}\noutput: {file: {path: '${DIR}/real/a.log'}}",
                "");
        assertThat(log).hasContent("one\none\n");
    }

    @Test
    void aMessageThatOneOutputCannotTakeReachesTheOthers() throws IOException {
        String line = "x".repeat(300) + "\n";
        assertThat(run("output: {broker: {outputs: [file: {path: '${DIR}/${! content() }'}, stdout: {}]}}", line))
                .isEqualTo(line);
        assertThat(undelivered).isEqualTo(1);
    }

    @Test
    void outputsRouteAndLoggedTextCannotLeaveItsFolder() throws IOException {
        String out = run("""
                output:
                  switch:
                    strict_mode: true
                    cases:
                      - check: this.app != null
                        output:
                          fallback:
                            - file: {path: '${DIR}/out/${! this.app }.log'}
                            - stdout: {}
                      - check: this.both == true
                        output:
                          broker: {outputs: [stdout: {}, file: {path: '${DIR}/last', codec: all-bytes}]}
                """, "{\"app\":\"a\"}\n{\"app\":\"../b\"}\n{\"both\":true}\n{}\n{\"app\":\"a\"}\n");
        assertThat(out).isEqualTo("{\"app\":\"../b\"}\n{\"both\":true}\n");
        assertThat(folder.resolve("out/a.log")).hasContent("{\"app\":\"a\"}\n{\"app\":\"a\"}\n");
        assertThat(folder.resolve("last")).hasContent("{\"both\":true}");
        assertThat(folder.resolve("b.log")).doesNotExist();
        assertThat(undelivered).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            input: {kafka: {}} | line 1: the input kafka is not supported
            output: {aws_s3: {}} | the output aws_s3 is not supported
            pipeline: {processors: [branch: {}]} | the processor branch is not supported
            rate_limit_resources: [] | rate_limit_resources is not supported
            pipeline: {processors: [resource: a]} | nothing in processor_resources has the label a; add it
            {output: {resource: b}, output_resources: [{label: a, drop: {}}]} | has the label b; there are a.
            {output: {resource: a}, output_resources: [{label: a, fallback: [resource: a]}]} | a uses itself
            cache_resources: [{label: a, memory: {}}, {label: a, memory: {}}] | the label a is given twice
            pipeline: {processors: [dedupe: {cache: c}]} | dedupe needs a key
            {pipeline: {processors: [dedupe: {cache: c, key: k}]}, cache_resources: [{label: c, redis: {}}]} | the cache redis is not supported
            {pipeline: {processors: [dedupe: {cache: c, key: k}]}, cache_resources: [{label: c, memory: {default_ttl: 60}}]} | default_ttl to be a duration
            input: {stdin: {scanner: {csv: {}}}} | csv is not supported in scanner
            pipeline: {processors: [grok: {target_field: x}]} | target_field is not supported in grok
            pipeline: {processors: [grok: {expressions: ['%{A}'], pattern_definitions: {A: '%{A}'}}]} | uses itself
            pipeline: {processors: &p [try: *p]} | nest deeper
            pipeline: {processors: [mapping: '"${TOKEN}"']} | the environment variable TOKEN is not set
            input: {generate: {mapping: 1, interval: '* * * * *'}} | cron
            pipeline: {processors: [grok: {expressions: ['((a{1000}){1000}){1000}']}]} | too large
            input: [ | this is not YAML
            """)
    void aConfigIsRefusedBeforeTheRun(String config, String message) {
        assertThatThrownBy(() -> run(config, ""))
                .isInstanceOf(LogledgerException.class)
                .hasMessageContaining(message);
    }
}
