package dev.logledger.ledger.proof;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logledger.ledger.Site;
import dev.logledger.ledger.SiteTest;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows that older rules made are held to what no change of the rules explains. */
class OlderRulesTest extends SiteTest {
    private void loadUnderOlderRules(String text) throws IOException {
        site.write("a.log", text);
        site.load("a.log");
        site.sql("UPDATE readings SET format_versions = '{}'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"status = 418", "bytes = 77"})
    void aChangedNumberFailsThoughTheFormatHasANewVersion(String change) throws IOException {
        loadUnderOlderRules("May 12 14:00:00 web1 nginx: " + Site.request(1));
        site.assertSound();

        site.sql("UPDATE logs SET " + change);

        assertThat(site.verify(Verifier.ALL_ROWS).foundMismatch()).isTrue();
    }

    @Test
    void aRequestThatColourCodesHidIsNoMismatch() throws IOException {
        loadUnderOlderRules("web-1  | 127.0.0.1 - - [12/May/2024 14:03:04] \"\033[33mGET /a HTTP/1.1\033[0m\" 404 -\n");

        site.sql("UPDATE logs SET method = NULL, path = NULL, protocol = NULL");

        site.assertSound();
    }
}
