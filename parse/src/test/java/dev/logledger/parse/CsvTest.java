package dev.logledger.parse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.chunks.Chunking;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.row.Reject;
import dev.logledger.parse.row.RejectKind;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CsvTest {
    private static final String HEADER = "time,ip,method,path,status,bytes";
    private static final String REQUEST = "2024-05-12T14:00:00Z,192.0.2.1,GET,/a,200,404";

    @Test
    void aLaterHeaderNamesTheLinesAfterIt() {
        String swapped = REQUEST.replace("200,404", "404,200");
        byte[] text = Bytes.of(String.join(
                "\n", HEADER, REQUEST, "time,ip,method,path,bytes,status", swapped, swapped, HEADER, REQUEST));

        for (Chunking chunking : List.of(Chunking.DEFAULT, new Chunking(4096, 1))) {
            assertThat(Parsed.of(text, ReadOptions.NONE, chunking).rows)
                    .extracting(row -> row.get("status"))
                    .containsExactly(200L, 200L, 200L, 200L);
        }
    }

    @Test
    void aRequestWithoutAStatusIsARejectAndAnEmptyLineIsSkipped() {
        Parsed parsed =
                Parsed.of(HEADER, REQUEST, REQUEST.replace(",200", ","), REQUEST.replace(",200", ",OK"), ",,,,,");

        assertThat(parsed.rows).hasSize(1);
        assertThat(parsed.rejects).extracting(Reject::kind).containsExactly(RejectKind.INVALID, RejectKind.INVALID);
    }

    @Test
    void noLineOfAValueThatSpansLinesIsARow() {
        Parsed parsed = Parsed.of(
                "time,level,message",
                "2024-05-12 14:00:00,ERROR,\"boom",
                "  at a, b, c",
                "1, d, e\"",
                "2024-05-12 14:00:01,INFO,ok");

        assertThat(parsed.rows).extracting(row -> row.get("message")).containsExactly("ok");
        assertThat(parsed.rejects).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            "a ""b"", c"  ¦ a "b", c
            "a" and "b"   ¦ "a" and "b"
            5" disk       ¦ 5" disk
            """)
    void quotesAroundATabSeparatedValueComeOff(String cell, String message) {
        assertThat(Parsed.of("time\tlevel\tmessage", "2024-05-12 14:00:00\tINFO\t" + cell)
                        .row())
                .containsEntry("message", message);
    }
}
