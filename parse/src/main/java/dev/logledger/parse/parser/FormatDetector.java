package dev.logledger.parse.parser;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.chunks.Chunk;
import dev.logledger.parse.chunks.Lines;
import dev.logledger.parse.chunks.Position;
import dev.logledger.parse.decoding.DamagedArchiveException;
import dev.logledger.parse.files.BinaryFiles;
import dev.logledger.parse.formats.DetectedFormats;
import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.detect.Diagnosis;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.row.RecordSink;
import dev.logledger.parse.row.Reject;
import dev.logledger.parse.row.Row;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Detects a source's formats from its first lines. The result depends on those bytes alone, never on how they arrive.
 */
public final class FormatDetector {
    private static final int LINES = 100;
    private static final int BYTES = 256 << 10;
    /** This many matching lines confirm a short layout, whatever the other lines are. */
    private static final int PLENTY = 8;

    private static final int STEADY_LINES = 3;
    private static final Pattern PAST_BYTE_COUNT = Pattern.compile("\" \\d{3} \\S+ \"");

    private final ReadOptions options;
    /** The sampled bytes, without leading NULs. */
    private final ByteArrayOutputStream text = new ByteArrayOutputStream();

    private int lines;
    private boolean lineHasText;
    private @Nullable DetectedFormats detected;

    public FormatDetector(ReadOptions options) {
        this.options = options;
    }

    /** Returns a detector that has read its sample from the stream. */
    public static FormatDetector read(InputStream in, ReadOptions options) throws IOException {
        FormatDetector detector = new FormatDetector(options);
        byte[] buffer = new byte[1 << 15];
        try {
            for (int count = in.read(buffer); count >= 0; count = detector.isComplete() ? -1 : in.read(buffer)) {
                detector.add(buffer, 0, count);
            }
        } catch (DamagedArchiveException metAgainWhenTheLinesAreRead) {
            return detector;
        }
        return detector;
    }

    /** Takes the source's next bytes. */
    public void add(byte[] bytes, int from, int to) {
        int start = text.size() == 0 ? Bytes.skip(bytes, from, to, 0) : from;
        int end = start;
        for (int limit = Math.min(to, start + BYTES - text.size()); end < limit && lines < LINES; end++) {
            lines += bytes[end] == '\n' && lineHasText ? 1 : 0;
            lineHasText = bytes[end] != '\n' && (lineHasText || (bytes[end] & 0xff) > ' ');
        }
        text.write(bytes, start, end - start);
        detected = end > start ? null : detected;
    }

    /** Whether no later bytes can change the answer. */
    public boolean isComplete() {
        return lines == LINES || text.size() == BYTES;
    }

    public boolean isBinary() {
        return BinaryFiles.isBinary(text.toByteArray());
    }

    public DetectedFormats detected() {
        if (detected == null) {
            detected = options.usesFormats() ? survey() : DetectedFormats.UNSEEN;
        }
        return detected;
    }

    /** Parses the sample as an access log, with every short layout allowed, and derives the formats from the counts. */
    private DetectedFormats survey() {
        byte[] bytes = text.toByteArray();
        int length = bytes.length == BYTES ? Math.max(Bytes.lastIndexOf(bytes, 0, BYTES, '\n') + 1, 0) : bytes.length;
        long lineCount = Lines.count(bytes, length);
        List<Format> formats = options.formats().allowed();
        List<String> doubted = formats.stream()
                .filter(format -> formats.stream().anyMatch(format::isStartOf))
                .map(Format::name)
                .toList();
        DetectedFormats lenient = new DetectedFormats(
                true, Stream.concat(Stream.of(""), doubted.stream()).toList(), 0);
        SampleCounts survey = new SampleCounts();
        new ChunkParser(new ParseSetup(options.withoutPipelines(), lenient, ZoneOffset.UTC, ""), Instant.EPOCH)
                .parse(new Chunk(bytes, Position.START, new Position(length, lineCount, false, ""), true), survey);
        List<String> shown = formats.stream()
                .map(Format::name)
                .filter(name -> survey.shows(name, doubted.contains(name)))
                .toList();
        Optional<String> usual = shown.stream()
                .max(Comparator.comparing(name -> survey.widths(name).size()));
        return new DetectedFormats(
                survey.requests >= survey.others && (length > 0 || bytes.length == 0),
                Stream.concat(usual.stream(), shown.stream().filter(doubted::contains))
                        .distinct()
                        .toList(),
                usual.map(survey::steadyWidth).orElse(0));
    }

    private static final class SampleCounts implements RecordSink {
        /** For each request format, the width of each of its rows. */
        private final Map<String, List<Integer>> widths = new HashMap<>();

        private int requests;
        private int others;
        /** Counts requests, and rejected lines that reach past the byte count and so suggest a longer layout. */
        private int longEnough;

        @Override
        public void row(Row row, long end) {
            if (row.isRequest()) {
                requests++;
                longEnough++;
                widths.computeIfAbsent(row.format().inner().orElse(row.format()).label(), name -> new ArrayList<>())
                        .add(row.width());
            } else {
                others++;
            }
        }

        @Override
        public void reject(Reject reject, long end) {
            boolean request = Diagnosis.looksLikeRequest(reject.raw(), reject.kind());
            requests += request ? 1 : 0;
            others += request ? 0 : 1;
            longEnough += PAST_BYTE_COUNT
                            .matcher(new String(reject.raw(), ISO_8859_1))
                            .find()
                    ? 1
                    : 0;
        }

        @Override
        public void skip(long end) {}

        List<Integer> widths(String format) {
            return widths.getOrDefault(format, List.of());
        }

        boolean shows(String format, boolean doubted) {
            int count = widths(format).size();
            return count > 0
                    && (!doubted || count >= PLENTY || count == longEnough || (count > 1 && count * 4 >= longEnough));
        }

        int steadyWidth(String format) {
            List<Integer> all = widths(format);
            return all.size() >= STEADY_LINES
                            && Set.copyOf(all.subList(0, STEADY_LINES)).size() == 1
                    ? all.get(0)
                    : 0;
        }
    }
}
