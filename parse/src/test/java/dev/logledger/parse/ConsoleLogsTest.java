package dev.logledger.parse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.chunks.Chunking;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.row.Reject;
import dev.logledger.parse.row.RejectKind;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs in which a server's requests and its other output are mixed. */
class ConsoleLogsTest {
    private static Parsed amongRequests(String lines) {
        List<String> requests = Collections.nCopies(10, Parsed.COMBINED);
        byte[] text = Bytes.of(String.join("\n", requests) + "\n" + lines + "\n" + Parsed.COMBINED + "\n");
        Parsed parsed = Parsed.of(text);
        assertThat(Parsed.of(text, ReadOptions.NONE, new Chunking(4096, 1)).rows)
                .isEqualTo(parsed.rows);
        return parsed;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[2024-05-12 14:22:17 +0000] [7] [ERROR] Error handling request /x\nTraceback (most recent call last):\n  File \"a.py\", line 3, in f\n    x = 1/0\nZeroDivisionError: division by zero",
                "TypeError: x is undefined\n    at /app/i.js:3:1",
                "2024-05-12T14:22:01.5Z stdout F TypeError: x is undefined\n2024-05-12T14:22:01.5Z stdout F     at /app/i.js:3:1",
                "/docker-entrypoint.sh: Configuration complete; ready for start up",
                "10-listen-on-ipv6-by-default.sh: info: Getting the checksum",
                "> app@1.0.0 start",
                "> node index.js",
                "Server listening on port 3000",
                "Attaching to a, b",
                "node-1 exited with code 1"
            })
    void outputOfAKnownShapeIsOneEntry(String lines) {
        Parsed parsed = amongRequests(lines);

        assertThat(parsed.rejects).isEmpty();
        assertThat(parsed.rows).hasSize(12);
        assertThat(parsed.rows.get(10))
                .containsEntry("line_count", lines.lines().count());
    }

    @Test
    void otherTextAfterAnEntryStaysAReject() {
        assertThat(amongRequests("[2024-05-12 14:22:17 +0000] [7] [ERROR] Failed\njunk\n192.0.2.1 - - [12/Ma").rejects)
                .extracting(Reject::kind)
                .containsExactly(RejectKind.UNKNOWN, RejectKind.TRUNCATED);
    }

    @Test
    void aFewWordsAreNoCutRequest() {
        Parsed parsed = Parsed.of(
                "GET /a 200 1.0 ms - 0",
                "Connected to MongoDB",
                "user logged in",
                "Server started",
                "Connected to DB",
                "WARNING slow",
                "GET /a 200 1.");

        assertThat(parsed.rejects).extracting(Reject::lineNo).containsExactly(7L);
    }
}
