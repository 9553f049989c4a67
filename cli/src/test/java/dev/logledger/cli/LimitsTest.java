package dev.logledger.cli;

import static dev.logledger.cli.Outcome.requests;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logledger.parse.bytes.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitsTest {
    @TempDir
    Path folder;

    /** Requests, after or before 300 MiB of one character. */
    private Path archive(String compression, String filler, boolean fillerFirst) throws IOException {
        byte[] mebibyte = packed(compression, filler.repeat(1 << 20));
        ByteArrayOutputStream members = new ByteArrayOutputStream();
        members.write(packed(compression, fillerFirst ? "" : requests(200)));
        for (int i = 0; i < 300; i++) {
            members.write(mebibyte);
        }
        members.write(packed(compression, requests(3)));
        return Files.write(folder.resolve("packed"), members.toByteArray());
    }

    private static byte[] packed(String compression, String text) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new CompressorStreamFactory().createCompressorOutputStream(compression, packed)) {
            out.write(Bytes.of(text));
        }
        return packed.toByteArray();
    }

    private Outcome load(Path file) {
        return Outcome.of("", "load", file, "--db", folder.resolve("logs.db"));
    }

    private Outcome parseWith(String option, String name, String config) throws IOException {
        return Outcome.of(requests(1), "parse", "-", option, Files.writeString(folder.resolve(name), config));
    }

    private static void assertRefused(Outcome outcome, String... words) {
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err()).contains(words);
    }

    @ParameterizedTest
    @CsvSource({"gz, zcat", "zstd, zstdcat"})
    void nothingIsStoredOfAnArchiveThatInflatesTooFar(String compression, String unpacker) throws IOException {
        Path file = archive(compression, "a", false);
        assertRefused(load(file), file.toString(), "250 times", "`" + unpacker + " FILE | logledger load -`");
        assertThat(Outcome.of("", "query", "--csv", "SELECT count(*) n FROM sources", "--db", folder.resolve("logs.db"))
                        .out())
                .isEqualToIgnoringWhitespace("n 0");
        assertRefused(Outcome.of("", "parse", file), "250 times");
    }

    @Test
    void theNulsThatCopytruncateLeavesMayInflateAsTheyLike() throws IOException {
        Outcome outcome = load(archive("zstd", "\0", true));
        assertThat(outcome.status()).isZero();
        assertThat(outcome.out()).contains("lines=3 ok=3");
    }

    /** The archives hold "a\n", packed from a pipe with {@code zstd --long=30} and {@code xz --lzma2=dict=192MiB}. */
    @ParameterizedTest
    @CsvSource({
        "28b52ffd04a0110000610a55c8cc1e, zstdcat --long=31",
        "fd377a585a000004e6d6b446020021011f000000fe60edde010001610a00000013473fb8939d45d400011a02dc2ea57e1fb6f37d010000000004595a, xzcat"
    })
    void anArchiveThatNeedsMuchMemoryIsNotCalledCorrupt(String hex, String unpacker) throws IOException {
        Path file = Files.write(folder.resolve("packed"), HexFormat.of().parseHex(hex));
        assertRefused(load(file), "128 MiB of memory", unpacker + " FILE");
    }

    @Test
    void includesNestAHundredDeep() throws IOException {
        for (int depth = 1; depth <= 100; depth++) {
            Files.writeString(folder.resolve(depth + ".conf"), "include " + (depth + 1) + ".conf;");
        }
        Files.writeString(folder.resolve("101.conf"), "access_log a.log;");
        assertThat(parseWith("--server-config", "main.conf", "include 2.conf;").status())
                .isZero();
        assertRefused(parseWith("--server-config", "main.conf", "include 1.conf;"), "101.conf", "limit of 100");
    }

    @Test
    void onlyDifferentFormatsCountTowardsTheLimit() throws IOException {
        assertThat(parseWith("--server-config", "a.conf", "access_log a.log;\n".repeat(1001))
                        .status())
                .isZero();
        String different = IntStream.range(0, 1001)
                .mapToObj(n -> "log_format f" + n + " '$status';\n")
                .collect(Collectors.joining());
        assertRefused(parseWith("--server-config", "a.conf", different), "a.conf:1001", "--log-format");
    }

    @Test
    void aPipelineIsSmallAndShallow() throws IOException {
        String config = "pipeline: {processors: [{mapping: root.a = 1}]}";
        String largest = config + "\n".repeat((1 << 20) - config.length());
        assertThat(parseWith("--pipeline", "a.yaml", largest).status()).isZero();
        assertRefused(parseWith("--pipeline", "a.yaml", largest + "\n"), "a.yaml", "limit of 1 MiB");
        assertRefused(
                parseWith("--pipeline", "a.json", "{\"processors\":" + "[".repeat(600)), "a.json", "limit of 500");
    }
}
