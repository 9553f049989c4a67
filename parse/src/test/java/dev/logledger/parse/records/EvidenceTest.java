package dev.logledger.parse.records;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logledger.parse.bytes.Bytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EvidenceTest {

    /** Each line is the layout with its number in place of every {@code #}. */
    private static Evidence of(String layout, int lines) {
        Evidence evidence = new Evidence();
        for (int line = 1; line <= lines; line++) {
            byte[] bytes = Bytes.of(layout.replace("#", String.valueOf(line)));
            evidence.add(bytes, 0, bytes.length);
        }
        return evidence;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    2024-05-12 10:00:0# INFO order # paid         | 5
                    May 12 10:00:0# web1 shop: order # paid       | 5
                    10:00:0# INFO order # paid                    | 5
                    2024-05-12 10:00:0#.000 INFO order # paid     | 5
                    2024-05-12 10:00:0#,20#,/p/#                  | 5
                    ts=171550800# order=#                         | 5
                    2024-05-12 10:00:00.12# INFO order # paid     | 2
                    2024-05-12 10:00:00,12# INFO order # paid     | 2
                    2024-05-12 10:00:00 INFO order # paid         | 1000
                    10:00:00.12# [main] INFO order # paid         | 2
                    {"time":171550800012#,"order":#}              | 2
                    """)
    void aCopyNeedsFiveSecondsOrTwoFractions(String layout, int lines) {
        assertThat(of(layout, lines - 1).provesCopy()).isFalse();
        assertThat(of(layout, lines).provesCopy()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2024-05-12 10:00:00 INFO order # paid",
                "2024-05-12 10:00:0#.12# INFO alive",
                "2024-05-12 10:00:0# GET /healthz from 10.0.0.#",
                "step # took 00:00:0#",
                "lease for 00:11:22:33:44:0# is number #",
                "checking part #"
            })
    void chanceExplains(String layout) {
        assertThat(of(layout, 9).provesCopy()).isFalse();
    }

    @Test
    void aPathThatIsReadAgainNeedsMoreThanOneSecondOrATrace() {
        assertThat(of("2024-05-12 10:00:0# INFO alive", 2).provesRereading()).isTrue();
        assertThat(of("checking part #", 3).provesRereading()).isTrue();
        assertThat(of("2024-05-12 10:00:00 INFO order # paid", 9).provesRereading())
                .isFalse();
        assertThat(of("\tat shop.Stock.take(Stock.java:#)", 9).provesRereading())
                .isFalse();
    }
}
