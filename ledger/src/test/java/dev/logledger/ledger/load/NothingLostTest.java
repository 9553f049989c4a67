package dev.logledger.ledger.load;

import static dev.logledger.ledger.Site.gzip;
import static dev.logledger.ledger.Site.request;
import static dev.logledger.ledger.Site.requests;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logledger.ledger.Site;
import dev.logledger.ledger.SiteTest;
import dev.logledger.parse.row.Tally;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lines that look like stored ones, and are not. */
class NothingLostTest extends SiteTest {
    private static final String BANNER = "Starting\nListening\n";

    private static String healthChecks(int count) {
        return IntStream.range(0, count)
                .mapToObj(n -> request(n).replaceFirst("\\S+", "10.0.0.1").replace("/p/" + n, "/healthz"))
                .collect(Collectors.joining());
    }

    @Test
    void dailyJobLogsWithTheSameLinesAreEachStored() throws IOException {
        for (String day : List.of("mon", "tue", "wed")) {
            site.write("log/" + day + ".log", BANNER + (day.equals("wed") ? "ERROR disk full\n" : ""));
            site.load("log");
        }
        assertThat(site.load("log").lines()).isZero();
        assertThat(site.linesInRows()).isEqualTo(7);
    }

    @ParameterizedTest
    @ValueSource(strings = {"log", "log/app.log"})
    void aRestartAfterARenameWritesTheBannerAgain(String loaded) throws IOException {
        for (String banner : List.of(BANNER, "2024-05-12 10:00:00 INFO Starting\n")) {
            Site fresh = new Site(Files.createTempDirectory(site.folder, "site"));
            fresh.write("log/app.log", banner);
            fresh.load(loaded);
            fresh.rename("log/app.log", "log/app.log.1");
            fresh.write("log/app.log", banner + "Ready\n");
            fresh.load(loaded);
            assertThat(fresh.linesInRows()).isEqualTo(2 * banner.lines().count() + 1);
        }
    }

    @Test
    void aHeartbeatLogIsStoredOnceForEachDay() throws IOException {
        String day = "alive\n".repeat(50);
        for (int n = 1; n <= 5; n++) {
            site.write("log/beat.log", day);
            site.touch("log/beat.log", n);
            site.load("log");
            site.write("log/beat.log-2024051" + n + ".gz", gzip(day));
            site.touch("log/beat.log-2024051" + n + ".gz", n);
            Files.delete(site.folder.resolve("log/beat.log"));
        }
        site.load("log");
        assertThat(site.linesInRows()).isEqualTo(250);
        site.assertSound();
    }

    @Test
    void twoSitesWithTheSameHealthChecksAreBothWhole() throws IOException {
        site.write("log/a.example.log", healthChecks(500));
        site.write("log/b.example.log", healthChecks(500) + request(600));
        site.load("log");
        assertThat(site.load("log").lines()).isZero();
        assertThat(site.linesInRows()).isEqualTo(1001);
    }

    @Test
    void linesThatAPowerCutTookStayStored() throws IOException {
        site.write("a.log", requests(0, 2000));
        site.load("a.log");
        site.write("a.log", requests(0, 1997) + requests(2000, 2100));
        assertThat(site.load("a.log").lines()).isEqualTo(100);
        site.append("a.log", requests(2100, 2110));
        site.load("a.log");
        site.assertHolds(0, 2110);
        assertThat(site.restore(2L)).isEqualTo(Files.readAllBytes(site.folder.resolve("a.log")));
    }

    @Test
    void anotherOriginIsAnotherHost() throws IOException {
        for (String host : List.of("web1", "web2")) {
            site.origin = host;
            site.write(host + "/a.log", requests(0, 50));
            site.load(host);
        }
        site.assertHolds(0, 50, 0, 50);
    }

    @Test
    void aFollowerThatRestartsAcrossARotationFinishesTheRotatedFile() throws IOException {
        site.write("a.log", requests(0, 10));
        site.load("a.log");
        site.append("a.log", requests(10, 20));
        site.rename("a.log", "a.log.1");
        site.write("a.log", requests(20, 30));
        Site follower = new Site(site.folder) {
            @Override
            public void interim(Tally tally) {
                stop = true;
            }
        };
        follower.follow = true;
        follower.load("a.log");
        site.assertHolds(0, 30);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/healthz", "/status"})
    void checksFromSeveralBalancersProveNothing(String path) throws IOException {
        String checks = IntStream.range(0, 600)
                .mapToObj(
                        n -> request(n).replaceFirst("\\S+", "10.0.0." + n % 3).replace("/p/" + n, path + n % 2))
                .collect(Collectors.joining());
        site.write("log/a.log", checks);
        site.write("log/b.log", checks + requests(600, 610));
        assertThat(site.load("log").rows()).isEqualTo(1210);
    }

    @Test
    void aLogThatEachRunOverwritesKeepsItsBanner() throws IOException {
        String untimed = IntStream.range(0, 400)
                .mapToObj(n -> "checking part " + n + "\n")
                .collect(Collectors.joining());
        for (int run = 0; run < 3; run++) {
            site.write("log/long.log", untimed + "run " + run + " done\n");
            site.write("log/dated.log", "built on 2024-01-01 10:00:00\nrun " + run + " done\n");
            site.write(
                    "log/pid.log",
                    untimed.substring(0, untimed.indexOf("checking part 40")) + "pid " + run
                            + "\nflushing\nclosing\ndone\n");
            assertThat(site.load("log").lines()).isEqualTo(401 + 2 + 44);
            assertThat(site.errors).isEmpty();
        }
    }

    @Test
    void replaceKeepsTheLinesThatAnotherSourceLeftOut() throws IOException {
        site.write("a.log", requests(0, 100));
        site.write("b.log", requests(50, 150));
        site.load("a.log", "b.log");
        Files.delete(site.folder.resolve("b.log"));
        site.mode = LoadRequest.Mode.REPLACE;
        site.write("a.log", requests(0, 5) + requests(6, 100));
        site.load("a.log");
        assertThat(site.restore(2L)).asString().isEqualTo(requests(50, 150));
        site.write("a.log", requests(500, 510));
        site.load("a.log");
        assertThat(site.errors).singleElement().asString().contains("Did not replace", "source 2");
        site.assertHolds(0, 5, 6, 150);
    }
}
