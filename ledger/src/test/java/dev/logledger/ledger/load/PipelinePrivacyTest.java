package dev.logledger.ledger.load;

import static dev.logledger.ledger.Site.gzip;
import static dev.logledger.ledger.Site.requests;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logledger.ledger.SiteTest;
import dev.logledger.ledger.migrate.KeyRenewal;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.bytes.Sha256;
import dev.logledger.parse.options.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a pipeline drops is in no file of ours, however its log is reached. */
class PipelinePrivacyTest extends SiteTest {
    private static final ReadOptions DROP = ReadOptions.NONE.withPipelineText(
            "{\"processors\":[{\"type\":\"processor_drop\",\"detail\":{\"SourceKey\":\"password\"}}]}");

    private static String secrets(int from) {
        return IntStream.range(from, from + 10)
                .mapToObj(n -> "{\"time\":\"2024-05-12T10:%02d:%02dZ\",\"password\":\"hunter%d\",\"n\":%d}\n"
                        .formatted(n / 60, n % 60, n, n))
                .collect(Collectors.joining());
    }

    @BeforeEach
    void loadWithThePipeline() throws IOException {
        site.write("log/app.log", secrets(0));
        site.options = DROP;
        site.load("log/app.log");
        site.options = ReadOptions.NONE;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"app-2024-05-12.log", "app.1.log", "app.log.old", "old/app.log.1", "app.log.2.gz", "app.log"})
    void itHoldsForEveryRotatedNameThroughALinkAndWithAnOrigin(String name) throws IOException {
        site.write("log/" + name, name.endsWith(".gz") ? gzip(secrets(100)) : Bytes.of(secrets(100)));
        Files.createSymbolicLink(site.folder.resolve("current"), site.folder.resolve("log"));
        site.origin = "web1";
        assertThat(site.load("current").rows()).isEqualTo(10);
        assertThat(site.errors).isEmpty();
        assertThat(site.notes).allMatch(note -> note.contains("pipeline that was given for"));
        site.assertGone("hunter");
        site.assertSound();
    }

    @Test
    void aFileThatMayBelongToItIsRefusedUntilTheUserSays() throws IOException {
        site.write("log/app-2.log", secrets(100));
        site.write("log/other.log", requests(0, 5));
        assertThat(site.load("log").rows()).isEqualTo(5);
        assertThat(site.errors).singleElement().asString().contains("app-2.log", "--pipeline", "--format auto");
        site.assertGone("hunter");
        site.options = ReadOptions.NONE.withFormat("auto");
        site.load("log/app-2.log");
        site.options = ReadOptions.NONE;
        site.write("log/app-2.log", secrets(200));
        assertThat(site.load("log").formats()).containsOnlyKeys("json");
        assertThat(site.errors).isEmpty();
    }

    @Test
    void soIsAFileThatSharesItsLinesAndAStreamThatHadOne() throws IOException {
        site.write("elsewhere/all.txt", secrets(100) + secrets(0));
        site.load("elsewhere");
        assertThat(site.errors).singleElement().asString().contains("all.txt", "--pipeline");
        site.options = DROP;
        site.pipe(Bytes.of(secrets(200)));
        site.options = ReadOptions.NONE;
        site.origin = "web1";
        site.pipe(Bytes.of(secrets(300)));
        assertThat(site.errors).singleElement().asString().contains("standard input", "--pipeline");
        site.assertGone("hunter");
    }

    @Test
    void theDatabaseAloneConfirmsNoGuess() throws IOException {
        String line = secrets(0).lines().findFirst().orElseThrow();
        Path key = site.folder.resolve("logs.db-key");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(key)))
                .isEqualTo("rw-------");
        assertThat(Files.readString(site.database, ISO_8859_1))
                .doesNotContain(Files.readString(key), Sha256.of(Bytes.of(line)), Sha256.of(Bytes.of(secrets(0))));
    }

    @Test
    void aCutLineKeepsNoSecret() throws IOException {
        site.append("log/app.log", secrets(10).substring(0, 52) + "\n" + "x password=hunter2 y\n" + secrets(20));
        assertThat(site.load("log").bad()).isEqualTo(2);
        site.assertGone("hunter");
        site.assertSound();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"processors\":[{\"type\":\"processor_drop\",\"detail\":{\"SourceKey\":[\"password\",\"pasword\"]}}]}",
                "pipeline:\n  processors:\n    - mapping: root = this.without(\"password\", \"pasword\")\n",
                "pipeline:\n  processors:\n    - mutation: root.pasword = deleted()\n"
            })
    void aDroppedKeyThatMatchesNoRecordIsWarnedOf(String config) throws IOException {
        site.options = ReadOptions.NONE.withPipelineText(config);
        site.write("b.log", secrets(100));
        assertThat(site.load("b.log").warnings()).singleElement().asString().contains("'pasword'");
    }

    @Test
    void aLostKeyStopsLoadsUntilANewOneIsMade() throws IOException {
        Files.delete(site.folder.resolve("logs.db-key"));
        site.append("log/app.log", secrets(10));
        assertThatThrownBy(() -> site.load("log")).hasMessageContainingAll("logs.db-key", "--new-key");
        site.assertSound();
        KeyRenewal.renew(site.database, site);
        assertThat(site.load("log").rows()).isEqualTo(10);
        assertThat(site.linesInRows()).isEqualTo(20);
        site.assertGone("hunter");
        site.assertSound();
    }

    @Test
    void itGoesWithAFolderThatIsRenamed() throws IOException {
        site.rename("log", "moved");
        site.load("moved");
        site.rename("moved/app.log", "moved/app.log.1");
        site.write("moved/app.log", secrets(100));
        assertThat(site.load("moved").rows()).isEqualTo(10);
        site.assertGone("hunter");
    }

    @Test
    void aRotatedFileInAnotherFolderIsRefused() throws IOException {
        site.write("var/hist/app.log.1", secrets(100));
        site.load("var");
        assertThat(site.errors).singleElement().asString().contains("app.log.1", "--pipeline");
    }

    @Test
    void aCounterRunsOnFromAKnownFileToANewOne() throws IOException {
        site.options =
                ReadOptions.NONE.withPipelineText("pipeline:\n  processors:\n    - mapping: root.count = counter()\n");
        site.write("count/a.log", "one\n");
        site.load("count");
        site.append("count/a.log", "two\n".repeat(200));
        site.write("count/b.log", "three\n");
        site.load("count");
        assertThat(site.sql("SELECT count(*) = count(DISTINCT fields) FROM logs WHERE format = 'benthos'"))
                .containsExactly("1");
    }
}
