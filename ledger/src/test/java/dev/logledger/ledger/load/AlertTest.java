package dev.logledger.ledger.load;

import static dev.logledger.ledger.Site.CUT;
import static dev.logledger.ledger.Site.requests;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logledger.ledger.SiteTest;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class AlertTest extends SiteTest {
    private boolean alertsAfter(String more) throws IOException {
        site.append("a.log", more);
        site.load("a.log");
        return !site.alerts.isEmpty();
    }

    @Test
    void theLimitItselfIsNoAlert() throws IOException {
        assertThat(alertsAfter(requests(0, 99) + CUT)).isFalse();
        assertThat(alertsAfter(CUT)).isTrue();
    }

    @Test
    void oneBadLineInAQuietMinuteIsNoAlertButASteadyDripIs() throws IOException {
        alertsAfter(requests(0, 5000));
        for (int minute = 1; minute <= 11; minute++) {
            assertThat(alertsAfter(requests(minute, minute + 3) + CUT))
                    .as("minute " + minute)
                    .isEqualTo(minute == 11);
        }
        assertThat(alertsAfter(requests(0, 3))).as("no new reject").isFalse();
    }

    @Test
    void aLineThatIsStillBeingWrittenIsNoAlert() throws IOException {
        assertThat(alertsAfter(requests(0, 3) + CUT.strip())).isFalse();
        assertThat(alertsAfter("\n")).isTrue();
    }

    @Test
    void aSmallSourceIsNotHiddenByALargeOne() throws IOException {
        site.write("big.log", requests(0, 5000));
        site.write("small.log", requests(6000, 6050) + CUT.repeat(10));
        site.load("big.log", "small.log");
        assertThat(site.alerts).singleElement().asString().contains("10 of 60 lines", "small.log");
    }

    @Test
    void aSmallBrokenLogAlertsBesideABusyOne() throws IOException {
        site.write("log/small.log", requests(50_000, 50_200));
        site.load("log");
        site.write("log/big.log", requests(0, 2000));
        site.append("log/small.log", CUT.repeat(4));
        site.load("log");
        assertThat(site.alerts).singleElement().asString().contains("4 of 204 lines", "small.log");
    }

    @Test
    void oneStrayLineAfterARotationIsNoAlert() throws IOException {
        alertsAfter(requests(0, 5000));
        site.rename("a.log", "a.log.1");
        assertThat(alertsAfter(requests(5000, 5003) + CUT)).isFalse();
    }
}
