package dev.logledger.ledger.migrate;

import static dev.logledger.ledger.Site.gzip;
import static dev.logledger.ledger.Site.requests;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logledger.ledger.SiteTest;
import dev.logledger.ledger.prune.Pruner;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyRenewalTest extends SiteTest {
    @ParameterizedTest
    @CsvSource({
        "renamed, 1000, true",
        "renamed, 1100, true",
        "renamed, 1100, false",
        "compressed, 1000, true",
        "compressed, 1100, true",
        "compressed, 1100, false",
        "copytruncated, 1000, true",
        "copytruncated, 1100, true",
        "copytruncated, 1100, false"
    })
    void aLogThatWasRotatedWhileTheKeyWasLostGoesOn(String rotation, int end, boolean keepsRaw) throws IOException {
        site.keepRaw = keepsRaw;
        loadAndPrune(requests(0, 1000), "00:01:40");
        site.append("log/a.log", requests(1000, end));
        switch (rotation) {
            case "renamed" -> site.rename("log/a.log", "log/a.log.1");
            case "compressed" -> {
                site.write("log/a.log.1.gz", gzip(requests(0, end)));
                Files.delete(site.folder.resolve("log/a.log"));
            }
            default -> site.write("log/a.log.1", requests(0, end));
        }
        site.write("log/a.log", requests(end, 2500));

        KeyRenewal.renew(site.database, site);
        site.load("log");

        assertThat(site.errors).isEmpty();
        site.assertHolds(100, 2500);
    }

    @Test
    void newLinesOfTheSameLengthAreNotTakenForThePrunedOnes() throws IOException {
        loadAndPrune(requests(1100, 1150), "00:20:00");
        site.write("log/a.log", requests(1350, 1400));

        KeyRenewal.renew(site.database, site);
        site.load("log");

        site.assertHolds(1350, 1400);
    }

    private void loadAndPrune(String lines, String before) throws IOException {
        site.write("log/a.log", lines);
        site.load("log");
        Pruner.prune(site.database, Instant.parse("2024-05-12T" + before + "Z"), site);
        Files.delete(site.folder.resolve("logs.db-key"));
    }
}
