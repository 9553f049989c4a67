package dev.logledger.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.chunks.Chunking;
import dev.logledger.parse.formats.detect.BuiltInFormats;
import dev.logledger.parse.options.OptionsJson;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.row.Reject;
import dev.logledger.parse.row.RejectKind;
import dev.logledger.parse.row.Remark;
import dev.logledger.parse.text.LogledgerException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PatternsTest {
    private static final ReadOptions UTC = ReadOptions.NONE.withZone(ZoneOffset.UTC);

    @TempDir
    Path folder;

    private ReadOptions withFile(String yaml) throws IOException {
        return UTC.withFormatFile(Files.writeString(folder.resolve("shop.yaml"), yaml));
    }

    @Test
    void namesFillColumnsAndTheRestFields() {
        ReadOptions options = UTC.withPattern(
                "%{date:%d.%m.%y} %{time:%H%M%S} [%{thread}] %{lvl}%[ #%{pid:number}%] %{_} | %{part} | %{msg}");
        Parsed parsed = Parsed.of(
                options,
                "12.05.24 142201 [pool [1]]  WARN x | the cart | not | saved",
                "\tat a.B.c(B.java:1)",
                "12.05.24 142202 [a] AUDIT #7 x | b | c",
                "Mon 10:00:00 other");

        assertThat(parsed.rows.get(0))
                .containsAllEntriesOf(Map.of(
                        "timestamp",
                        "2024-05-12T14:22:01Z",
                        "severity",
                        "warn",
                        "is_request",
                        0L,
                        "message",
                        "not | saved\n\tat a.B.c(B.java:1)",
                        "fields",
                        "{\"thread\":\"pool [1]\",\"part\":\"the cart\"}"));
        assertThat(Parsed.fields(parsed.rows.get(1))).containsEntry("pid", "7");
        assertThat(parsed.tally.count(Remark.UNMATCHED)).isOne();
    }

    @Test
    void aPatternOfRequestsRejectsOtherLines() {
        Parsed parsed = Parsed.of(
                UTC.withPattern("%{ip};%{method};%{url};%{status};%{duration}"),
                "::1;GET;/a?b;200;1.5s",
                "::1;GET;/a;",
                "hello");

        assertThat(parsed.rows)
                .singleElement()
                .satisfies(row -> assertThat(row)
                        .containsAllEntriesOf(
                                Map.of("is_request", 1L, "ip", "::1", "query", "b", "duration_ms", 1500.0)));
        assertThat(parsed.rejects).extracting(Reject::kind).containsExactly(RejectKind.TRUNCATED, RejectKind.UNKNOWN);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '`', textBlock = """
            %{time %{message}          ¦ column 1 ¦ never closed
            %{a} %{time:%Y-%i}         ¦ column 16 ¦ %i is not supported
            %{a:wrod}                  ¦ column 5 ¦ no type 'wrod'
            %{WORD:verb}               ¦ column 8 ¦ is written %{verb}
            %{a}%{b}                   ¦ column 5 ¦ nothing tells
            %{a} %[x                   ¦ column 6 ¦ never closed
            %{time:%F %T} %{zone}      ¦ column 15 ¦ %Z
            plain                      ¦ column 1 ¦ names no value
            """)
    void aMistakeIsRefusedWithItsPlace(String pattern, String place, String problem) {
        assertThatThrownBy(() -> UTC.withPattern(pattern))
                .isInstanceOf(LogledgerException.class)
                .hasMessageContainingAll(place + " ", problem);
    }

    @Test
    void aHostileLineEndsTheMatchEarly() {
        ReadOptions options = UTC.withPattern("%{a:text} %{b:text} %{c:text} %{d:text} %{e:text} %{f:text}!");

        assertThat(Parsed.of(options, "a ".repeat(200_000)).row()).containsEntry("format", "text");
    }

    @Test
    void aFileIsStoredWithTheOptions() throws IOException {
        ReadOptions options = withFile(
                "\ufeffname: shop\r\njson: {time: at.when, level: rank, message: [text, say]}\r\nlevels: {'9': error}\r\ntypes: {time: '%d%m%Y %T'}\r\n");
        ReadOptions stored = OptionsJson.read(OptionsJson.write(options), BuiltInFormats.CATALOG);

        assertThat(Parsed.of(stored, "{\"at\":{\"when\":\"12052024 14:22:01\"},\"rank\":9,\"say\":\"hi\"}")
                        .row())
                .containsAllEntriesOf(Map.of(
                        "format", "shop", "timestamp", "2024-05-12T14:22:01Z", "severity", "error", "message", "hi"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '`', textBlock = """
            name: a;patern: x                                        ¦ line 2 ¦ Did you mean 'pattern'
            name: a;pattern: %{message}                              ¦ line 2 ¦ single quotes
            name: a                                                  ¦ line 1 ¦ exactly one of
            name: a;pattern: '%{a:b}'                                ¦ line 2 ¦ column 5
            zone: Mars;pattern: '%{a}'                               ¦ line 1 ¦ no time zone
            pattern: 'a %{b}';samples:;  - c d                       ¦ line 3 ¦ expected 'a' at column 1
            pattern: '%{level} %{message}';samples:;  - {line: INFO a, row: {message: b}} ¦ line 3 ¦ message is 'a', not 'b'
            """)
    void aMistakeInAFileIsRefusedWithItsLine(String yaml, String place, String problem) {
        assertThatThrownBy(() -> withFile(yaml.replace(';', '\n')))
                .isInstanceOf(LogledgerException.class)
                .hasMessageContainingAll("shop.yaml, " + place, problem);
    }

    @Test
    void interleavedPiecesOfContainerLinesGroupTheSameInAnyChunks() {
        List<String> texts = List.of(
                "ERROR a", "java.lang.Some", "Exception: b", " ", " at c", "", "{\"d\":", "1}", "INFO: e", "panic: f");
        Random random = new Random(15);
        for (int i = 0; i < 200; i++) {
            byte[] log = Bytes.of(random.ints(12, 0, texts.size())
                    .mapToObj(text -> "2024-05-12T14:22:01Z " + (random.nextInt(4) == 0 ? "stderr" : "stdout")
                            + (random.nextInt(3) == 0 ? " P " : " F ") + texts.get(text) + "\n")
                    .collect(Collectors.joining()));
            assertThat(Parsed.of(log, UTC, new Chunking(4096, 1)).rows)
                    .as(new String(log, UTF_8))
                    .isEqualTo(Parsed.of(log, UTC, Chunking.DEFAULT).rows);
        }
    }
}
