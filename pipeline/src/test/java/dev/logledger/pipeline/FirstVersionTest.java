package dev.logledger.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logledger.parse.chunks.Chunking;
import dev.logledger.parse.formats.detect.BuiltInFormats;
import dev.logledger.parse.options.OptionsJson;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.text.Json;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Options that 0.1.0 stored must give the rows that it made, or {@code verify} fails. */
class FirstVersionTest {
    private static final String COMBINED =
            "192.0.2.1 - ann [12/May/2024:14:22:01 +0000] \"GET /a=b HTTP/1.1\" 200 5 \"-\" \"curl\"";

    private static Run run(Map<String, String> stored, String text) {
        String json = Json.write(new TreeMap<>(stored));
        ReadOptions options = OptionsJson.read(json, BuiltInFormats.CATALOG);
        assertThat(OptionsJson.write(options)).isEqualTo(json);
        return Run.of(options, text, Chunking.DEFAULT);
    }

    private static String benthos(String processor) {
        return "pipeline: {processors: [" + processor + "]}";
    }

    @Test
    void groksPatternsAndNamesStay() {
        assertThat(run(Map.of("pipeline", benthos("grok: {expressions: ['%{COMBINEDAPACHELOG}']}")), COMBINED)
                        .rows
                        .get(0))
                .containsEntry(Column.USER_AGENT, "\"curl\"")
                .doesNotContainKeys(Column.STATUS, Column.PATH);
        assertThat(run(Map.of("pipeline", benthos("grok: {expressions: ['%{PATH:file}']}")), "/a=b")
                        .fields())
                .containsExactly("{'file':'/a'}");
    }

    @Test
    void aStatusMakesARequest() {
        assertThat(run(Map.of("pipeline", benthos("mapping: this")), "{\"msg\":\"a\",\"status\":500}")
                        .rows
                        .get(0))
                .containsEntry(Column.IS_REQUEST, 1L);
    }

    @Test
    void aFormatGetsOnlyTheLinesThatThePipelineFails() {
        assertThat(run(Map.of("pipeline", benthos("mapping: this"), "formats", "combined"), "{}\n" + COMBINED).rows)
                .extracting(row -> row.get(Column.FORMAT))
                .containsExactly("benthos", "combined");
    }

    @Test
    void aNameAndValueIsAMessage() {
        String drop = "{\"processors\":[{\"type\":\"processor_drop\",\"detail\":{\"SourceKey\":\"a\"}}]}";
        assertThat(run(Map.of("pipeline", drop), "a:1").rows.get(0)).containsEntry(Column.MESSAGE, "a:1");
    }
}
