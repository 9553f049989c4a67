package dev.logledger.ledger.proof;

import static dev.logledger.ledger.Site.CUT;
import static dev.logledger.ledger.Site.request;
import static dev.logledger.ledger.Site.requests;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logledger.ledger.Site;
import dev.logledger.ledger.SiteTest;
import dev.logledger.ledger.proof.Verdict.Outcome;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.bytes.Sha256;
import dev.logledger.parse.row.Column;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProofTest extends SiteTest {
    private static final String MESSY = "\ufeff" + requests(0, 1500).replace("\n", "\r\n") + "\n" + CUT + "\0\0"
            + request(1500).strip();

    private Trace trace(long id) {
        try (Ledger ledger = Ledger.openForReading(site.database)) {
            return Trace.of(ledger, id);
        }
    }

    @Test
    void theArchiveStandsInForTheFile() throws IOException {
        Path file = site.write("a.log", MESSY);
        site.load("a.log");
        Files.delete(file);
        assertThat(site.restore(null)).isEqualTo(Bytes.of(MESSY));
        assertThat(trace(1).raw().orElseThrow())
                .asString(UTF_8)
                .isEqualTo(request(0).strip());
        assertThat(trace(1503).raw().orElseThrow())
                .asString(UTF_8)
                .isEqualTo(request(1500).strip());
        try (Ledger ledger = Ledger.openForReading(site.database)) {
            List<String> figures = new ArrayList<>();
            Verdicts verdicts = new Verifier(ledger)
                    .verify(20, (source, hash) -> figures.add(source.lineCount() + " " + hash.orElseThrow()));
            assertThat(figures).containsExactly("1503 " + Sha256.of(Bytes.of(MESSY)));
            assertThat(verdicts.of(Quality.ACCURACY).checked()).isEqualTo(20);
            assertThat(Quality.values())
                    .allMatch(quality -> verdicts.of(quality).outcome() == Outcome.PASS);
        }
    }

    @Test
    void withoutTheArchiveTheFileStandsInOrIsSaidToBeGone() throws IOException {
        site.keepRaw = false;
        Path file = site.write("a.gz", Site.gzip(MESSY));
        site.load("a.gz");
        assertThat(site.sql("SELECT raw FROM rejects UNION SELECT zstd FROM archive"))
                .containsExactly("null");
        assertThat(site.restore(null)).isEqualTo(Bytes.of(MESSY));
        assertThat(trace(1000).raw()).isPresent();
        Files.delete(file);
        assertThatThrownBy(() -> site.restore(null)).hasMessageContaining("the file is gone");
        assertThat(trace(1000).remark()).contains("the file is gone");
        assertThat(site.verify(20).of(Quality.ACCURACY).findings())
                .singleElement()
                .asString()
                .contains("not checked");
        assertThat(site.verify(20).foundMismatch()).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            UPDATE logs SET bytes = 1 WHERE id = 77                             | ACCURACY
            UPDATE logs SET referrer = 'x' WHERE id = 77                        | ACCURACY
            DELETE FROM logs WHERE id = 77                                      | COMPLETENESS
            DELETE FROM rejects                                                 | COMPLETENESS
            DELETE FROM blocks WHERE id = 2                                     | COMPLETENESS
            DELETE FROM sources                                                 | COMPLETENESS
            INSERT INTO logs (source_id, line_no, line_count) VALUES (1, 5, 1)  | COMPLETENESS
            UPDATE logs SET id = 1501 WHERE id = 1500                           | COMPLETENESS
            UPDATE logs SET ip = NULL WHERE id = 77                             | COMPLETENESS
            UPDATE logs SET status = 42 WHERE id = 77                           | CONSISTENCY
            UPDATE logs SET raw_line_hash = 'a' WHERE id = 77                   | TRACEABILITY
            UPDATE rejects SET raw = x'41'                                      | TRACEABILITY
            UPDATE archive SET zstd = x'00' WHERE block_id = 1                  | TRACEABILITY
            DELETE FROM archive WHERE block_id = 1                              | TRACEABILITY
            """)
    void tamperingFailsTheRightQuality(String change, Quality quality) throws IOException {
        site.write("a.log", MESSY);
        site.load("a.log");
        site.sql(change);
        assertThat(site.verify(Verifier.ALL_ROWS).of(quality).outcome()).isEqualTo(Outcome.FAIL);
    }

    @Test
    void aMissingStatusIsFoundWithoutBeingSampled() throws IOException {
        site.write("a.log", MESSY);
        site.load("a.log");
        site.sql("UPDATE logs SET status = NULL WHERE id = 900");
        assertThat(site.verify(1).of(Quality.COMPLETENESS).findings())
                .singleElement()
                .asString()
                .contains("row 900", "lacks the status");
        assertThat(trace(900).differences()).containsExactly(Column.STATUS);
    }

    @Test
    void strayTimesAreListedWithoutFailing() throws IOException {
        Path file = site.write("a.log", request(0) + request(1).replace("2024", "1999") + request(2) + request(7200));
        Files.setLastModifiedTime(file, FileTime.from(Instant.parse("2024-05-12T01:00:00Z")));
        site.load("a.log");
        Verdicts verdicts = site.verify(20);
        assertThat(verdicts.of(Quality.TIMELINESS).findings())
                .satisfiesExactly(
                        first -> assertThat(first).contains("line 2", "far from"),
                        second -> assertThat(second).contains("line 4", "after its file"));
        assertThat(verdicts.foundMismatch()).isFalse();
    }

    @Test
    void restoreAsksWhichSource() throws IOException {
        site.write("log/a.log", request(1));
        site.write("log/b.log", request(2));
        site.load("log");
        assertThatThrownBy(() -> site.restore(null)).hasMessageContainingAll("--source", "a.log", "b.log");
        assertThatThrownBy(() -> site.restore(3L)).hasMessageContaining("There is no source 3");
    }
}
