package dev.logledger.parse;

import static dev.logledger.parse.Parsed.COMBINED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.bytes.Sha256;
import dev.logledger.parse.chunks.Chunking;
import dev.logledger.parse.options.ReadOptions;
import java.io.ByteArrayOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParsingPropertiesTest {
    private static final DateTimeFormatter LOCAL_TIME =
            DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss xx", Locale.ENGLISH);
    private static final int[] AWKWARD =
            "ab /\"\\[]-=&%\t\u0001é日📱'".codePoints().toArray();

    private final Random random = new Random(20_240_512);

    @Test
    void anyBytesAtAllAreAccountedForHoweverTheyAreChunked() {
        ReadOptions options = ReadOptions.NONE.withMaxLineBytes(300).withFormat("combined");
        for (int round = 0; round < 300; round++) {
            byte[] bytes = mess();
            long lines = IntStream.range(0, bytes.length)
                    .filter(at -> bytes[at] == '\n' || at == bytes.length - 1)
                    .count();
            assertThat(Parsed.of(bytes).tally.lines()).isEqualTo(lines);
            Parsed whole = Parsed.of(bytes, options, Chunking.DEFAULT);
            Parsed pieces = Parsed.of(bytes, options, new Chunking(130 + random.nextInt(500), 1 + random.nextInt(5)));
            assertThat(pieces.tally.ok() + pieces.tally.bad() + pieces.tally.skipped())
                    .isEqualTo(lines);
            assertThat(pieces.rows).isEqualTo(whole.rows);
            assertThat(pieces.rejects).usingRecursiveComparison().isEqualTo(whole.rejects);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLineWrittenFromRandomValuesParsesBackToThem(boolean nginx) {
        List<String> lines = new ArrayList<>();
        List<Map<String, Object>> expected = new ArrayList<>();
        for (int round = 0; round < 3000; round++) {
            OffsetDateTime time = Instant.ofEpochSecond(random.nextLong(4_000_000_000L))
                    .atOffset(ZoneOffset.ofTotalSeconds(900 * random.nextInt(-48, 57)));
            Map<String, Object> values = Map.of(
                    "ip",
                    address(),
                    "user",
                    "u" + text().replace("-", "") + "r",
                    "timestamp",
                    time.toInstant().toString(),
                    "method",
                    List.of("GET", "POST", "M-SEARCH").get(random.nextInt(3)),
                    "path",
                    "/" + text(),
                    "query",
                    text() + "q",
                    "status",
                    random.nextLong(100, 1000),
                    "bytes",
                    random.nextLong(1L << random.nextInt(1, 55)),
                    "referrer",
                    "r" + text(),
                    "user_agent",
                    text() + "a" + text());
            Function<String, String> logged = name -> escape(values.get(name).toString(), nginx);
            expected.add(values);
            lines.add("%s - %s [%s] \"%s %s?%s HTTP/1.1\" %s %s \"%s\" \"%s\""
                    .formatted(
                            logged.apply("ip"),
                            logged.apply("user"),
                            LOCAL_TIME.format(time),
                            logged.apply("method"),
                            logged.apply("path"),
                            logged.apply("query"),
                            logged.apply("status"),
                            logged.apply("bytes"),
                            logged.apply("referrer"),
                            logged.apply("user_agent")));
        }
        Parsed parsed = Parsed.of(lines.toArray(String[]::new));
        assertThat(parsed.rejects)
                .extracting(reject -> new String(reject.raw(), UTF_8))
                .isEmpty();
        for (int i = 0; i < lines.size(); i++) {
            assertThat(parsed.rows.get(i)).as(lines.get(i)).containsAllEntriesOf(expected.get(i));
        }
    }

    @Test
    void hashesAreThoseOfTheJdk() throws NoSuchAlgorithmException {
        for (int length = 0; length < 300; length++) {
            byte[] bytes = new byte[length];
            random.nextBytes(bytes);
            assertThat(Sha256.of(bytes))
                    .isEqualTo(HexFormat.of()
                            .formatHex(MessageDigest.getInstance("SHA-256").digest(bytes)));
        }
    }

    /** Starts as text, so that it is not refused as a whole. */
    private byte[] mess() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.writeBytes(Bytes.of(COMBINED + "\n"));
        for (int piece = random.nextInt(40); piece > 0; piece--) {
            byte[] noise = new byte[random.nextInt(random.nextInt(10) == 0 ? 900 : 20)];
            random.nextBytes(noise);
            int from = random.nextInt(COMBINED.length());
            out.writeBytes(List.of(
                            noise,
                            new byte[noise.length],
                            Bytes.of("\n"),
                            Bytes.of("\r\n"),
                            Bytes.of("\ufeff"),
                            Bytes.of(text()),
                            Bytes.of(COMBINED + "\n"),
                            Bytes.of(COMBINED.substring(from)),
                            Bytes.of(COMBINED.substring(0, from)))
                    .get(random.nextInt(9)));
        }
        return out.toByteArray();
    }

    private String text() {
        int[] codePoints = random.ints(random.nextInt(12), 0, AWKWARD.length)
                .map(i -> AWKWARD[i])
                .toArray();
        return new String(codePoints, 0, codePoints.length);
    }

    private String address() {
        return random.nextBoolean()
                ? random.ints(4, 0, 256).mapToObj(Integer::toString).collect(Collectors.joining("."))
                : random.ints(8, 0, 65_536).mapToObj(Integer::toHexString).collect(Collectors.joining(":"));
    }

    private static String escape(String value, boolean nginx) {
        StringBuilder escaped = new StringBuilder();
        for (byte each : Bytes.of(value)) {
            if (!nginx && (each == '"' || each == '\\' || each == '\t')) {
                escaped.append('\\').append(each == '\t' ? 't' : (char) each);
            } else if (each < ' ' || each == '"' || each == '\\') {
                escaped.append((nginx ? "\\x%02X" : "\\x%02x").formatted(each));
            } else {
                escaped.append((char) each);
            }
        }
        return escaped.toString();
    }
}
