package dev.logledger.ledger.store;

import static dev.logledger.ledger.Site.CUT;
import static dev.logledger.ledger.Site.requests;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logledger.ledger.SiteTest;
import dev.logledger.ledger.load.LoadRequest;
import dev.logledger.ledger.load.Loader;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.text.LogledgerException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseTest extends SiteTest {
    private void assertRefusedUntouched(String message) throws IOException {
        site.write("a.log", requests(0, 3));
        byte[] before = Files.readAllBytes(site.database);
        String[] files = site.folder.toFile().list();
        assertThatThrownBy(() -> site.load("a.log"))
                .isInstanceOf(LogledgerException.class)
                .hasMessageContaining(message);
        assertThat(site.database).hasBinaryContent(before);
        assertThat(site.folder.toFile().list()).containsExactlyInAnyOrder(files);
    }

    @ParameterizedTest
    @ValueSource(strings = {"x", "some notes\n"})
    void aTextFileIsNoDatabase(String text) throws IOException {
        Files.writeString(site.database, text);
        assertRefusedUntouched("not a logledger database");
    }

    @ParameterizedTest
    @ValueSource(strings = {"wal", "delete"})
    void anotherProgramsDatabaseIsRefused(String journal) throws IOException {
        site.sql("PRAGMA journal_mode = " + journal);
        site.sql("CREATE TABLE logs (line)");
        assertRefusedUntouched("not a logledger database");
    }

    @Test
    void aNewerDatabaseIsRefused() throws IOException {
        site.load();
        site.sql("PRAGMA user_version = 99");
        assertRefusedUntouched("upgrade logledger");
    }

    @Test
    void itIsPrivateAndInWalMode() throws IOException {
        site.write("a.log", requests(0, 3) + CUT);
        site.load("a.log");
        assertThat(site.sql("PRAGMA journal_mode")).containsExactly("wal");
        assertThat(site.sql("SELECT command, lines, ok, bad, rows, finished_at >= started_at FROM runs"))
                .containsExactly("load|4|3|1|3|1");
        for (String name : List.of("logs.db", "logs.db-lock", "rejected_lines.csv")) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(site.folder.resolve(name))))
                    .isEqualTo("rw-------");
        }
    }

    @Test
    void aUsersIndexColumnAndViewSurviveLoads() throws IOException {
        site.load();
        site.sql("CREATE INDEX mine ON logs (path)");
        site.sql("ALTER TABLE logs ADD COLUMN team TEXT DEFAULT 'web'");
        site.sql("CREATE VIEW teams AS SELECT DISTINCT team FROM logs");
        site.write("a.log", requests(0, 2000));
        site.load("a.log");
        site.assertHolds(0, 2000);
        assertThat(site.sql("SELECT * FROM teams")).containsExactly("web");
    }

    @Test
    void aReaderKeepsItsSnapshotAndHoldsNoLoadUp() throws IOException {
        site.write("a.log", requests(0, 10));
        site.load("a.log");
        try (Ledger reader = Ledger.openForReading(site.database)) {
            site.append("a.log", requests(10, 5000));
            assertThat(site.load("a.log").rows()).isEqualTo(4990);
            assertThat(reader.sql.number("SELECT count(*) FROM logs")).isEqualTo(10);
        }
    }

    @Test
    void theFilesBesideItFollowItsMode() throws IOException {
        site.write("a.log", requests(0, 3) + CUT);
        site.load("a.log");
        Files.setPosixFilePermissions(site.database, PosixFilePermissions.fromString("rw-r-----"));
        site.load("a.log");
        for (String name : List.of("logs.db-wal", "logs.db-shm", "logs.db-lock", "rejected_lines.csv")) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(site.folder.resolve(name))))
                    .isEqualTo("rw-r-----");
        }
    }

    @Test
    void twoInOneFolderLeaveEachOthersFilesAlone() throws IOException {
        site.write("a.log", requests(0, 3) + CUT);
        site.load("");
        LoadRequest other = LoadRequest.of(site.folder.resolve("other.db"), List.of(site.folder), ReadOptions.NONE);
        assertThat(new Loader(other, site).load(InputStream.nullInputStream()).lines())
                .isEqualTo(4);
        assertThat(site.load("").lines()).isZero();
        assertThat(site.notes).isEmpty();
        assertThat(site.folder.resolve("rejected_lines.other.db.csv"))
                .hasSameTextualContentAs(site.folder.resolve("rejected_lines.csv"));
    }
}
