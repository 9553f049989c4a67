package dev.logledger.pipeline.benthos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logledger.bloblang.value.Message;
import dev.logledger.parse.chunks.Chunking;
import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.detect.BuiltInFormats;
import dev.logledger.parse.formats.envelope.JsonWrapper;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.row.Column;
import dev.logledger.pipeline.Run;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What a config is given, and what kind of row it makes. */
class RowsTest {
    private static final String COMBINED =
            "192.0.2.1:5000 - ann [12/May/2024:14:22:01 +0000] \"GET /a?b=c HTTP/1.1\" 503 5 \"-\" \"curl\"";

    private static ReadOptions mapping(String... statements) {
        return ReadOptions.NONE.withPipelineText(
                "pipeline:\n  processors:\n  - mapping: |\n      " + String.join("\n      ", statements));
    }

    private static Run run(ReadOptions options, String text) {
        return Run.of(options, text, Chunking.DEFAULT);
    }

    static Stream<Format> formats() {
        return BuiltInFormats.ALL.stream().filter(format -> !(format instanceof JsonWrapper));
    }

    @ParameterizedTest
    @MethodSource("formats")
    void aRowThatIsPassedOnStaysAsItWas(Format format) {
        String sample = format.about().sample();
        Map<Column, Object> plain =
                run(ReadOptions.NONE.withFormat(format.name()), sample).rows.get(0);
        Map<Column, Object> mapped = run(mapping("root = this").withFormat(format.name()), sample)
                .rows
                .get(0);
        assertThat(mapped.remove(Column.FORMAT)).isEqualTo("benthos/" + plain.remove(Column.FORMAT));
        plain.remove(Column.RAW_LINE_HASH);
        for (Map<Column, Object> row : List.of(plain, mapped)) {
            row.computeIfPresent(
                    Column.FIELDS,
                    (column, json) -> Message.of(json.toString().replaceAll("\"_(level|user)\":", "\"$1\":"))
                            .value());
        }
        assertThat(mapped).isEqualTo(plain);
    }

    @Test
    void aMappingChangesColumnsAndAddsFields() {
        ReadOptions options = mapping(
                "root = this.without(\"ip\", \"query\")",
                "root.user = null",
                "root.path = this.path.uppercase()",
                "root.timestamp = this.timestamp.ts_unix() + 60",
                "root.bytes = \"many\"",
                "root.level = if this.status >= 500 { \"error\" }",
                "root.was_json = false");
        Run run = run(options.withFormat("combined"), COMBINED);
        assertThat(run.rows.get(0))
                .doesNotContainKeys(Column.IP, Column.QUERY, Column.USER, Column.BYTES)
                .containsAllEntriesOf(Map.of(
                        Column.PATH, "/A",
                        Column.TIMESTAMP, "2024-05-12T14:23:01Z",
                        Column.LEVEL, "error",
                        Column.IS_REQUEST, 1L));
        assertThat(run.fields()).containsExactly("{'bytes':'many','was_json':false}");
    }

    @Test
    void aRowKeepsItsKindWhateverIsLeftOfIt() {
        Run run = run(
                mapping("root.status = if this.status == null { 200 }", "root.method = \"GET\"")
                        .withFormat("auto"),
                COMBINED + "\n");
        assertThat(run.rows.get(0)).doesNotContainKey(Column.STATUS).containsEntry(Column.IS_REQUEST, 1L);
        Run entry = run(mapping("root = {\"status\": 200, \"method\": \"GET\"}").withFormat("json"), "{\"msg\":\"a\"}");
        assertThat(entry.rows.get(0)).containsEntry(Column.IS_REQUEST, 0L);
    }

    @Test
    void aDroppedKeyThatTheRowLacksOrHidesIsReported() {
        Run run = run(
                mapping("root = this.without(\"time\", \"pin\")").withFormat("auto"),
                "{\"time\":\"2024-05-12T14:22:01Z\",\"pin\":1}\nset pin=1234\n");
        assertThat(run.tally.warnings()).singleElement().asString().contains("'time'");
        assertThat(run.rejects).singleElement().asString().contains("holds a key");
    }

    @Test
    void aMappingOnPlainTextIsToldOfFormats() {
        assertThat(run(mapping("root.a = this.status"), COMBINED).rejects.get(0).reason())
                .contains("with --format");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            0 | this | {"level":"error","msg":"job failed","status":500}
            0 | this | {"job":"backup","path":"/srv","status":500}
            0 | this.without("level", "msg") | {"level":"info","msg":"done","method":"GET","path":"/","status":200}
            0 | {"ip": "192.0.2.1", "method": "password"} | Accepted password
            0 | {"level": "error", "path": "/srv", "status": 500} | ERROR /srv 500
            0 | this.assign({"is_request": false}) | {"method":"GET","status":200}
            1 | this.assign({"is_request": true}) | {"msg":"a"}
            1 | this.assign({"level": "info", "message": "a"}) | {"method":"GET","status":200}
            1 | this.without("status") | {"method":"GET","status":200}
            1 | this | {"level":"info","logger":"http.log.access","msg":"handled request","request":{},"status":200}
            1 | {"method": this.m, "status": this.status} | {"m":"GET","status":200}
            1 | this.log.parse_json() | {"level":"info","log":"{\\"path\\":\\"/\\",\\"status\\":200}"}
            1 | {"clientip": "192.0.2.1", "verb": "GET", "request": "/"} | 192.0.2.1 GET /
            """)
    void aLineChangesItsKindOnlyOnPurpose(long isRequest, String query, String line) {
        assertThat(run(mapping("root = " + query), line).rows.get(0)).containsEntry(Column.IS_REQUEST, isRequest);
    }
}
