package dev.logledger.pipeline.benthos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logledger.parse.chunks.Chunking;
import dev.logledger.parse.options.OptionsJson;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.row.Column;
import dev.logledger.pipeline.Run;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DedupeTest {
    private static final String CONFIG = """
            pipeline:
              processors:
                - resource: once
            processor_resources:
              - label: notify
                http: {url: "https://example.com/hunter2"}
              - label: once
                dedupe: {cache: seen, key: "${! this }"}
            cache_resources:
              - {label: shared, redis: {url: hunter2}}
              - label: seen
                memory: {default_ttl: 0s}
            output_resources:
              - {label: out, kafka: {password: hunter2}}
            """;

    private final ReadOptions options = ReadOptions.NONE.withPipelineText(CONFIG);

    @Test
    void theFirstLineStaysHoweverTheFileIsCutAndHoweverOftenItIsRead() {
        for (int lines = 1; lines < 6; lines++) {
            Run run = Run.of(options, "1\n2\n1\nnot json\n3\n2\n", new Chunking(16 * lines, lines));
            assertThat(run.rows).extracting(row -> row.get(Column.LINE_NO)).containsExactly(1L, 2L, 5L);
            assertThat(run.tally.dropped()).isEqualTo(2);
            assertThat(run.rejects).hasSize(1);
        }
    }

    @Test
    void theOldestKeyGivesWay() {
        String distinct = IntStream.rangeClosed(0, RecentKeys.MOST)
                .mapToObj(n -> n + "\n")
                .collect(Collectors.joining());
        Run run = Run.of(options, distinct + "1\n0\n", Chunking.DEFAULT);
        assertThat(run.tally.dropped()).isEqualTo(1);
        assertThat(run.fields()).endsWith("{'message':'0'}");
    }

    @Test
    void onlyTheResourcesInUseAreStored() {
        assertThat(OptionsJson.write(options)).contains("dedupe", "memory").doesNotContain("hunter2");
        assertThat(options.pipelines().compiledMain().orElseThrow().warnings())
                .singleElement()
                .asString()
                .contains("default_ttl");
    }

    @Test
    void aSplitLinesRowCannotBeCheckedAlone() {
        String splitting =
                CONFIG.replace("- resource: once", "- unarchive: {format: json_array}\n    - resource: once");
        assertThat(options.pipelines().varies()).isFalse();
        assertThat(ReadOptions.NONE.withPipelineText(splitting).pipelines().varies())
                .isTrue();
    }
}
