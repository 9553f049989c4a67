package dev.logledger.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.detect.BuiltInFormats;
import dev.logledger.parse.options.OptionsJson;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.parser.LayoutGuess;
import dev.logledger.parse.text.LogledgerException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DirectivesTest {
    private static Map<String, Object> row(String format, String line) {
        ReadOptions options = ReadOptions.NONE.withLogFormat(format).withZone(ZoneOffset.UTC);
        return Parsed.of(OptionsJson.read(OptionsJson.write(options), BuiltInFormats.CATALOG), line)
                .row();
    }

    @Test
    void nginxVariablesFillColumnsAndTheRestKeepTheirNames() {
        Map<String, Object> row = row(
                "log_format timed '$remote_addr [$time_local] $scheme://$host$request_uri $request_method '  # more\n \"$status $bytes_sent $body_bytes_sent ${request_time}s \" 'ua=$upstream_addr us=$upstream_status $my_flag';",
                "192.0.2.1 [12/May/2024:14:22:01 +0000] https://example.com:8443/a?b GET 200 300 12 0.007s ua=10.0.0.1:80, 10.0.0.2:80 : unix:/a us=502, 504 : 200 on");
        assertThat(row)
                .containsAllEntriesOf(Map.of(
                        "format",
                        "timed",
                        "host",
                        "example.com",
                        "path",
                        "/a",
                        "query",
                        "b",
                        "method",
                        "GET",
                        "bytes",
                        12L,
                        "duration_ms",
                        7.0));
        assertThat(Parsed.fields(row))
                .isEqualTo(Map.of(
                        "scheme",
                        "https",
                        "bytes_sent",
                        "300",
                        "upstream_addr",
                        "10.0.0.1:80, 10.0.0.2:80 : unix:/a",
                        "upstream_status",
                        "502, 504 : 200",
                        "my_flag",
                        "on"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            default | a\\x22b\\x5C    | -
            json    | a\\"b\\\\       |
            none    | a"b\\           |
            """)
    void theThreeWaysOfEscaping(String escape, String logged, String missing) {
        String none = missing == null ? "" : missing;
        assertThat(row(
                        "log_format a escape=" + escape
                                + " '$status \"$http_user_agent\" $upstream_status $remote_user';",
                        "200 \"" + logged + "\" " + none + " " + none))
                .containsEntry("user_agent", "a\"b\\")
                .doesNotContainKeys("user", "fields");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '`', textBlock = """
            %h %t "%m %U%q %H" %>s %D                                    ¦ ::1 [12/May/2024:14:22:01 +0000] "GET /a?b HTTP/1.1" 200 1500
            LogFormat "%a\\t%{sec}t\\t\\"%r\\"\\t%s\\t%{us}T" tabs         ¦ ::1\t1715523721\t"GET /a?b HTTP/1.1"\t200\t1500
            "%{X-Forwarded-For}i %{%d/%m/%y}t %{%T}t.%{msec_frac}t %{%z}t \\"%r\\" %!404s %D" ¦ ::1, 10.0.0.1 12/05/24 16:22:01.000 +0200 "GET /a?b HTTP/1.1" 200 1500
            $msec|$remote_addr|$uri$is_args$args|$request_method|$status|$request_time ¦ 1715523721.000|::1|/a?b|GET|200|0.0015
            [$time_local] $remote_addr:$remote_port to: $upstream_addr: $request $status $request_time ¦ [12/May/2024:14:22:01 +0000] ::1:5555 to: 10.0.0.1:80: GET /a?b HTTP/1.1 200 0.0015
            $msec,$remote_addr,$request,$status,$upstream_status,$request_time ¦ 1715523721.000,::1,GET /a?b HTTP/1.1,200,502, 200,0.0015
            %h %t %s %>s "%r" %D ¦ ::1 [12/May/2024:14:22:01 +0000] 302 200 "GET /a?b HTTP/1.1" 1500
            $time_iso8601 $remote_addr $request $status $request_time ¦ 2024-05-12T14:22:01+00:00 ::1 GET /a?b HTTP/1.1 200 0.0015
            '{"t":"$time_iso8601","ip":"$remote_addr",' '"r":"$request","s":$status,"d":$request_time}' ¦ {"t":"2024-05-12T14:22:01Z","ip":"::1","r":"GET /a?b HTTP/1.1","s":200,"d":0.0015}
            """)
    void manyWaysToLogOneRequest(String format, String line) {
        assertThat(row(format, line))
                .containsAllEntriesOf(Map.of(
                        "ip",
                        "::1",
                        "timestamp",
                        "2024-05-12T14:22:01Z",
                        "method",
                        "GET",
                        "path",
                        "/a",
                        "query",
                        "b",
                        "status",
                        200L,
                        "duration_ms",
                        1.5));
    }

    @Test
    void cutAndGluedLinesAreNoRowsInAUsersLayoutEither() {
        String whole = "2024-05-12T14:22:01+00:00|192.0.2.1|GET /p/1 HTTP/1.1|200|\"curl\"";
        Parsed parsed = Parsed.of(
                ReadOptions.NONE.withLogFormat("$time_iso8601|$remote_addr|$request|$status|\"$http_user_agent\""),
                IntStream.range(1, whole.length())
                        .mapToObj(cut -> whole.substring(0, cut))
                        .flatMap(cut -> Stream.of(cut, cut + whole))
                        .toArray(String[]::new));
        assertThat(parsed.rows).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            $remote_adr $status                 | column 1  | Did you mean $remote_addr?
            $remote_addr $stauts                | column 14 | Did you mean $status?
            $status ${host                      | column 9  | a variable's name
            log_format a escape=jsn '$status';  | escape    | Did you mean escape=json?
            log_format a '$status               | line 1    | never closed
            %h %Z                               | column 4  | Apache has no %Z
            %h %{Referer}                       | column 4  | such as %h
            %h %{%J}t                           | column 4  | %J
            combined                            | variable  | --format
            """)
    void aMistakeIsNamedWithItsPlace(String format, String place, String advice) {
        assertThatThrownBy(() -> ReadOptions.NONE.withLogFormat(format))
                .isInstanceOf(LogledgerException.class)
                .hasMessageContainingAll(place, advice);
    }

    @Test
    void anApacheFormatMayStartWithAQuote() {
        for (String format : List.of("LogFormat \"\\\"%r\\\" %>s\" quoted", "\"%r\" %>s")) {
            assertThat(row(format, "\"GET /a HTTP/1.1\" 200")).containsEntry("path", "/a");
        }
    }

    @Test
    void aNameThatNeedsQuotingSurvivesBeingStored() {
        for (String format : List.of("log_format \"it's\\nb\" '$status';", "LogFormat \"%>s\" \"it s\\nb\"")) {
            assertThat(row(format, "200")).containsEntry("format", "it_s_b");
        }
    }

    @Test
    void aCarriageReturnInsideAFormatIsRefusedAtOnce() {
        for (String format : List.of("log_format a '$status\\r$msec';", "%>s\r%h")) {
            assertThatThrownBy(() -> ReadOptions.NONE.withLogFormat(format))
                    .isInstanceOf(LogledgerException.class)
                    .hasMessageContaining("a record must be one line");
        }
    }

    @Test
    void anyNumberOfCommentsMayComeBeforeADirective() {
        assertThat(row("#\n".repeat(50_000) + "log_format a '$status';", "200")).containsEntry("status", 200L);
    }

    @Test
    void anImpossibleIncludeIsAMistake(@TempDir Path folder) throws IOException {
        for (String config : List.of("include [a;", "include a\0;", "ServerRoot a\0b")) {
            Path file = Files.writeString(folder.resolve("server.conf"), config);
            assertThatThrownBy(() -> ReadOptions.NONE.withServerConfig(file))
                    .isInstanceOf(LogledgerException.class)
                    .hasMessageContaining("impossible path or wildcard");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Include sites/",
                "Include sites/*/*.conf",
                "include s*/*/a.conf;",
                "LogFormat \"%h\\n%t\" debug\nIncludeOptional sites/a"
            })
    void includesReachIntoFolders(String text, @TempDir Path folder) throws IOException {
        Files.writeString(
                Files.createDirectories(folder.resolve("sites/a")).resolve("a.conf"),
                text.endsWith(";") ? "log_format site '$time_local $status';" : "LogFormat \"%h %t %>s\" site\n");
        ReadOptions options = ReadOptions.NONE.withServerConfig(Files.writeString(folder.resolve("server.conf"), text));
        assertThat(options.formats().allowed())
                .extracting(Format::name)
                .containsExactly("site", "nginx_error", "apache_error");
    }

    @Test
    void includesSurviveBracketsInTheFoldersNameAndALoopOfLinks(@TempDir Path parent) throws IOException {
        Path folder = Files.createDirectories(parent.resolve("site[1]/conf.d"));
        Files.createSymbolicLink(folder.resolve("again"), folder);
        Files.writeString(folder.resolve("a.conf"), "LogFormat \"%h %t\" site");
        Path config = Files.writeString(folder.resolveSibling("server.conf"), "Include conf.d/*.conf\nInclude conf.d/");
        assertThat(ReadOptions.NONE.withServerConfig(config).formats().allowed())
                .extracting(Format::name)
                .containsExactly("site", "nginx_error", "apache_error");
    }

    @Test
    void anNginxConfigurationGivesItsFormatsAndThoseItIncludes(@TempDir Path folder) throws IOException {
        Files.createDirectory(folder.resolve("conf.d"));
        Files.writeString(folder.resolve("conf.d/a.conf"), "log_format short '$msec $statuz';\ninclude nginx.conf;");
        Path config = Files.writeString(
                folder.resolve("nginx.conf"),
                "\ufeffhttp { # log_format old '$a';\r\n map $a $statuz { default 'b;'; }\r\n include conf.d/*.conf; include /no/such; access_log a.log; }");
        assertThat(Parsed.of(ReadOptions.NONE.withServerConfig(config), "1715523721.000 up", Parsed.COMBINED).rows)
                .extracting(row -> row.get("format"))
                .containsExactly("short", "combined");
    }

    @Test
    void apachesStockFormatsLetNoDamagedLineThrough(@TempDir Path folder) throws IOException {
        Path config = Files.writeString(folder.resolve("apache2.conf"), """
                LogFormat "%h %l %u %t \\"%r\\" %>s %O" common
                LogFormat "%h %l %u %t \\"%r\\" %>s %O \\
                \\"%{Referer}i\\" \\"%{User-Agent}i\\"" combined
                LogFormat "%{User-agent}i" agent
                CustomLog logs/a.log combined
                """);
        String whole = Parsed.COMBINED;
        Parsed parsed = Parsed.of(
                ReadOptions.NONE.withServerConfig(config),
                whole,
                whole,
                whole.substring(0, whole.indexOf("23 \"")),
                "junk");
        assertThat(parsed.rows)
                .hasSize(2)
                .allSatisfy(row ->
                        assertThat(row).containsEntry("format", "combined").containsEntry("bytes", 5123L));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '`', textBlock = """
            2024-05-12T14:22:01+00:00|::1|GET /a HTTP/1.1|200|12        ¦ $time_iso8601|$remote_addr|$request|$status|$body_bytes_sent
            a.example ::1 - - [12/May/2024:14:22:01 +0000] "GET /a HTTP/1.1" 200 12 "-" "curl/8" ¦ $host $remote_addr $ident $remote_user [$time_local] "$request" $status $body_bytes_sent "$http_referer" "$http_user_agent"
            2024-05-12 14:22:01 443 GET /a 404 rt=0.002 up=a:1, b:2     ¦ $time_iso8601 $field2 $request_method $request_uri $status rt=$request_time up=$up
            ::1 a.example - - [12/May/2024:14:22:01 +0000] "GET /a HTTP/1.1" 200 12 ¦ $remote_addr $host $ident $remote_user [$time_local] "$request" $status $body_bytes_sent
            ::1 "GET /a HTTP/1.1" 200 12 "-" "192.0.2.9" "curl/8"       ¦ $remote_addr "$request" $status $body_bytes_sent "$field5" "$field6" "$http_user_agent"
            May 12 14:36:41 h1 app[3]: ::1 "GET /a HTTP/1.1" 200 5      ¦ $remote_addr "$request" $status $body_bytes_sent
            2024-05-12T14:22:01.5Z stdout F ::1 "GET /a HTTP/1.1" 200 5 ¦ $remote_addr "$request" $status $body_bytes_sent
            1715523721.5\t::1\tPOST\t/a b\t500                          ¦ $msec\\t$remote_addr\\t$request_method\\t$request_uri\\t$status
            """)
    void aLayoutIsGuessedFromItsLines(String line, String layout) {
        assertThat(LayoutGuess.of(List.of(Bytes.of(line)))).contains(layout);
        assertThat(LayoutGuess.parser(layout)).accepts(Bytes.of(line)).rejects(Bytes.of("junk"));
    }
}
