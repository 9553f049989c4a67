package dev.logledger.parse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.chunks.Chunking;
import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.detect.BuiltInFormats;
import dev.logledger.parse.formats.envelope.JsonWrapper;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.row.Reject;
import dev.logledger.parse.row.RejectKind;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RequestFormatsTest {
    private static final Set<String> PLACE = Set.of("line_no", "byte_offset", "raw_line_hash", "format", "fields");
    private static final Set<String> LAYOUTS =
            Set.of("common", "combined", "main", "vhost_combined", "ingress_nginx", "traefik");
    private static final int WHOLE = 10;

    static Stream<String> requestFormats() {
        return formats().filter(format -> format.kind() == Format.Kind.REQUESTS).map(Format::name);
    }

    /** The formats whose samples all show the same request or entry. {@link CatalogueTest} has the others. */
    private static Stream<Format> formats() {
        return BuiltInFormats.ALL.stream()
                .filter(format -> LAYOUTS.contains(format.name())
                        || !format.getClass().getSimpleName().matches("DefinedFormat|LayoutFormat|JsonWrapper|Csv"));
    }

    private static String sample(String format) {
        return BuiltInFormats.CATALOG.named(format).about().sample();
    }

    private static Map<String, Object> row(String format, String replaced, String by) {
        assertThat(sample(format)).contains(replaced);
        return Parsed.of(sample(format).replace(replaced, by)).row();
    }

    @Test
    void aJsonLineKeepsItsFormatOnceItsKeysAreKnown() {
        List<Format> ofJson = BuiltInFormats.ALL.stream()
                .filter(format -> format.about().sample().startsWith("{") && format.kind() != Format.Kind.ENVELOPE
                        || format instanceof JsonWrapper)
                .toList();
        List<String> samples =
                ofJson.stream().map(format -> format.about().sample()).toList();

        Parsed thrice = Parsed.of(
                Stream.of(samples, samples, samples).flatMap(List::stream).toArray(String[]::new));

        assertThat(thrice.rows).hasSize(3 * ofJson.size());
        for (int i = 0; i < thrice.rows.size(); i++) {
            assertThat((String) thrice.rows.get(i).get("format"))
                    .startsWith(ofJson.get(i % ofJson.size()).name());
        }
    }

    @Test
    void aNestedRequestIsFoundAfterLinesWhoseSameKeysWereNull() {
        String line =
                "{\"time\":\"2024-05-12T14:22:01Z\",\"proxy\":{\"clientIp\":\"192.0.2.1\",\"method\":\"GET\",\"path\":\"/a\",\"statusCode\":%s}}";

        Parsed parsed = Parsed.of(line.formatted("null"), line.formatted("null"), line.formatted(404));

        assertThat(parsed.rows).extracting(row -> row.get("status")).containsExactly(null, null, 404L);
    }

    @Test
    void everySampleIsDetectedAsItsOwnFormatAloneAndInAMixedFile() {
        for (Format format : formats().toList()) {
            assertThat(Parsed.of(
                                    ReadOptions.NONE.withZone(ZoneOffset.UTC),
                                    format.about().sample())
                            .row())
                    .containsEntry("format", format.name())
                    .containsEntry("timestamp", "2024-05-12T14:22:01Z");
            assertThat(Parsed.of(
                                    ReadOptions.NONE.withFormat(format.name()),
                                    format.about().sample())
                            .row())
                    .containsEntry("format", format.name());
        }
        List<Format> mixable = formats()
                .filter(format -> !Set.of("text", "common", "cloudfront").contains(format.name()))
                .toList();
        Parsed mixed = Parsed.of(
                mixable.stream().map(format -> format.about().sample()).toArray(String[]::new));
        assertThat(mixed.rows)
                .extracting(row -> row.get("format"))
                .isEqualTo(mixable.stream().map(Format::name).toList());
    }

    @ParameterizedTest
    @MethodSource("requestFormats")
    void theSamplesAreOneRequest(String format) {
        Map<String, Object> row = Parsed.of(ReadOptions.NONE.withZone(ZoneOffset.UTC), sample(format))
                .row();
        assertThat(row)
                .containsEntry("ip", "192.0.2.1")
                .containsEntry("bytes", 5123L)
                .doesNotContainKeys("was_json", "level");
        if (!format.equals("nlb")) {
            assertThat(row)
                    .containsAllEntriesOf(Map.of("method", "GET", "path", "/docs", "query", "page=2", "status", 200L));
        }
        if (!Set.of("common", "combined", "main", "vhost_combined").contains(format)) {
            assertThat(row).containsEntry("duration_ms", 12.0);
        }
    }

    /** Nothing closes the last value of common, W3C and LTSV, so a cut inside it cannot be seen. */
    @ParameterizedTest
    @MethodSource("requestFormats")
    void aLineCutAtAnyByteNeverGivesAWrongValue(String format) {
        List<String> sample = sample(format).lines().toList();
        String whole = sample.get(sample.size() - 1);
        int seen = Set.of("common", "w3c", "ltsv").contains(format)
                ? Math.max(whole.lastIndexOf(' '), whole.lastIndexOf('\t')) + 1
                : whole.length() - 1;
        Parsed parsed = Parsed.of(Stream.of(
                        sample.stream(),
                        Collections.nCopies(100, whole).stream(),
                        IntStream.rangeClosed(format.equals("haproxy") ? "192.".length() : 1, seen)
                                .mapToObj(cut -> whole.substring(0, cut)))
                .flatMap(lines -> lines)
                .toArray(String[]::new));
        Map<String, Object> truth = parsed.rows.get(0);
        for (Map<String, Object> row : parsed.rows) {
            Map<String, Object> values = new HashMap<>(row);
            values.keySet().removeAll(PLACE);
            assertThat(truth).containsAllEntriesOf(values);
            assertThat(Parsed.fields(truth)).containsAllEntriesOf(Parsed.fields(row));
        }
        assertThat(parsed.rejects)
                .filteredOn(reject -> reject.raw().length > 100)
                .extracting(Reject::kind)
                .isSubsetOf(RejectKind.TRUNCATED);
    }

    @ParameterizedTest
    @MethodSource("requestFormats")
    void aCutLineWithTheNextGluedOnIsNoRow(String format) {
        List<String> sample = sample(format).lines().toList();
        String whole = sample.get(sample.size() - 1);
        int afterTime = Math.max(whole.indexOf(":22:01") + 20, format.equals("caddy") ? 40 : 0);
        Parsed parsed = Parsed.of(Stream.of(
                        sample.stream(),
                        Collections.nCopies(100, whole).stream(),
                        IntStream.rangeClosed(Math.min(afterTime, 100), whole.length())
                                .mapToObj(cut -> whole.substring(0, cut) + whole))
                .flatMap(lines -> lines)
                .toArray(String[]::new));
        assertThat(parsed.rows.subList(101, parsed.rows.size()))
                .as(format)
                .extracting(row -> row.get("line_no"))
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("requestFormats")
    void anImpossibleByteCountIsNoRow(String format) {
        assertThat(Parsed.of(sample(format).replace("5123", "-5")).rejects)
                .extracting(Reject::kind)
                .containsExactly(RejectKind.INVALID);
    }

    @Test
    void aRejectOfMendedJsonPointsIntoItsLine() {
        String line = sample("caddy").replace("handled", "\t".repeat(300)).replace("192.0.2.1", "no address");
        assertThat(Parsed.of(line).rejects)
                .extracting(Reject::reason)
                .singleElement()
                .asString()
                .endsWith("at column 1");
    }

    @Test
    void awsSplitsTheUrlAndKnowsRequestsThatAreNone() {
        assertThat(row("alb", "192.0.2.1:50312", "2001:db8::1:50312"))
                .containsEntry("ip", "2001:db8::1")
                .containsEntry("host", "example.com");
        assertThat(row("alb", "10.1.0.7:80 0.000 0.012 0.000 200 200", "- -1 -1 -1 460 -"))
                .containsEntry("status", 460L)
                .doesNotContainKey("duration_ms");
        assertThat(row("alb", "GET https://example.com:443/docs?page=2 HTTP/1.1", "- https://example.com:443- -"))
                .doesNotContainKeys("method", "path");
        assertThat(row("alb", "curl/8.5.0", "a \\x22b\\x22 \"c\" d")).containsEntry("user_agent", "a \"b\" \"c\" d");
        assertThat(row(
                        "elb",
                        "200 200 0 5123 \"GET http://example.com:80/docs?page=2 HTTP/1.1\"",
                        "- - 0 5123 \"- - - \""))
                .doesNotContainKeys("status", "method");
        assertThat(row("s3", "200 - 5123", "304 - -"))
                .containsEntry("bytes", 0L)
                .containsEntry("host", "shop-assets.s3.amazonaws.com");
        assertThat(Parsed.of(ReadOptions.NONE.withZone(ZoneId.of("Asia/Tokyo")), sample("nlb"))
                        .row())
                .containsEntry("timestamp", "2024-05-12T14:22:01Z");
    }

    @Test
    void haproxysOtherLines() {
        String start = "::1:50312 [12/May/2024:14:22:01.500] ";
        assertThat(Parsed.of(start + "db db/pg1 1/0/+5007 +212 -- 1/1/0/0/+3 0/0")
                        .row())
                .containsAllEntriesOf(Map.of("ip", "::1", "bytes", 212L, "duration_ms", 5007.0));
        assertThat(Parsed.of(start + "www/tls: SSL handshake failure").row())
                .containsEntry("message", "SSL handshake failure")
                .doesNotContainKey("status");
        assertThat(Parsed.of("Connect from 192.0.2.1:50312 to 10.1.0.7:80 (www/HTTP)")
                        .row())
                .containsEntry("ip", "192.0.2.1");
        assertThat(row("haproxy", "200 5123", "-1 0")).doesNotContainKey("status");
        Map<String, Object> captured = row("haproxy", "\"GET /docs", "{a b|#22} {} \"GET /#22");
        assertThat(captured).containsEntry("path", "/\"");
        assertThat(Parsed.fields(captured)).containsEntry("request_headers", "a b|\"");
    }

    @Test
    void haproxysOwnCutIsMarked() {
        String cut = sample("haproxy").replace("page=2", "x".repeat(2000)).substring(0, 1023);
        assertThat(Parsed.fields(Parsed.of(cut).row())).containsEntry("truncated", "true");
        assertThat(Parsed.of(cut.substring(0, 700)).rejects)
                .extracting(Reject::kind)
                .containsExactly(RejectKind.TRUNCATED);
    }

    @Test
    void w3cFollowsItsHeaderAcrossChunks() {
        String text =
                "#Software: Microsoft IIS\n#Date: 2024-05-12 00:00:00\n#Fields: time c-ip sc-status cs(User-Agent) cs(Referer)\n"
                        + "10:00:00 192.0.2.1 200 Bot/1+(a;++http://b) http://c/?q=a+b\n".repeat(WHOLE)
                        + "#Fields: sc-status date time c-ip\n" + "404 2024-05-13 10:00:00 ::1\n".repeat(WHOLE);
        Parsed parsed =
                Parsed.of(Bytes.of(text), ReadOptions.NONE.withZone(ZoneId.of("Asia/Tokyo")), new Chunking(4096, 3));
        assertThat(parsed.tally.skipped()).isEqualTo(4);
        assertThat(parsed.rows).hasSize(2 * WHOLE);
        assertThat(parsed.rows.get(WHOLE - 1))
                .containsAllEntriesOf(Map.of(
                        "timestamp",
                        "2024-05-12T10:00:00Z",
                        "user_agent",
                        "Bot/1 (a; +http://b)",
                        "referrer",
                        "http://c/?q=a+b"));
        assertThat(parsed.rows.get(2 * WHOLE - 1))
                .containsAllEntriesOf(Map.of("timestamp", "2024-05-13T10:00:00Z", "status", 404L, "ip", "::1"));
    }

    @Test
    void cloudFrontsEncodingIsUndone() {
        assertThat(row("cloudfront", "%20(X11)", "%2520(%C3%A9)"))
                .containsEntry("user_agent", "Mozilla/5.0 (é)")
                .containsEntry("host", "example.com");
        assertThat(row("cloudfront", "/docs", "/a%2520b")).containsEntry("path", "/a%20b");
        assertThat(row("cloudfront", "\t200\t", "\t000\t")).doesNotContainKey("status");
    }

    @Test
    void jsonAsServersReallyWriteIt() {
        assertThat(row("nginx_json", "\"status\":200", "\"http_user_agent\":\"\\xC3\\xA9\\x22\",\"status\":000"))
                .containsEntry("user_agent", "é\"")
                .doesNotContainKey("status");
        assertThat(row("nginx_json", "0.012}", "\"0.007\",\"up\":{\"a\":[1,],},}"))
                .containsEntry("duration_ms", 7.0)
                .containsEntry("fields", "{\"up\":{\"a\":[1]}}");
        assertThat(row("caddy", "access\",\"msg\":\"handled request", "error\",\"msg\":\"dial tcp: refused"))
                .containsEntry("format", "json")
                .doesNotContainKey("status");
        assertThat(row("caddy", "0.012", "\"1.5ms\""))
                .containsEntry("duration_ms", 1.5)
                .containsEntry("user_agent", "curl/8.5.0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            10.0.0.1   | 198.51.100.1, 203.0.113.7, 10.9.9.9 | 203.0.113.7
            10.0.0.1   | 10.0.0.3, 10.0.0.2                  | 10.0.0.3
            10.0.0.1   | unknown, 10.0.0.2                   | 10.0.0.2
            fd00::1    | [2001:db8::7]:443                   | 2001:db8::7
            10.0.0.1   | -                                   | 10.0.0.1
            192.0.2.1  | 203.0.113.7                         | 192.0.2.1
            10.128.0.1 | 203.0.113.7                         | 10.128.0.1
            """)
    void onlyTrustedProxiesAreBelieved(String peer, String forwarded, String client) {
        String line = Parsed.COMBINED.replace("192.0.2.1", peer) + " \"" + forwarded + "\"";
        assertThat(Parsed.of(line).row()).containsEntry("ip", peer);
        assertThat(Parsed.of(ReadOptions.NONE.withTrustedProxies(List.of("10.0.0.0/9", "fd00::/8")), line)
                        .row())
                .containsEntry("ip", client);
    }

    @Test
    void aTrustedBlockMayBeWrittenAsAMappedAddress() {
        String line = Parsed.COMBINED.replace("192.0.2.1", "10.1.2.3") + " \"203.0.113.7\"";
        assertThat(Parsed.of(ReadOptions.NONE.withTrustedProxies(List.of("::ffff:10.0.0.0/8")), line)
                        .row())
                .containsEntry("ip", "203.0.113.7");
    }

    @Test
    void aPaddedOctetIsNoForwardedClient() {
        String line = Parsed.COMBINED.replace("192.0.2.1", "10.1.2.3") + " \"0001.2.3.4\"";
        assertThat(Parsed.of(ReadOptions.NONE.withTrustedProxies(List.of("10.0.0.0/8")), line)
                        .row())
                .containsEntry("ip", "10.1.2.3");
    }

    @Test
    void requestsInAnUnknownLayoutAreNeverText() {
        assertThat(Parsed.of("2024-05-12 10:00:00 192.0.2.1 GET /a 200", "2024-05-12 10:00:01 192.0.2.1 GET /b 200")
                        .rejects)
                .extracting(Reject::kind)
                .containsOnly(RejectKind.FORMAT_DRIFT)
                .hasSize(2);
        assertThat(Parsed.of("2024-05-12 10:00:00 INFO GET /a 200").row()).containsEntry("level", "info");
    }

    @Test
    void driftInsideAnEnvelopeIsARejectAndOtherTextIsNot() {
        String cri = "2024-05-12T14:22:09Z stdout F ";
        Parsed parsed = Parsed.of(
                (cri + Parsed.COMBINED + "\n").repeat(WHOLE) + cri + "::1|GET /a HTTP/1.1|200",
                cri + "Configuration complete");
        assertThat(parsed.rejects).extracting(Reject::kind).containsExactly(RejectKind.FORMAT_DRIFT);
        assertThat(parsed.rows).hasSize(WHOLE + 1);
    }

    @Test
    void traefikWithoutARouter() {
        assertThat(row("traefik", "\"web@docker\" \"http://10.1.0.7:80\"", "- -"))
                .containsEntry("duration_ms", 12.0);
    }
}
