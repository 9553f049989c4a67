package dev.logledger.ledger.load;

import static dev.logledger.ledger.Site.requests;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.logledger.ledger.ReleasedDatabase;
import dev.logledger.ledger.Site;
import dev.logledger.ledger.SiteTest;
import dev.logledger.ledger.prune.Pruner;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.bytes.Sha256;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.redaction.Redaction;
import dev.logledger.parse.row.Tally;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedactionTest extends SiteTest {
    private static final ReadOptions BOTH =
            ReadOptions.NONE.withRedaction(Redaction.ADDRESSES.plus(Redaction.ofNames(List.of("token"))));
    private static final String[] REMOVED = {"s3cret", "192.0.2.17"};

    private static String withTokens(int from, int to) {
        return requests(from, to).replace(" HTTP/", "?token=s3cret HTTP/");
    }

    private static ReadOptions redacting(String names) {
        return ReadOptions.NONE.withRedaction(Redaction.ofNames(List.of(names)));
    }

    @Test
    void theSettingHoldsForEveryLaterFileUntilItIsEnded() throws IOException {
        site.write("a.log", withTokens(0, 700));
        site.options = redacting("token");
        site.load("a.log");
        site.replayAll(ReadOptions.NONE.withRedaction(Redaction.ADDRESSES));
        site.options = ReadOptions.NONE;
        site.write("b.log", withTokens(700, 1400));
        site.load("b.log");
        site.assertGone(REMOVED);

        site.options = ReadOptions.NONE.withRedaction(Redaction.NONE);
        site.append("a.log", withTokens(1400, 1401));
        site.load("a.log");
        site.replayAll(ReadOptions.NONE);
        assertThat(site.sql("SELECT ip, path FROM logs WHERE query = 'token=s3cret'"))
                .containsExactly("192.0.2.150|/p/1400");
        site.assertHolds(0, 1401);
    }

    @Test
    void eachLineOfTheUnredactedFilesIsLoadedOnce() throws IOException {
        site.options = BOTH;
        String half = withTokens(700, 701).substring(0, 70);
        site.write("a.log", withTokens(0, 700) + half);
        site.load("a.log");
        site.assertGone("=s3", "192.0.2.17");
        site.append("a.log", withTokens(700, 800).substring(half.length()));
        assertThat(site.load("a.log").lines()).isEqualTo(100);
        site.write("copy.gz", Site.gzip(withTokens(0, 800)));
        assertThat(site.load("a.log", "copy.gz").lines()).isZero();
        assertThat(site.pipe(Bytes.of(withTokens(500, 900))).lines()).isEqualTo(100);
        site.assertHolds(0, 900);
        site.assertGone(REMOVED);
    }

    @Test
    void restoreGivesTheRedactedTextAndOffsetsAreTheFiles() throws IOException {
        site.options = BOTH;
        site.write("a.log", withTokens(17, 19));
        site.load("a.log");
        String redacted = withTokens(17, 19).replace("s3cret", "REDACTED").replaceAll("2\\.1[78]", "2.0");
        assertThat(site.restore(null)).asString().isEqualTo(redacted);
        assertThat(site.sql("SELECT byte_offset, raw_line_hash FROM logs WHERE line_no = 2"))
                .containsExactly(withTokens(17, 18).length() + "|"
                        + Sha256.of(Bytes.of(redacted.lines().toList().get(1))));
    }

    @Test
    void replayLeavesNothingThatConfirmsAGuess() throws IOException {
        site.write("a.log", withTokens(0, 3000) + "192.0.2.17 - - [12/May/2024:10:00:00 +0000] \"GET /?token=s3cret\n");
        site.load("a.log");
        List<String> ids = site.sql("SELECT id FROM logs");
        String[] digests = site.sql(
                        "SELECT sha256 FROM blocks UNION ALL SELECT raw_line_hash FROM logs WHERE id % 50 = 0 ")
                .toArray(String[]::new);
        String key =
                site.sql("SELECT value FROM state WHERE name = 'key'").get(0).strip();
        site.replayAll(BOTH);
        assertThat(site.errors).isEmpty();
        site.assertGone(REMOVED);
        site.assertGone(digests);
        assertThat(Files.readString(site.database, ISO_8859_1).indexOf(key)).isNegative();
        assertThat(site.sql("SELECT id FROM logs")).isEqualTo(ids);
        assertThat(site.load("a.log").lines()).isZero();
        site.assertSound();
    }

    @Test
    void aKilledReplayChangesNothingAndTheNextFinishes() throws IOException {
        site.write("a.log", withTokens(0, 3000));
        site.load("a.log");
        Site dying = new Site(site.folder) {
            @Override
            public void progress(long done, long total) {
                if (done > total / 2) {
                    throw new IllegalStateException("killed");
                }
            }
        };
        assertThatThrownBy(() -> dying.replayAll(BOTH)).hasMessage("killed");
        assertThat(site.sql("SELECT DISTINCT query FROM logs")).containsExactly("token=s3cret");
        site.assertHolds(0, 3000);
        site.replayAll(BOTH);
        site.assertGone(REMOVED);
        site.assertHolds(0, 3000);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aDatabaseWithoutAnArchiveIsRedactedToo(boolean hasFile) throws IOException {
        site.keepRaw = false;
        Path log = site.write("a.log", withTokens(0, 700));
        site.load("a.log");
        if (!hasFile) {
            Files.delete(log);
        }
        site.replayAll(BOTH);
        assertThat(site.errors).isEmpty();
        site.assertGone(
                "s3cret", "192.0.2.17", Sha256.of(Bytes.of(withTokens(17, 18).strip())));
        site.assertHolds(0, 700);
        site.write("a.log", withTokens(0, 710));
        assertThat(site.load("a.log").lines()).isEqualTo(10);
        site.assertHolds(0, 710);
    }

    @Test
    void pruningCutsARedactedBlockAtTheRightLine() throws IOException {
        site.options = BOTH;
        site.write("a.log", withTokens(0, 1000));
        site.load("a.log");
        Pruner.prune(site.database, Instant.parse("2024-05-12T00:05:00Z"), site);
        site.append("a.log", withTokens(1000, 1010));
        site.load("a.log");
        site.replayAll(ReadOptions.NONE);
        Files.delete(site.folder.resolve("a.log"));
        site.assertHolds(300, 1010);
        assertThat(new String(site.restore(null), UTF_8).lines())
                .hasSize(710)
                .first()
                .asString()
                .contains("/p/300?token=REDACTED");
    }

    @Test
    void aFormat1DatabaseIsUpgradedAndRedacted() throws IOException {
        ReleasedDatabase.install(site);
        List<Integer> stored = site.stored();
        site.replayAll(BOTH);
        assertThat(site.errors).isEmpty();
        site.assertGone("192.0.2.1", "192.0.2.5", "192.0.2.7");
        assertThat(site.load("log").lines()).isZero();
        assertThat(site.stored()).isEqualTo(stored);
        site.assertSound();
    }

    @Test
    void aPipelineSeesOnlyTheRedactedText() throws IOException {
        site.options = BOTH.withPipelineText(
                "pipeline:\n  processors:\n    - mapping: 'root.message = this.token.uppercase() + this.peer'\n");
        site.write("a.log", "{\"token\":\"s3cret\",\"peer\":\"192.0.2.17\"}\n{\"token\":\"s3cret\n");
        site.load("a.log");
        assertThat(site.sql("SELECT message FROM logs")).containsExactly("REDACTED192.0.2.0");
        site.assertGone(REMOVED);
        site.assertSound();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anOverlongLineKeepsNoValue(boolean redactsAtLoad) throws IOException {
        site.options = redactsAtLoad ? BOTH : ReadOptions.NONE;
        site.write(
                "a.log",
                withTokens(0, 200) + "192.0.2.17 token=" + "s3cret".repeat(500_000) + " 192.0.2.17\n"
                        + withTokens(200, 300));
        assertThat(site.load("a.log").bad()).isEqualTo(1);
        site.replayAll(BOTH);
        site.assertGone(REMOVED);
        assertThat(site.stored()).hasSize(300);
        site.assertSound();
    }

    @Test
    void aValueThatIsKnownByItsPlaceGoesAlsoFromLinesThatAreCut() throws IOException {
        String line = "192.0.2.1 [12/May/2024:14:22:01 +0000] s3cret \"GET /p/1 HTTP/1.1\" 200\n";
        site.options =
                redacting("session").withLogFormat("$remote_addr [$time_local] $cookie_session \"$request\" $status");
        site.write("a.log", line.repeat(3) + line.substring(0, 50) + "\n");
        assertThat(site.load("a.log").bad()).isEqualTo(1);
        site.options = redacting("user,pin");
        site.write("b.log", requests(0, 5).replace("- -", "- s3cret") + "192.0.2.1 - s3cret [12/May");
        site.write(
                "c.csv",
                "time,pin,level,message\n2024-05-12T14:22:01Z,s3cret,info,hello\n2024-05-12T14:22:01Z,s3cret\n");
        assertThat(site.load("b.log", "c.csv").bad()).isEqualTo(2);
        assertThat(site.sql("SELECT DISTINCT coalesce(user, fields) FROM logs"))
                .hasSize(3)
                .allMatch(value -> value.contains("REDACTED"));
        site.assertGone("s3cret");
        site.assertSound();
    }

    @Test
    void aBlankedLineOfAnUnknownLayoutIsCountedButACutLineRaisesNoAlert() throws IOException {
        site.options = redacting("user");
        site.write(
                "a.log",
                requests(0, 2000) + "192.0.2.1 - s3cret [12/May\n"
                        + "[12/May/2024:14:22:01 +0000] 200 s3cret \"GET /p/1 HTTP/1.1\" 192.0.2.1\n"
                        + requests(2000, 2001));
        Tally tally = site.load("a.log");
        assertThat(tally.blanked()).isEqualTo(2);
        assertThat(tally.rejectRate().blanked()).isEqualTo(1);
        assertThat(site.alerts).singleElement().asString().contains("1 line in", "--replace");
        site.assertGone("s3cret");
    }

    @Test
    void aUserWithEscapesGoesWholeAndNothingElseDoes() throws IOException {
        site.options = redacting("user");
        String line =
                "example.com:80 192.0.2.1 - %s [12/May/2024:14:22:01 +0000] \"GET / HTTP/1.1\" 200 5 \"-\" \"x\"\n";
        site.write(
                "a.log",
                line.formatted("o\\\"brien") + line.formatted("\\xc3\\xa9ric") + line.formatted("CORP\\\\ann"));
        assertThat(site.load("a.log").rows()).isEqualTo(3);
        assertThat(site.restore(1L))
                .asString()
                .isEqualTo(line.formatted("REDACTED").repeat(3));
    }

    @Test
    void aLoadCountsOnlyTheValuesOfItsNewLines() throws IOException {
        site.options = redacting("token,tokne");
        site.write("a.log", withTokens(0, 5));
        assertThat(site.load("a.log").redactedBy("token")).isEqualTo(5);
        site.append("a.log", withTokens(5, 7));
        Tally tally = site.load("a.log");
        assertThat(tally.redactedBy("token")).isEqualTo(2);
        assertThat(tally.redactedBy("tokne")).isZero();
    }

    @Test
    void aTrustedProxyStillFindsTheClientOrIsRefused() throws IOException {
        site.options = BOTH.withTrustedProxies(List.of("10.0.0.0/8"))
                .withLogFormat("$remote_addr [$time_local] \"$request\" $status \"$http_x_forwarded_for\"");
        site.write(
                "a.log", "10.1.2.3 [12/May/2024:14:22:01 +0000] \"GET / HTTP/1.1\" 200 \"198.51.100.7, 10.4.5.6\"\n");
        site.load("a.log");
        assertThat(site.sql("SELECT ip FROM logs")).containsExactly("198.51.100.0");
        site.options = ReadOptions.NONE.withTrustedProxies(List.of("10.1.2.3"));
        assertThatThrownBy(() -> site.load("a.log")).hasMessageContaining("trust its whole /24");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void theSpoolOfAPipeHoldsNoLineAsItCame() throws IOException {
        site.options = BOTH;
        site.load();
        Pipe pipe = Pipe.open();
        CompletableFuture<Tally> load = CompletableFuture.supplyAsync(
                () -> site.pipe(Channels.newInputStream(pipe.source())), task -> new Thread(task).start());
        try (OutputStream out = Channels.newOutputStream(pipe.sink())) {
            out.write(Bytes.of(withTokens(0, 300)));
            await().untilAsserted(() -> assertThat(site.stored()).hasSize(300));
            assertThat(Files.readString(openSpool(), ISO_8859_1))
                    .hasSameSizeAs(withTokens(0, 300))
                    .doesNotContain(REMOVED);
        }
        assertThat(load.join().lines()).isEqualTo(300);
        assertThat(site.pipe(Site.gzip(withTokens(0, 400))).lines()).isEqualTo(100);
        site.assertHolds(0, 400);
    }

    /** The spool has no name, so it can be reached only through this process's descriptors. */
    private Path openSpool() throws IOException {
        for (File handle : new File("/proc/self/fd").listFiles()) {
            if (handle.isFile()
                    && Files.readSymbolicLink(handle.toPath()).toString().startsWith(site.database + "-spool")) {
                return handle.toPath();
            }
        }
        throw new AssertionError("no spool is open");
    }

    @ParameterizedTest
    @ValueSource(strings = {"admin", "1", "10", "GET", "200"})
    void onlyTheValuesOwnPlaceChanges(String cookie) throws IOException {
        site.options = redacting("token")
                .withLogFormat(
                        "$remote_addr - $remote_user [$time_local] \"$request\" $status $body_bytes_sent \"$cookie_token\"");
        String line = "192.0.2.1 - - [10/May/2024:10:10:10 +0000] \"GET /admin HTTP/1.1\" 200 1 \"%s\"\n";
        site.write("a.log", line.formatted(cookie));
        assertThat(site.load("a.log").bad()).isZero();
        assertThat(site.restore(null)).asString().isEqualTo(line.formatted("REDACTED"));
    }

    @Test
    void aValueOfW3cIsToldFromItsLikeByTheHeaderInForce() throws IOException {
        site.options = redacting("token");
        String log =
                "#Fields: date time c-ip cs-method cs-uri-stem sc-status cs(token)\n2024-05-12 10:10:10 192.0.2.1 GET /10 200 @\n"
                        + "#Fields: date time cs(token) c-ip cs-method cs-uri-stem sc-status\n2024-05-12 10:10:10 @ 192.0.2.1 GET /10 200\n";
        site.write("a.log", log.replace("@", "10"));
        assertThat(site.load("a.log").bad()).isZero();
        assertThat(site.restore(null)).asString().isEqualTo(log.replace("@", "REDACTED"));
    }

    @Test
    void aReplayNamesAllTheLinesThatItCouldNotParse() throws IOException {
        site.keepRaw = false;
        Path log = site.write("a.log", withTokens(0, 3000));
        site.load("a.log");
        Files.delete(log);
        site.replayAll(BOTH);
        assertThat(site.notes)
                .filteredOn(note -> note.contains("could not be parsed"))
                .singleElement()
                .asString()
                .contains("lines 1 to 3000 of");
    }
}
