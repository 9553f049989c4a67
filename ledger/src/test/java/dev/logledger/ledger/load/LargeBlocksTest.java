package dev.logledger.ledger.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logledger.ledger.Site;
import dev.logledger.parse.text.LogledgerException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Several blocks of many lines share a transaction, and their rows reach SQLite as images. */
class LargeBlocksTest {
    private Site site;

    @BeforeEach
    void loadOneLine(@TempDir Path folder) throws IOException {
        site = new Site(folder);
        site.write("a.log", Site.request(0));
        site.load("a.log");
    }

    @Test
    void blocksOfFewLongLinesMayStandBetweenThem() throws IOException {
        Random random = new Random(1);
        StringBuilder log = new StringBuilder();
        for (int line = 1; line < 15_000; line++) {
            log.append(Site.request(line).replace("Opera", random.nextInt(1500) == 0 ? "x".repeat(30_000) : "Opera"));
        }
        site.append("a.log", log.toString());

        site.load("a.log");

        site.assertHolds(0, 15_000);
        site.assertSound();
    }

    @Test
    void aLoadThatAUsersIndexRefusesGoesOnOnceTheIndexIsDropped() throws IOException {
        site.sql("CREATE UNIQUE INDEX mine ON logs (status) WHERE path IN ('/p/0', '/p/7000')");
        site.append("a.log", Site.requests(1, 9000));

        assertThatThrownBy(() -> site.load("a.log")).hasMessageContaining("remove the index");
        assertThat(site.stored()).hasSizeBetween(4000, 7000);

        site.sql("DROP INDEX mine");
        site.load("a.log");
        site.assertHolds(0, 9000);
        site.assertSound();
    }

    @Test
    void aTransactionThatSqliteRollsBackItselfLosesNothingAndLeavesTheFilesThatReadersNeed() throws IOException {
        site.sql(
                "CREATE TRIGGER mine AFTER INSERT ON logs WHEN new.path = '/p/7000' BEGIN SELECT RAISE(ROLLBACK, 'no'); END");
        site.append("a.log", Site.requests(1, 9000));

        assertThatThrownBy(() -> site.load("a.log")).isInstanceOf(LogledgerException.class);
        assertThat(site.folder).isDirectoryContaining("glob:**.db-wal").isDirectoryContaining("glob:**.db-shm");

        site.sql("DROP TRIGGER mine");
        site.load("a.log");
        site.assertHolds(0, 9000);
        site.assertSound();
    }

    @Test
    void aUsersTriggerKeepsItsOwnConflictClause() throws IOException {
        site.sql("CREATE TABLE clients (ip TEXT PRIMARY KEY)");
        site.sql("CREATE TRIGGER mine AFTER INSERT ON logs BEGIN INSERT OR IGNORE INTO clients VALUES (new.ip); END");
        site.append("a.log", Site.requests(1, 3000));

        site.load("a.log");

        assertThat(site.sql("SELECT count(*) FROM clients")).containsExactly("250");
    }
}
