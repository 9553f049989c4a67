package dev.logledger.ledger.load;

import static dev.logledger.ledger.Site.requests;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logledger.ledger.SiteTest;
import dev.logledger.parse.options.ReadOptions;
import java.io.IOException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a source's first lines, and the sources before it, mean for its later lines. */
class DetectionTest extends SiteTest {
    @Test
    void aLogThatStopsHoldingRequestsAlertsUntilTheUserSaysSo() throws IOException {
        site.write("a.log", requests(0, 200));
        site.load("a.log");
        site.rename("a.log", "a.log.1");
        site.write(
                "a.log",
                IntStream.range(0, 200)
                        .mapToObj(n -> "{\"u\":\"/p/" + n + "\",\"s\":200}\n")
                        .collect(Collectors.joining()));

        assertThat(site.load("a.log.1", "a.log").kinds()).containsExactly(Map.entry("format-drift", 200L));
        assertThat(site.alerts).hasSize(1);
        site.assertSound();
        assertThat(new Replayer(site.database, ReadOptions.NONE.withFormat("auto"), site)
                        .replay(true, null, site.chunking)
                        .bad())
                .isZero();
    }

    @Test
    void aFreshFileThatStartsWithABannerIsMendedWhenRequestsCome() throws IOException {
        site.write("a.log", requests(0, 200));
        site.load("a.log");
        site.rename("a.log", "a.log.1");
        site.write("a.log", "{\"level\":\"info\",\"msg\":\"started\"}\n");
        site.load("a.log");
        site.append("a.log", requests(200, 210));
        site.load("a.log");

        site.assertHolds(0, 210);
    }

    @Test
    void theRepeatedHourIsFollowedFromLoadToLoad() throws IOException {
        site.options = ReadOptions.NONE.withZone(ZoneId.of("Europe/Paris"));
        for (String clock : List.of("01:59", "02:20", "02:50", "02:05", "02:55", "03:01")) {
            site.append("a.log", "2024-10-27 " + clock + ":00 INFO tick\n");
            site.load("a.log");
        }

        assertThat(site.sql("SELECT substr(timestamp, 12, 5) FROM logs ORDER BY id"))
                .containsExactly("23:59", "00:20", "00:50", "01:05", "01:55", "02:01");
        site.assertSound();
    }

    @Test
    void aPatternIsRememberedForVerifyAndLaterLoads() throws IOException {
        site.options = ReadOptions.NONE.withZone(ZoneOffset.UTC).withPattern("%{time:%d%m%y-%H%M} %{message}");
        site.write("a.log", "120524-1422 one\n");
        site.load("a.log");
        site.options = ReadOptions.NONE;
        site.append("a.log", "120524-1423 two\n");
        site.load("a.log");

        assertThat(site.sql("SELECT timestamp, message FROM logs"))
                .containsExactly("2024-05-12T14:22:00Z|one", "2024-05-12T14:23:00Z|two");
        site.assertSound();
    }

    @Test
    void aLaterLoadSettlesTheOrderOfDayAndMonth() throws IOException {
        site.options = ReadOptions.NONE.withZone(ZoneOffset.UTC);
        for (int day : new int[] {5, 6, 13}) {
            site.append(
                    "a.log",
                    IntStream.range(0, 150)
                            .mapToObj(n -> "%02d/05/2024 14:00:00 INFO n%d\n".formatted(day, n))
                            .collect(Collectors.joining()));
            site.load("a.log");
        }

        assertThat(site.sql("SELECT substr(timestamp, 1, 10), count(*) FROM logs GROUP BY 1"))
                .containsExactly("2024-05-05|150", "2024-05-06|150", "2024-05-13|150");
        site.assertSound();
    }
}
