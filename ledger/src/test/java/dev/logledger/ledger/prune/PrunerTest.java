package dev.logledger.ledger.prune;

import static dev.logledger.ledger.Site.request;
import static dev.logledger.ledger.Site.requests;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logledger.ledger.Site;
import dev.logledger.ledger.SiteTest;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PrunerTest extends SiteTest {
    private static String old(String lines) {
        return lines.replace("12/May", "01/May").replace("Example", "Secret");
    }

    private Pruner.Result prune() {
        return Pruner.prune(site.database, Instant.parse("2024-05-10T00:00:00Z"), site);
    }

    @Test
    void oldRowsRejectsAndBytesAreErasedAndTheSpaceComesBack() throws IOException {
        site.write("a.log", old(requests(0, 100) + "Secret junk\n" + requests(100, 20_000)) + requests(20_000, 21_000));
        site.load("a.log");
        long size = Files.size(site.database);
        Pruner.Result result = prune();
        assertThat(result.rows()).isEqualTo(20_000);
        assertThat(result.rejects()).isEqualTo(1);
        assertThat(Files.size(site.database)).isLessThan(size / 2).isEqualTo(size - result.bytesFreed());
        assertThat(Files.readString(site.database, ISO_8859_1)).doesNotContain("Secret junk", "2024-05-01T00:00:05Z");
        assertThat(site.folder.resolve("rejected_lines.csv")).content().doesNotContain("Secret");
        assertThat(prune().rows()).isZero();
        site.assertHolds(20_000, 21_000);
    }

    @Test
    void prunedLinesAreNotLoadedAgainFromAnyCopy() throws IOException {
        String text = old(requests(0, 3000));
        site.write("a.log", text);
        site.load("a.log");
        prune();
        site.write("copy.gz", Site.gzip(text));
        site.write("short.log", text.substring(0, 100_000));
        site.append("a.log", requests(3000, 3010));
        assertThat(site.load("copy.gz", "short.log", "a.log").lines()).isEqualTo(10);
        site.assertHolds(3000, 3010);
    }

    @Test
    void neitherAShortSourceNorAProvisionalRowComesBack() throws IOException {
        site.write("a.log", old(requests(0, 3)).strip());
        site.load("a.log");
        prune();
        site.append(
                "a.log",
                "\n"
                        + IntStream.range(3, 20)
                                .mapToObj(n -> request(n).replace("\n", " \"-\"\n"))
                                .collect(Collectors.joining()));
        site.load("a.log");
        site.assertHolds(3, 20);
    }
}
