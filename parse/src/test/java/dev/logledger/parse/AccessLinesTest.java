package dev.logledger.parse;

import static dev.logledger.parse.Parsed.COMBINED;
import static dev.logledger.parse.Parsed.TIME;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logledger.parse.chunks.Chunking;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.row.Reject;
import dev.logledger.parse.row.RejectKind;
import dev.logledger.parse.row.Remark;
import dev.logledger.parse.text.Json;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AccessLinesTest {
    private static Map<String, Object> row(String replaced, String by) {
        assertThat(COMBINED).contains(replaced);
        return Parsed.of(COMBINED.replace(replaced, by)).row();
    }

    @Test
    void aCombinedLineFillsItsColumns() {
        assertThat(Parsed.of("", COMBINED).row())
                .containsExactlyInAnyOrderEntriesOf(Map.ofEntries(
                        Map.entry("is_request", 1L),
                        Map.entry("ip", "192.0.2.1"),
                        Map.entry("timestamp", "2024-05-12T14:22:01Z"),
                        Map.entry("method", "GET"),
                        Map.entry("path", "/a"),
                        Map.entry("query", "b=c"),
                        Map.entry("protocol", "HTTP/1.1"),
                        Map.entry("status", 200L),
                        Map.entry("bytes", 5123L),
                        Map.entry("referrer", "https://example.com/"),
                        Map.entry("user_agent", "Example/1.0 (X11)"),
                        Map.entry("format", "combined"),
                        Map.entry("line_no", 2L),
                        Map.entry("line_count", 1L),
                        Map.entry("byte_offset", 1L),
                        Map.entry(
                                "raw_line_hash", "b79edfa5553f7d8ff8a920368ef64d4646d2cff88d2abfe13374821fe314dd19")));
    }

    @Test
    void formatsMixInOneFile() {
        String common = "192.0.2.1 - - " + TIME + " \"GET / HTTP/1.1\" 304 -";
        Parsed parsed =
                Parsed.of(common, COMBINED, COMBINED + " \"203.0.113.7, ::1\"", "example.com:443 " + COMBINED, common);
        assertThat(parsed.rows)
                .extracting(row -> row.get("format"))
                .containsExactly("common", "combined", "main", "vhost_combined", "common");
        assertThat(parsed.rows.get(0)).containsEntry("bytes", 0L);
        assertThat(parsed.rows.get(2)).containsEntry("fields", "{\"http_x_forwarded_for\":\"203.0.113.7, ::1\"}");
        assertThat(parsed.rows.get(3))
                .containsEntry("host", "example.com")
                .containsEntry("ip", "192.0.2.1")
                .containsEntry("fields", "{\"server_port\":\"443\"}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2001:db8::1f                 | 2001:db8::1f
            ::1                          | ::1
            ::ffff:192.0.2.1             | ::ffff:192.0.2.1
            fe80::1%eth0                 | fe80::1%eth0
            [2001:db8::1]:443            | 2001:db8::1
            192.0.2.1:50312              | 192.0.2.1
            crawl-1.example.com          | crawl-1.example.com
            unix:                        | unix:
            203.0.113.9, 192.0.2.3, ::1  | 203.0.113.9
            unknown,192.0.2.3            | unknown
            -                            |
            """)
    void clients(String logged, String ip) {
        assertThat(row("192.0.2.1", logged).get("ip")).isEqualTo(ip);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            john doe        | john doe
            Sales - Europe  | Sales - Europe
            a] [b           | a] [b
            o\\x22brien     | o"brien
            CORP\\\\ann     | CORP\\ann
            ann@example.com | ann@example.com
            ""              |
            """)
    void userNames(String logged, String user) {
        assertThat(row("- - [", "- " + logged + " [").get("user")).isEqualTo(user);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a \\x22b\\x22 c     | a "b" c
            a \\"b\\" \\"c\\"   | a "b" "c"
            C:\\\\temp\\\\      | C:\\temp\\
            C:\\x5Cx41          | C:\\x41
            M\\xC3\\xA9t\\xc3\\xa9o | Météo
            Bot "a" "b" v1      | Bot "a" "b" v1
            "Mozilla/5.0"       | "Mozilla/5.0"
            a 5" screen         | a 5" screen
            "Mozilla/5.0        | "Mozilla/5.0
            \\q and \\xZZ       | \\q and \\xZZ
            """)
    void escapedAndBareQuotes(String logged, String value) {
        assertThat(row("Example/1.0 (X11)", logged))
                .containsEntry("user_agent", value)
                .doesNotContainKey("fields");
        assertThat(row("https://example.com/", logged))
                .containsEntry("referrer", value)
                .containsEntry("user_agent", "Example/1.0 (X11)");
        assertThat(Parsed.of(COMBINED + " \"-\"", COMBINED.replace("Example/1.0 (X11)", logged) + " \"::1\"")
                        .rows
                        .get(1))
                .containsEntry("user_agent", value)
                .containsEntry("format", "main");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GET /my file?a b HTTP/1.0   | GET             | /my file     | a b | HTTP/1.0
            GET /old                    | GET             | /old         |     |
            GET /a? HTTP/2.0            | GET             | /a           |     | HTTP/2.0
            GET /a"b?c?d HTTP/1.1       | GET             | /a"b         | c?d | HTTP/1.1
            OPTIONS * HTTP/1.1          | OPTIONS         | *            |     | HTTP/1.1
            VERSION-CONTROL /%20 HTTP/3 | VERSION-CONTROL | /%20         |     | HTTP/3
            CONNECT a.test:443 HTTP/1.1 | CONNECT         | a.test:443   |     | HTTP/1.1
            """)
    void requests(String logged, String method, String path, String query, String protocol) {
        Map<String, Object> row = row("GET /a?b=c HTTP/1.1", logged);
        assertThat(Stream.of("method", "path", "query", "protocol").map(row::get))
                .containsExactly(method, path, query, protocol);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\\x16\\x03\\x01", "SSH-2.0-OpenSSH_9.2", "OPTIONS / RTSP/1.0", "t3 12.1.2", "GET"})
    void whatIsNotHttpIsARowThatKeepsTheText(String logged) {
        Map<String, Object> row = row("GET /a?b=c HTTP/1.1", logged);
        assertThat(row).doesNotContainKeys("method", "path").containsEntry("status", 200L);
        assertThat(Json.read((String) row.get("fields"))).containsEntry("request", logged);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-"})
    void anEmptyRequestIsARow(String logged) {
        assertThat(row("GET /a?b=c HTTP/1.1", logged)).doesNotContainKeys("method", "path", "fields");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-", "0", "000", "-1", "009"})
    void noStatusIsNull(String logged) {
        assertThat(row(" 200 ", " " + logged + " ")).doesNotContainKey("status");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            01/Jan/2024:03:10:00 +0545       | 2023-12-31T21:25:00Z |
            29/Feb/2024:23:30:00 -0100       | 2024-03-01T00:30:00Z |
            9/MAY/2024:10:00:00 +00:00       | 2024-05-09T10:00:00Z |
            12/May/2024:10:00:00.25 +0000    | 2024-05-12T10:00:00Z | 250000000
            2024-05-12T10:00:00+02:00        | 2024-05-12T08:00:00Z |
            2024-05-12 10:00:00,000000001Z   | 2024-05-12T10:00:00Z | 1
            12/May/2024:10:00:00             | 2024-05-12T01:00:00Z |
            """)
    void times(String logged, String utc, Long nanos) {
        Map<String, Object> row = Parsed.of(
                        ReadOptions.NONE.withZone(ZoneId.of("Asia/Tokyo")), COMBINED.replace(TIME, "[" + logged + "]"))
                .row();
        assertThat(row).containsEntry("timestamp", utc);
        assertThat(row.get("nanos")).isEqualTo(nanos);
    }

    @ParameterizedTest
    @ValueSource(strings = {"rt=0.012 ua=\"10.0.0.1:80\"", "\"0.012\"", "\"example.com\" [up] -", "17"})
    void extraFieldsAreKeptWithoutBeingNamed(String extra) {
        Parsed parsed = Parsed.of(COMBINED + " " + extra);
        assertThat(parsed.row()).containsEntry("format", "combined").containsEntry("user_agent", "Example/1.0 (X11)");
        assertThat(Json.read((String) parsed.row().get("fields"))).isEqualTo(Map.of("extra", extra));
        assertThat(parsed.tally.count(Remark.EXTRA_FIELDS)).isEqualTo(1);
    }

    @Test
    void anEncodingAppliesToRawAndToEscapedBytes() {
        for (String agent : List.of("Météo", "M\\xE9t\\xE9o")) {
            byte[] line = COMBINED.replace("Example/1.0 (X11)", agent).getBytes(ISO_8859_1);
            Parsed asUtf8 = Parsed.of(line);
            assertThat(asUtf8.row()).containsEntry("user_agent", "M�t�o");
            assertThat(asUtf8.tally.count(Remark.UNDECODABLE)).isEqualTo(1);
            assertThat(Parsed.of(line, ReadOptions.NONE.withEncoding(ISO_8859_1), Chunking.DEFAULT)
                            .row())
                    .containsEntry("user_agent", "Météo");
        }
    }

    @Test
    void aTrailingByteThatLooksLikeABackslashEscapesNothing() {
        Charset shiftJis = Charset.forName("Shift_JIS");
        byte[] line = COMBINED.replace("Example/1.0 (X11)", "表").getBytes(shiftJis);
        assertThat(Parsed.of(line, ReadOptions.NONE.withEncoding(shiftJis), Chunking.DEFAULT)
                        .row())
                .containsEntry("user_agent", "表");
    }

    @Test
    void aNamedFormatIsTheOnlyOneTried() {
        Parsed parsed = Parsed.of(ReadOptions.NONE.withFormat("Combined"), COMBINED, "example.com:443 " + COMBINED);
        assertThat(parsed.rejects).extracting(Reject::kind).containsExactly(RejectKind.FORMAT_DRIFT);
        assertThatThrownBy(() -> ReadOptions.NONE.withFormat("combind"))
                .hasMessageContaining("Did you mean 'combined'?");
    }
}
