package dev.logledger.pipeline.cls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logledger.parse.chunks.Chunking;
import dev.logledger.parse.formats.detect.BuiltInFormats;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Reject;
import dev.logledger.parse.row.RejectKind;
import dev.logledger.parse.row.Remark;
import dev.logledger.parse.text.LogledgerException;
import dev.logledger.pipeline.Run;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ClsTest {
    private static final String COMBINED =
            "192.0.2.1:80 - ann [12/May/2024:14:22:01 +0000] \"GET /a?token=x HTTP/1.1\" 200 5 \"-\" \"curl\"\n";
    private static final String SPLIT = node("split_delimiter", "'Delimiter':',','ExtractKeys':['a','b']");

    private static String node(String type, String detail, String... children) {
        return "{'type':'processor_" + type + "','detail':{" + detail + "},'processors':[" + String.join(",", children)
                + "]}";
    }

    private static String config(String... nodes) {
        return "{'processors':[" + String.join(",\n", nodes) + "]}";
    }

    private static String regex(String regex) {
        return config(node("fullregex", "'ExtractRegex':'" + regex.replace("\\", "\\\\") + "','ExtractKeys':['a']"));
    }

    @Test
    void resultsFillTheColumnsThatTheyFit() {
        Run run = Run.of(config(node("json", "")), """
                {"remote_ip":"192.0.2.1:80","response_code":200,"request":"GET /a?b HTTP/1.1","msg":"hi","level":"WARN","time":"2024-05-12 14:22:01"}
                {"remote_ip":"no address!","status":"DEAD","bytes":"-5","time":"31/Feb/2024:00:00:00"}
                """);
        assertThat(run.rows.get(0))
                .containsAllEntriesOf(Map.of(
                        Column.IP,
                        "192.0.2.1",
                        Column.STATUS,
                        200L,
                        Column.PATH,
                        "/a",
                        Column.MESSAGE,
                        "hi",
                        Column.LEVEL,
                        "warn",
                        Column.TIMESTAMP,
                        "2024-05-12T14:22:01Z"));
        assertThat(run.fields().get(0))
                .startsWith("{'remote_ip':'192.0.2.1:80','response_code':'200',")
                .doesNotContain("remote_port");
        assertThat(run.rows.get(1)).doesNotContainKeys(Column.IP, Column.STATUS, Column.BYTES, Column.TIMESTAMP);
    }

    @Test
    void keepSource() {
        Function<String, String> withChild = detail -> config(node(
                "split_delimiter",
                "'Delimiter':',','ExtractKeys':['a','b']",
                node("split_key_value", "'Delimiter':'=','SourceKey':'b'" + detail)));
        assertThat(Run.of(withChild.apply(""), "1,k=v").fields()).containsExactly("{'a':'1','b':'k=v','k':'v'}");
        assertThat(Run.of(withChild.apply(",'keepsource':false"), "1,k=v\n1,b=v")
                        .fields())
                .containsExactly("{'a':'1','k':'v'}", "{'a':'1','b':'v'}");
        assertThat(Run.of(config(node("json", "'KeepSource':true")), "{}").fields())
                .containsExactly("{'__CONTENT__':'{}'}");
        assertThat(Run.of(config(node("log_string", ""), SPLIT), " 1,2 ").fields())
                .containsExactly("{'a':' 1','b':'2 '}");
    }

    @Test
    void aFailureNamesTheStepAndQuotesNothing() {
        Run run = Run.of(
                config(node(
                        "split_delimiter",
                        "'Delimiter':',','ExtractKeys':['a','b']",
                        node("drop", "'SourceKey':'a'"),
                        node("json", "'SourceKey':'b'"))),
                "secret\nsecret,1,2\nsecret,[1]\n1,{},,\n");
        assertThat(run.rows).hasSize(1);
        assertThat(run.rejects)
                .allMatch(reject -> reject.kind() == RejectKind.PIPELINE)
                .extracting(Reject::reason)
                .containsExactly(
                        "processor_split_delimiter (step 1): expected 2 pieces between ',', but found 1",
                        "processor_split_delimiter (step 1): expected 2 pieces between ',', but found 3",
                        "processor_json (step 1.2): expected a JSON object");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %s                        | 1715523721                        | 2024-05-12T14:22:01Z |
            %F                        | 1715523721123                     | 2024-05-12T14:22:01Z | 123000000
            %s.%f                     | 1715523721.5                      | 2024-05-12T14:22:01Z | 500000000
            %Y-%m-%d %H:%M:%S.%f      | 2024-05-12 14:22:01.123456 +0800  | 2024-05-12T14:22:01Z | 123000000
            %Y%m%d%H%M%S              | 20240512142201                    | 2024-05-12T14:22:01Z |
            %A, %d-%b-%y %T %z        | Monday, 12-May-24 07:22:01 MST    | 2024-05-12T14:22:01Z |
            %a %h %e %R:%S %Y         | Sun May  5 14:22:01 2024          | 2024-05-05T14:22:01Z |
            %B %d %Y%t%r              | May 12 2024 02:22:01 PM           | 2024-05-12T14:22:01Z |
            %D %p %I%%                | 05/12/24 AM 12%                   | 2024-05-12T00:00:00Z |
            %C%y %j                   | 1968 060                          | 1968-02-29T00:00:00Z |
            %Y %U %w                  | 2024 19 0                         | 2024-05-12T00:00:00Z |
            %Y %W %u                  | 2024 19 7                         | 2024-05-12T00:00:00Z |
            %b %d %H:%M%n%Z           | Dec 31 23:00 UTC                  | 2023-12-31T23:00:00Z |
            %Y %j                     | 2023 366                          |                      |
            %d.%m.%Y                  | 2024-05-12 14:22:01               |                      |
            """)
    void timeDirectives(String format, String written, String timestamp, Long nanos) {
        Run run = Run.of(
                config(node("json", "", node("timeformat", "'SourceKey':'time','TimeFormat':'" + format + "'"))),
                "{\"time\":\"" + written + "\"}");
        assertThat(run.rows.get(0).get(Column.TIMESTAMP)).isEqualTo(timestamp);
        assertThat(run.rows.get(0).get(Column.NANOS)).isEqualTo(nanos);
        assertThat(run.tally.count(Remark.TIME_UNREAD)).isEqualTo(timestamp == null ? 1 : 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            (?P<first_word>\\w+) (?P=first_word) ¦ ab ab   ¦ ab
            {([[:alpha:]]+)}\\d{2}               ¦ {ab}12  ¦ ab
            ([^[&&]+)\\[(?<=\\[)\\p{L}            ¦ ab[c    ¦ ab
            (x)?[]a]+                            ¦ a]      ¦ ''
            """)
    void perlsRegexes(String regex, String line, String value) {
        assertThat(Run.of(regex(regex), line).fields()).containsExactly("{'a':'" + value + "'}");
    }

    @Test
    void aRegexThatRunsAwayCostsOneReject() {
        String hostile = "a".repeat(60) + "!";
        Run backtracking = Run.of(regex("((?:a+)+)\\1b"), "aab\n" + hostile + "\naab\n");
        Run recursing = Run.of(regex("((?:a|bc)*)"), "a\n" + "abc".repeat(300_000) + "\na\n");
        Run beginning =
                Run.of(config(node("multiline", "'BeginRegex':'((?:a+)+)\\\\1b'")), "aab\n" + hostile + "\naab\n");
        assertThat(List.of(backtracking, recursing, beginning)).allSatisfy(run -> {
            assertThat(run.rows).hasSize(2);
            assertThat(run.rejects)
                    .singleElement()
                    .extracting(Reject::reason)
                    .asString()
                    .containsPattern("step 1.*(backtracks|recurses)");
        });
    }

    @Test
    void recordsOfSeveralLinesSurviveAnyChunking() {
        ReadOptions options = ReadOptions.NONE.withPipelineText(
                config(node("multiline", "'BeginRegex':'#'")).replace('\'', '"'));
        String text = "before\r\n#1\r\n\r\nmore\r\n\r\n#Fields: a\r\n#3\r\nlast";
        for (int lines = 1; lines < 9; lines++) {
            Run run = Run.of(options, text, new Chunking(4 * lines, lines));
            assertThat(run.rows)
                    .extracting(row -> row.get(Column.MESSAGE))
                    .containsExactly("before", "#1\n\nmore", "#Fields: a", "#3\nlast");
            assertThat(run.tally.skipped()).isEqualTo(1);
        }
        Run endless = Run.of(options, "#1\n" + "more\n".repeat(100_000) + "#2\n", Chunking.DEFAULT);
        assertThat(endless.rows).hasSize(1);
        assertThat(endless.tally.kinds()).isEqualTo(Map.of("too-long", 100_001L));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            remote_addr | 192.0.2.1
            ip          | 80
            query       | token
            request     | token
            remote_user | ann
            """)
    void droppingFromALayoutLeavesNoTrace(String key, String secret) {
        Map<Column, Object> row = Run.of(config(node("drop", "'SourceKey':'" + key + "'")), COMBINED)
                .rows
                .get(0);
        row.remove(Column.RAW_LINE_HASH);
        assertThat(row.toString()).doesNotContain(secret);
        assertThat(row).containsEntry(Column.STATUS, 200L).containsEntry(Column.FORMAT, "cls/combined");
    }

    @Test
    void droppingFromNamedValuesEmptiesTheirColumns() {
        Run run = Run.of(
                config(node("drop", "'SourceKey':['host','req','msg']")),
                "host:192.0.2.1:99\treq:GET /secret HTTP/1.1\tstatus:200\n{\"msg\":\"secret\"}\n");
        assertThat(run.fields()).containsExactly("{'status':'200'}");
        assertThat(run.rows.get(0))
                .doesNotContainKeys(Column.IP, Column.METHOD, Column.PATH)
                .containsEntry(Column.STATUS, 200L);
        assertThat(run.tally.dropped()).isEqualTo(1);
    }

    @Test
    void aNameAndValueIsOneFieldIfNothingIsExtracted() {
        Run run = Run.of(config(node("drop", "'Sourcekey':['a','c']")), "a:secret\nb:1:2\nc: secret\nb:1,a:secret\n");
        assertThat(run.fields()).containsExactly("{'b':'1:2'}");
        assertThat(run.rows.get(0)).doesNotContainKey(Column.MESSAGE).containsEntry(Column.IS_REQUEST, 0L);
        assertThat(run.tally.dropped()).isEqualTo(2);
        assertThat(run.tally.warnings()).isEmpty();
        assertThat(run.rejects).extracting(Reject::lineNo).containsExactly(4L);
    }

    @ParameterizedTest
    @CsvSource({"Note: disk full", "https://example.com/", "ERROR:failed", "two words:here"})
    void proseWithAColonStaysAMessage(String line) {
        assertThat(Run.of(config(node("drop", "'SourceKey':'a'")), line).rows.get(0))
                .containsEntry(Column.MESSAGE, line);
    }

    @Test
    void aConfigThatWorksOnTheMessageGetsItWhole() {
        assertThat(Run.of(config(node("drop", "'SourceKey':'msg'")), "a:secret").fields())
                .containsExactly("{'level':'unknown'}");
        assertThat(Run.of(config(node("split_key_value", "'SourceKey':'message','Delimiter':'-'")), "a:b-c")
                        .fields()
                        .get(0))
                .contains("'a:b':'c'");
    }

    @Test
    void aFormatsFieldCanBeParsedFurther() {
        Run run = Run.of(
                config(node("split_key_value", "'SourceKey':'message','KeepSource':false,'Delimiter':' is '")),
                "May 12 14:22:01 web1 shop: status is 503\n");
        assertThat(run.rows.get(0))
                .containsEntry(Column.STATUS, 503L)
                .containsEntry(Column.HOST, "web1")
                .doesNotContainKey(Column.MESSAGE);
        assertThat(run.fields().get(0)).contains("'app':'shop'");
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                Arguments.of(config(SPLIT, node("jsn", "")), "line 2", "Did you mean \"processor_json\"?"),
                Arguments.of(config(node("json", "'SorceKey':'a'")), "processor_json", "Did you mean \"SourceKey\"?"),
                Arguments.of(config(node("split_delimiter", "'Delimiter':','")), "line 1", "needs \"ExtractKeys\""),
                Arguments.of(config(node("split_key_value", "'Delimiter':''")), "Delimiter", "empty"),
                Arguments.of(config(node("json", "'KeepSource':'maybe'")), "KeepSource", "true or false"),
                Arguments.of(regex("(a"), "ExtractRegex", "Unclosed group"),
                Arguments.of(regex("a"), "ExtractKeys", "0 groups"),
                Arguments.of(config(node("timeformat", "'SourceKey':'a','TimeFormat':'%Y %J'")), "TimeFormat", "%J"),
                Arguments.of(
                        config(node("timeformat", "'SourceKey':'a','TimeFormat':'%H:%M'")), "TimeFormat", "no day"),
                Arguments.of(config(SPLIT, node("multiline", "'BeginRegex':'a'")), "line 2", "top level"),
                Arguments.of("{'procesors':[]}", "line 1", "Did you mean \"processors\"?"),
                Arguments.of("{'processors':[\n{'type':'\\d'}]}", "line 2, column", "backslash twice"),
                Arguments.of("{'processors':" + "[".repeat(100_000), "line 1", "limit of 500"),
                Arguments.of("", "line 1", "expected"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void aMistakeIsNamedWithItsPlace(String config, String place, String advice) {
        assertThatThrownBy(() -> Run.of(config, ""))
                .isInstanceOf(LogledgerException.class)
                .hasMessageContainingAll(place, advice);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %s %z    | 1715523721 +0800
            %D %T %Z | 05/12/24 22:22:01 Etc/GMT-8
            """)
    void aZoneShiftsAClockButNoEpoch(String format, String time) {
        Run run = Run.of(
                "{'processors':[{'type':'processor_json'},{'type':'processor_timeformat','detail':{'SourceKey':'t','TimeFormat':'"
                        + format + "'}}]}",
                "{\"t\":\"" + time + "\"}\n");
        assertThat(run.rows.get(0)).containsEntry(Column.TIMESTAMP, "2024-05-12T14:22:01Z");
    }

    @Test
    void aMaskedValueLeavesItsColumnToo() {
        Run run = Run.of(
                "{'processors':[{'type':'processor_fullregex','detail':{'SourceKey':'msg','ExtractRegex':'(.*) pw=.*','ExtractKeys':['msg']}}]}",
                "{\"level\":\"info\",\"msg\":\"login pw=hunter2\"}\n");
        assertThat(run.rows.get(0)).containsEntry(Column.MESSAGE, "login");
    }

    @Test
    void nullAndObjectsFillNoColumn() {
        Run run = Run.of("{'processors':[{'type':'processor_json'}]}", "{\"user\":null,\"host\":{\"id\":1}}\n");
        assertThat(run.rows.get(0)).doesNotContainKeys(Column.USER, Column.HOST);
    }

    @Test
    void droppingTheClientOrItsParentLeavesItInNoFormat() {
        ReadOptions options = ReadOptions.NONE.withPipelineText(
                "{\"processors\":[{\"type\":\"processor_drop\",\"detail\":{\"SourceKey\":[\"remote_addr\",\"request\"]}}]}");
        for (String format : List.of("caddy", "alb", "elb", "s3", "nginx_error")) {
            Run run =
                    Run.of(options, BuiltInFormats.CATALOG.named(format).about().sample() + "\n", Chunking.DEFAULT);
            assertThat(run.rows.get(0)).as(format).doesNotContainKey(Column.IP);
        }
    }

    @Test
    void aRepeatedGroupTakesALongValue() {
        Run run = Run.of(
                "{'processors':[{'type':'processor_fullregex','detail':{'ExtractRegex':'((?:[[:^space:]]|yz)*)','ExtractKeys':['all']}}]}",
                "x".repeat(20_000) + "\n");
        assertThat(run.rows).hasSize(1);
    }

    @Test
    void unclosedJsonSwallowsNoPiece() {
        Run run = Run.of(
                "{'processors':[{'type':'processor_split_delimiter','detail':{'Delimiter':',','ExtractKeys':['a','b']}}]}",
                "x,{y,z\n");
        assertThat(run.rejects)
                .singleElement()
                .extracting(Reject::reason)
                .asString()
                .contains("not closed");
    }
}
