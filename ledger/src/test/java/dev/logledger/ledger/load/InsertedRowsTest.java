package dev.logledger.ledger.load;

import static dev.logledger.ledger.Site.requests;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logledger.ledger.Site;
import dev.logledger.ledger.SiteTest;
import dev.logledger.ledger.erase.Criteria;
import dev.logledger.ledger.proof.Quality;
import dev.logledger.ledger.proof.Verifier;
import dev.logledger.ledger.prune.Pruner;
import dev.logledger.parse.options.ReadOptions;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A row that a user inserts into {@code logs} is never lost, and never in a line's way. */
class InsertedRowsTest extends SiteTest {
    private static final String REJECT = "2024-05-12T01:00:00+00:00|10.9.9.9|GET /p/200 HTTP/1.1|200\n";
    private static final ReadOptions PIPED =
            ReadOptions.NONE.withLogFormat("$time_iso8601|$remote_addr|$request|$status");
    private static final String INSERT =
            "INSERT INTO logs (timestamp, message) VALUES ('2024-05-12T00:30:00Z', 'mine')";

    @ParameterizedTest
    @CsvSource({"false, NULL", "true, NULL", "false, 1", "true, 1"})
    void aReplayedRejectGetsItsIdBack(boolean all, String sourceAndLine) throws IOException {
        site.write("a.log", requests(0, 200) + REJECT);
        site.load("a.log");
        site.sql("ALTER TABLE logs ADD COLUMN tag");
        site.sql("INSERT INTO logs (message, tag, source_id, line_no) VALUES ('mine', 't', %1$s, %1$s)"
                .formatted(sourceAndLine));

        new Replayer(site.database, PIPED, site).replay(all, null, site.chunking);

        assertThat(site.sql("SELECT id, path, message, tag FROM logs WHERE id > 200"))
                .containsExactly("201|/p/200|null|null", "202|null|mine|t");
        assertThat(site.notes).anyMatch(note -> note.contains("Row 201") && note.contains("row 202"));
        assertOnlyMineIsLeftOver(1);
        site.assertHolds(0, 201);
    }

    @Test
    void itOutlivesTheProvisionalRecordWhoseIdItTook() throws IOException {
        site.write("app.log", "2024-05-12 10:00:01 ERROR out\n\tat a.b(C:1)\n");
        site.load("app.log");
        site.sql(INSERT);
        site.append("app.log", "\tat d.e(F:2)\n2024-05-12 10:00:02 INFO back\n");
        site.load("app.log");

        assertThat(site.sql("SELECT line_count FROM logs WHERE source_id = 1")).containsExactly("3", "1");
        assertOnlyMineIsLeftOver(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itOutlivesTheLinesAroundIt(boolean erases) throws IOException {
        site.write("a.log", requests(0, 100) + REJECT + requests(100, 200));
        site.load("a.log");
        site.sql("INSERT INTO logs (id, message) VALUES (101, 'mine')");

        if (erases) {
            site.erase(new Criteria(List.of(), List.of(), List.of("/p/")));
        } else {
            Pruner.prune(site.database, Instant.parse("2025-01-01T00:00:00Z"), site);
        }

        assertThat(site.sql("SELECT id, message FROM logs")).containsExactly("101|mine");
        assertOnlyMineIsLeftOver(1);
    }

    @Test
    void itMayComeBetweenTwoCommitsOfALoad() throws IOException {
        site.write("a.log", requests(0, 10_000));
        int[] inserted = {0};
        new Site(site.folder) {
            @Override
            public void committed() {
                sql(INSERT);
                inserted[0]++;
            }
        }.load("a.log");

        assertThat(inserted[0]).isGreaterThan(3);
        assertThat(site.sql("SELECT sum(requests) FROM error_rates")).containsExactly("" + (10_000 + inserted[0]));
        assertOnlyMineIsLeftOver(inserted[0]);
        site.assertHolds(0, 10_000);
    }

    @ParameterizedTest
    @ValueSource(longs = {-5, 0, 150, 1L << 50})
    void laterLoadsLeaveTheIdThatTheUserChose(long id) throws IOException {
        site.write("a.log", requests(0, 100));
        site.load("a.log");
        site.sql("INSERT INTO logs (id, message) VALUES (" + id + ", 'mine')");
        site.append("a.log", requests(100, 9000));
        site.load("a.log");

        assertThat(site.sql("SELECT id FROM logs WHERE message = 'mine'")).containsExactly("" + id);
        assertOnlyMineIsLeftOver(1);
        site.assertHolds(0, 9000);
    }

    @Test
    void anIdThatLeavesNoOthersIsRefusedUntilItIsLowered() throws IOException {
        site.write("a.log", requests(0, 100));
        site.load();
        site.sql("INSERT INTO logs (id, message) VALUES (" + Long.MAX_VALUE + ", 'mine')");
        assertThatThrownBy(() -> site.load("a.log")).hasMessageContainingAll("row " + Long.MAX_VALUE, "lower id");

        site.sql("UPDATE logs SET id = 1");
        assertThat(site.load("a.log").rows()).isEqualTo(100);
    }

    /** Verify names the user's rows and nothing else, and passes once they are deleted. */
    private void assertOnlyMineIsLeftOver(int rows) {
        assertThat(site.sql("SELECT 1 FROM logs WHERE message = 'mine'")).hasSize(rows);
        assertThat(List.of(Quality.values()))
                .flatMap(quality -> site.verify(Verifier.ALL_ROWS).of(quality).findings())
                .filteredOn(finding -> !finding.toString().contains("is dated"))
                .singleElement()
                .asString()
                .startsWith(rows + " rows and 0 rejects belong to no line");
        site.sql("DELETE FROM logs WHERE message = 'mine'");
        site.assertSound();
    }
}
