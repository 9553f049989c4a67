package dev.logledger.pipeline.benthos;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logledger.parse.text.LogledgerException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenthosDialectTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            pipeline: &p {<<: *p} | nest deeper than the limit
            pipeline: &p {a: &q {<<: [*p, *q]}} | nest deeper than the limit
            pipeline: "\\UFFFFFFFF" | YAML
            {output: {processors: [&m {mapping: root = 1}]}, pipeline: {processors: [*m]}} | move any anchor
            pipeline: {processors: [grok: {pattern_paths: ["a\\0"]}]} | it is no path
            """)
    void aConfigThatCouldNotRunIsRefused(String config, String problem) {
        assertThatThrownBy(() -> new BenthosDialect().toStore(config))
                .isInstanceOf(LogledgerException.class)
                .hasMessageContaining(problem);
    }
}
