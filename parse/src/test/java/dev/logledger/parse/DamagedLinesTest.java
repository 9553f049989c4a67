package dev.logledger.parse;

import static dev.logledger.parse.Parsed.COMBINED;
import static dev.logledger.parse.Parsed.TIME;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.row.Reject;
import dev.logledger.parse.row.RejectKind;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class DamagedLinesTest {
    private static final int OPENING = 100;

    static Stream<String> wholeLines() {
        return Stream.of(
                COMBINED,
                COMBINED.replace("192.0.2.1 - -", "2001:db8::1 - john doe"),
                COMBINED.replace("(X11)", "\\\"quoted\\\" \\x22too\\x22"),
                "example.com:443 " + COMBINED);
    }

    private static Parsed after(String whole, Stream<String> damaged) {
        return Parsed.of(Stream.concat(Collections.nCopies(OPENING, whole).stream(), damaged)
                .toArray(String[]::new));
    }

    @ParameterizedTest
    @MethodSource("wholeLines")
    void aLineCutAtAnyByteIsTruncated(String whole) {
        Parsed parsed = after(whole, IntStream.range(1, whole.length()).mapToObj(cut -> whole.substring(0, cut)));
        assertThat(parsed.rows).hasSize(OPENING);
        assertThat(parsed.rejects.subList(whole.indexOf(" - "), parsed.rejects.size()))
                .allSatisfy(reject -> assertThat(reject.kind())
                        .as(new String(reject.raw(), UTF_8))
                        .isEqualTo(RejectKind.TRUNCATED));
    }

    @ParameterizedTest
    @MethodSource("wholeLines")
    void aCutLineWithTheNextGluedOnIsNoRow(String whole) {
        Parsed parsed = after(
                whole,
                IntStream.rangeClosed(whole.indexOf(" - ") + 1, whole.length())
                        .mapToObj(cut -> whole.substring(0, cut) + whole));
        assertThat(parsed.rows.subList(OPENING, parsed.rows.size())).isEmpty();
        assertThat(parsed.rejects.subList(whole.indexOf('[') - whole.indexOf(" - "), parsed.rejects.size()))
                .allSatisfy(reject -> assertThat(reject.kind())
                        .as(new String(reject.raw(), UTF_8))
                        .isEqualTo(RejectKind.TRUNCATED));
    }

    @Test
    void aCutInTheForwardedFieldNeverSpoilsTheUserAgent() {
        String whole = COMBINED + " \"203.0.113.7\"";
        Parsed parsed = after(
                whole, IntStream.range(COMBINED.length() + 2, whole.length()).mapToObj(cut -> whole.substring(0, cut)));
        assertThat(parsed.rows).hasSize(OPENING);
    }

    @Test
    void aLineThatStopsAfterTheBytesIsARowOnlyAmongOthersLikeIt() {
        String common = COMBINED.substring(0, COMBINED.indexOf(" \"https"));
        assertThat(Parsed.of(common).rows).hasSize(1);
        assertThat(Parsed.of(common, COMBINED, common, COMBINED).rows).hasSize(4);
        assertThat(Parsed.of(COMBINED, common, COMBINED).rejects)
                .extracting(Reject::kind)
                .containsExactly(RejectKind.TRUNCATED);
        assertThat(after(COMBINED, Collections.nCopies(500, common).stream()).rejects)
                .hasSize(500);
        assertThat(Parsed.of(ReadOptions.NONE.withFormat("common"), common).rows)
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            12/May     | 31/Feb        | 16 | a real date and time
            12/May     | 12/Foo        | 16 | a real date and time
            :14:       | :24:          | 16 | a real date and time
            +0000      | +2500         | 16 | a real date and time
            " 200      | " 99          | 66 | a status from 100 to 999
            " 200      | " 2000        | 66 | a status from 100 to 999
            5123       | -5            | 70 | a byte count
            5123       | 99999999999999999999 | 70 | a byte count
            192.0.2.1  | 192.0.2.256   | 1  | an address or host name
            192.0.2.1  | 0.2.1         | 1  | an address or host name
            192.0.2.1  | 1::2::3       | 1  | an address or host name
            192.0.2.1  | <script>      | 1  | an address or host name
            """)
    void impossibleValuesAreInvalid(String good, String bad, int column, String expected) {
        assertThat(Parsed.of(COMBINED, COMBINED.replace(good, bad)).rejects)
                .singleElement()
                .satisfies(reject -> {
                    assertThat(reject.kind()).isEqualTo(RejectKind.INVALID);
                    assertThat(reject.column()).isEqualTo(column);
                    assertThat(reject.reason()).isEqualTo("expected " + expected + " at column " + column);
                });
    }

    static Stream<Arguments> kinds() {
        return Stream.of(
                Arguments.of("2024-05-12T10:00:00Z|192.0.2.1|GET / HTTP/1.1|200|12", RejectKind.FORMAT_DRIFT),
                Arguments.of("192.0.2.1 " + TIME + " \"GET / HTTP/1.1\" 200 12", RejectKind.FORMAT_DRIFT),
                Arguments.of("example.com - " + COMBINED, RejectKind.FORMAT_DRIFT),
                Arguments.of("example.com web1 " + COMBINED, RejectKind.FORMAT_DRIFT),
                Arguments.of(COMBINED.replace("- - ", "- - - "), RejectKind.FORMAT_DRIFT),
                Arguments.of(COMBINED.replace("\" 200", "\" TLSv1.3 200"), RejectKind.FORMAT_DRIFT),
                Arguments.of("{\"at\":1,\"st", RejectKind.TRUNCATED),
                Arguments.of(COMBINED.substring(25), RejectKind.TRUNCATED),
                Arguments.of(COMBINED.substring(55), RejectKind.TRUNCATED),
                Arguments.of("Access log of the shop", RejectKind.UNKNOWN),
                Arguments.of("=1+1,\"x\"", RejectKind.UNKNOWN));
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void otherLinesGetTheirKind(String line, RejectKind kind) {
        assertThat(after(COMBINED, Stream.of(line)).rejects)
                .as(line)
                .extracting(Reject::kind)
                .containsExactly(kind);
    }

    @Test
    void filesThatCannotBeSplitIntoLinesNameTheCause() {
        assertThat(Parsed.of(COMBINED + "\r" + COMBINED + "\r").rejects.get(0).reason())
                .contains("CR alone");
        assertThat(Parsed.of((COMBINED + "\n").getBytes(StandardCharsets.UTF_16LE))
                        .rejects
                        .get(0)
                        .reason())
                .contains("--encoding UTF-16LE");
    }

    @Test
    void aLineFullOfSeparatorsIsOneReject() {
        Parsed parsed = after(
                COMBINED, Stream.of("1.1.1.1 - " + " [".repeat(300_000), COMBINED + "\" \"".repeat(300_000) + "x"));
        assertThat(parsed.rejects).hasSize(2);
    }
}
