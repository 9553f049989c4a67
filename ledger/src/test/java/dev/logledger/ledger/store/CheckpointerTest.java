package dev.logledger.ledger.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logledger.ledger.Site;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckpointerTest {
    private static final int COMMITS = 200;
    private static final int BYTES_PER_COMMIT = 200_000;

    @Test
    void theLogStartsOverAndReadersSeeEveryCommit(@TempDir Path folder) {
        Site site = new Site(folder);
        try (Ledger ledger = Ledger.openForWriting(site.database, () -> {})) {
            ledger.takeTurn(() -> {}, () -> {
                ledger.sql.script("CREATE TABLE filler (bytes)");
                for (int commit = 1; commit <= COMMITS; commit++) {
                    // Claiming more than is written reaches the thresholds with a small file.
                    ledger.file.checkpointer.beforeWriting(8 << 20);
                    ledger.sql.update("INSERT INTO filler VALUES (randomblob(?))", BYTES_PER_COMMIT);
                    ledger.commit();
                    assertThat(site.sql("SELECT count(*) FROM filler")).containsExactly(Integer.toString(commit));
                }
                assertThat(ledger.sql.number("PRAGMA wal_autocheckpoint")).isEqualTo(8192);
                assertThat(Files.size(Path.of(site.database + "-wal")))
                        .isLessThan((long) COMMITS * BYTES_PER_COMMIT / 4);
                ledger.file.checkpointer.stop();
                assertThat(ledger.sql.number("PRAGMA wal_autocheckpoint")).isEqualTo(512);
            });
        }

        assertThat(Path.of(site.database + "-wal")).isEmptyFile();
        assertThat(site.sql("PRAGMA integrity_check")).containsExactly("ok");
    }
}
