package dev.logledger.pipeline.benthos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logledger.parse.chunks.Chunking;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.row.Column;
import dev.logledger.pipeline.Run;
import java.time.ZoneOffset;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GrokTest {
    private static Run grok(String expression, String text) {
        String config = "pipeline: {processors: [grok: {expressions: ['" + expression + "']}]}";
        return Run.of(ReadOptions.NONE.withZone(ZoneOffset.UTC).withPipelineText(config), text, Chunking.DEFAULT);
    }

    private static Map<Column, Object> loggedColumns(Run run) {
        Map<Column, Object> row = run.rows.get(0);
        row.remove(Column.FIELDS);
        row.remove(Column.FORMAT);
        row.remove(Column.RAW_LINE_HASH);
        return row;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ann | "GET /a?b=c HTTP/1.1" 200 5 "https://example.com/" "curl/8 \\"x\\" \\xc3\\xa9"
            -   | "OPTIONS * HTTP/1.0" 204 0 "-" "-"
            -   | "GET /a b HTTP/1.1" 400 0 "" "-"
            -   | "GET /a\\x22b" 404 9 "-" "x"
            -   | "\\x16\\x03\\x01" 400 0 "-" "-"
            -   | "-" 408 0 "-" "-"
            """)
    void apachesPatternFillsTheColumnsAsTheFormatDoes(String user, String rest) {
        String line = "2001:db8::1 - " + user + " [12/May/2024:16:22:01 +0200] " + rest;
        assertThat(loggedColumns(grok("%{COMBINEDAPACHELOG}", line)))
                .containsEntry(Column.IS_REQUEST, 1L)
                .isEqualTo(loggedColumns(Run.of(ReadOptions.NONE.withFormat("combined"), line, Chunking.DEFAULT)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [Sun May 12 14:22:01 2024] [error] [client 192.0.2.1] File not found
            [Sun May 12 14:22:01.500000 2024] [core:error] [pid 7:tid 8] [client 192.0.2.1:5000] AH00128: File not found
            [Sun May 12 14:22:01.5 2024] [proxy:error] [pid 7:tid 8] (111)Refused: [client 192.0.2.1:5000] AH00957: File not found
            [Sun May 12 14:22:01.5 2024] [:error] [pid 7] [client 192.0.2.1:5000] File not found
            """)
    void anErrorLogsLineIsAnEntry(String line) {
        assertThat(grok("%{HTTPD_ERRORLOG}", line).rows.get(0))
                .containsAllEntriesOf(Map.of(
                        Column.TIMESTAMP, "2024-05-12T14:22:01Z",
                        Column.IP, "192.0.2.1",
                        Column.LEVEL, "error",
                        Column.MESSAGE, "File not found",
                        Column.IS_REQUEST, 0L));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PATH | /srv/café/a=b&c?[1]#(x)
            PATH | C:\\Program Files\\a.exe
            SYSLOGBASE | May 12 14:22:01 web1 (systemd)[7]:
            SYSLOGBASE | May  2 14:22:01 web1 getty@tty1:
            SYSLOGBASE | Okt 12  4:22:01  <4.6> fe80::1%br-0 c++:
            MONTH | März
            EMAILADDRESS | a/b@example.com
            ISO8601_SECOND | 60
            DATESTAMP_EVENTLOG | 20240512142201
            """)
    void aPatternTakesTheWholeText(String pattern, String text) {
        assertThat(grok("%{" + pattern + ":message}", text).rows.get(0)).containsEntry(Column.MESSAGE, text);
    }

    @Timeout(60)
    @ParameterizedTest
    @ValueSource(strings = {"/", "1:", "May 12 14:22:01 a ", "[Sun May 12 14:22:01 2024] [a:error] [pid 7] (1)"})
    void aHostileLineCostsLinearTime(String piece) {
        Run run = grok("(?:%{PATH:a}|%{SYSLOGBASE}|%{HTTPD_ERRORLOG})!", piece.repeat(200_000 / piece.length()));
        assertThat(run.rejects).singleElement().asString().contains("no pattern matches");
    }

    @Test
    void anApplicationsIdAndTokenFillNoColumn() {
        assertThat(grok("%{WORD:request} %{WORD:auth}", "r42 token").rows.get(0))
                .doesNotContainKeys(Column.PATH, Column.USER);
    }
}
