package dev.logledger.parse;

import static dev.logledger.parse.Parsed.COMBINED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logledger.parse.bytes.BufferPool;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.chunks.ByteSource;
import dev.logledger.parse.chunks.Chunk;
import dev.logledger.parse.chunks.ChunkReader;
import dev.logledger.parse.chunks.Chunking;
import dev.logledger.parse.chunks.Position;
import dev.logledger.parse.files.BinaryFiles;
import dev.logledger.parse.formats.DetectedFormats;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.parser.ParseSetup;
import dev.logledger.parse.row.Reject;
import dev.logledger.parse.row.RejectKind;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FramingTest {
    private static final String CLEAN = (COMBINED + "\n").repeat(5);

    static Stream<byte[]> savedForms() throws IOException {
        return Stream.of(
                Bytes.of(CLEAN.replace("\n", "\r\n")),
                Bytes.of("\ufeff" + CLEAN),
                Bytes.of(CLEAN.strip()),
                Bytes.of(CLEAN.replace("\n", "\n \n")),
                Bytes.of("\0".repeat(3_000_000) + CLEAN),
                ("\ufeff" + CLEAN).getBytes(StandardCharsets.UTF_16LE),
                ("\ufeff" + CLEAN).getBytes(StandardCharsets.UTF_16BE),
                twoMembers("gz"),
                twoMembers("zstd"),
                twoMembers("bzip2"),
                twoMembers("xz"));
    }

    private static byte[] twoMembers(String compression) throws IOException {
        ByteArrayOutputStream both = new ByteArrayOutputStream();
        for (String part : List.of(CLEAN.substring(0, 200), CLEAN.substring(200))) {
            try (OutputStream out = new CompressorStreamFactory().createCompressorOutputStream(compression, both)) {
                out.write(Bytes.of(part));
            }
        }
        return both.toByteArray();
    }

    @ParameterizedTest
    @MethodSource("savedForms")
    void howAFileWasSavedChangesNoValue(byte[] saved) {
        Parsed parsed = Parsed.of(saved);
        Map<String, Object> clean = new HashMap<>(Parsed.of(COMBINED).row());
        clean.keySet().removeAll(List.of("line_no", "byte_offset"));
        assertThat(parsed.rejects).isEmpty();
        assertThat(parsed.rows).hasSize(5).allSatisfy(row -> assertThat(row).containsAllEntriesOf(clean));
    }

    @Test
    void theLimitOnLengthLeavesOutFraming() {
        ReadOptions limited = ReadOptions.NONE.withMaxLineBytes(COMBINED.length());
        byte[] text =
                Bytes.of("\0\0\ufeff" + COMBINED + "\r\n" + COMBINED + " \n" + "x".repeat(5000) + "\n" + COMBINED);
        Parsed parsed = Parsed.of(text, limited, new Chunking(16, 100));
        assertThat(parsed.rows).extracting(row -> row.get("line_no")).containsExactly(1L, 4L);
        assertThat(parsed.rows)
                .extracting(row -> row.get("byte_offset"))
                .containsExactly(5L, (long) text.length - COMBINED.length());
        assertThat(parsed.rejects).extracting(Reject::kind).containsExactly(RejectKind.TOO_LONG, RejectKind.TOO_LONG);
        assertThat(parsed.rejects.get(1).raw()).isEqualTo(Bytes.of("x".repeat(COMBINED.length())));
    }

    @Test
    void anEndlessLineNeverFillsMoreThanOneBuffer() throws IOException {
        long[] left = {50_000_000};
        ByteSource endless = (buffer, from, length) -> {
            int count = (int) Math.min(length, left[0]);
            Arrays.fill(buffer, from, from + count, (byte) 'x');
            left[0] -= count;
            return count == 0 ? -1 : count;
        };
        BufferPool pool = new BufferPool();
        ChunkReader reader = new ChunkReader(
                endless,
                Position.START,
                ParseSetup.boundaries(ReadOptions.NONE, () -> DetectedFormats.UNSEEN, ZoneOffset.UTC),
                1 << 20,
                Chunking.DEFAULT,
                pool);
        Position end = Position.START;
        for (Chunk chunk = reader.next(); chunk != null; chunk = reader.next()) {
            assertThat(chunk.bytes().length).isEqualTo(Chunking.DEFAULT.bytes());
            end = chunk.end();
            pool.giveBack(chunk.bytes());
        }
        assertThat(end).isEqualTo(new Position(50_000_000, 1, true, ""));
    }

    @Test
    void binaryFilesAreToldFromTextWithOddBytes() {
        byte[] noise = new byte[4096];
        new Random(1).nextBytes(noise);
        assertThat(BinaryFiles.isBinary(noise)).isTrue();
        for (String text :
                List.of("\0".repeat(100), "\033[31mred\033[0m\n", COMBINED.replace("GET", "\1\2\3".repeat(20)))) {
            assertThat(BinaryFiles.isBinary(Bytes.of(text))).isFalse();
        }
    }
}
