package dev.logledger.ledger.load;

import static dev.logledger.ledger.Site.CUT;
import static dev.logledger.ledger.Site.gzip;
import static dev.logledger.ledger.Site.requests;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logledger.ledger.SiteTest;
import dev.logledger.ledger.load.LoadRequest.Mode;
import dev.logledger.ledger.prune.Pruner;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.options.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The ways in which a flag, an edit or a copy could double lines or store what should not be. */
class EditsAndSettingsTest extends SiteTest {
    private static final String EDITED = requests(0, 1500) + requests(1501, 2000);

    @Test
    void aCopyFirstSeenAsHalfALineIsStillACopy() throws IOException {
        site.keepRaw = false;
        site.write("a.log", requests(0, 2000));
        site.write("b.log", requests(0, 1).substring(0, 40));
        site.load("a.log", "b.log");
        site.write("b.log", requests(0, 2000));
        site.load("b.log");
        site.assertHolds(0, 2000);
    }

    @Test
    void replaceWorksOnASourceThatCameFromAPipe() throws IOException {
        site.pipe(Bytes.of(requests(0, 2000)));
        site.write("a.log", requests(0, 2000));
        site.load("a.log");
        site.write("a.log", EDITED);
        site.mode = Mode.REPLACE;
        site.load("a.log");
        site.assertHolds(0, 1500, 1501, 2000);
    }

    @ParameterizedTest
    @EnumSource(names = {"REPLACE", "AS_NEW"})
    void inAFolderTheFlagsLeaveRotationAlone(Mode mode) throws IOException {
        site.write("log/a.log", requests(0, 100));
        site.write("log/b.log", requests(100, 200));
        site.load("log");
        site.write("log/a.log", requests(200, 300));
        site.write("log/b.log.gz", gzip(requests(100, 200)));
        site.mode = mode;
        site.load("log");
        site.assertHolds(0, 300);
    }

    @Test
    void anEditStaysRefusedAfterARotation() throws IOException {
        site.write("log/a.log", requests(0, 2000));
        site.load("log");
        site.write("log/a.log", EDITED);
        site.load("log");
        site.rename("log/a.log", "log/a.log.1");
        site.write("log/a.log", requests(2000, 2010));
        site.load("log");
        assertThat(site.errors).singleElement().asString().contains("a.log.1 was edited");
        assertThat(site.stored()).hasSize(2010);
    }

    @Test
    void noRawHoldsForEmptyFilesNewNamesAndOriginalsOfCopies() throws IOException {
        site.keepRaw = false;
        site.write("a.log", "");
        site.write("log/b.log", requests(0, 10));
        site.load("a.log", "log");
        site.keepRaw = true;
        site.write("copy.log", requests(0, 10));
        site.load("copy.log");
        site.keepRaw = null;
        site.append("a.log", requests(10, 20) + CUT);
        site.append("log/b.log", requests(20, 30));
        site.write("log/b.log-20240512", requests(30, 40));
        assertThat(site.load("a.log", "log").lines()).isEqualTo(31);
        assertThat(site.sql("SELECT raw FROM rejects UNION SELECT zstd FROM archive"))
                .containsExactly("null");
    }

    @Test
    void newOptionsNeverReachTheOldLinesOfAShortSource() throws IOException {
        site.write("a.log", requests(0, 5));
        site.load("a.log");
        site.append("a.log", "200 /p/5\n".repeat(10));
        site.options = ReadOptions.NONE.withLogFormat("$status $uri");
        site.load("a.log");
        assertThat(site.stored()).hasSize(15);
        site.assertSound();
    }

    @Test
    void paddingMakesNeitherAGzipCorruptNorABinaryFileText() throws IOException {
        byte[] packed = gzip(requests(0, 10));
        site.write("log/a.gz", Arrays.copyOf(packed, packed.length + 512));
        site.write(
                "log/lastlog",
                "\0".repeat(20_000) + ("Aa_epts/0" + "\0".repeat(27) + "host" + "\0".repeat(252)).repeat(2));
        site.load("log");
        assertThat(site.errors).isEmpty();
        assertThat(site.sql("SELECT count(*) FROM sources")).containsExactly("1");
        site.assertHolds(0, 10);
    }

    @Test
    void aLineFromTheFutureKeepsNoNeighboursBytes() throws IOException {
        Path file = site.write("a.log", requests(0, 50) + requests(50, 51).replace("2024", "2099"));
        Files.setLastModifiedTime(file, FileTime.from(Instant.parse("2024-05-13T00:00:00Z")));
        site.load("a.log");
        Pruner.prune(site.database, Instant.parse("2024-06-01T00:00:00Z"), site);
        assertThat(site.sql("SELECT count(zstd) FROM archive")).containsExactly("1");
        assertThat(site.restore(null)).asString().isEqualTo(requests(50, 51).replace("2024", "2099"));
        site.assertHolds(50, 51);
    }
}
