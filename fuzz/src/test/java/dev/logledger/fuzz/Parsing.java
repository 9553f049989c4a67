package dev.logledger.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.logledger.parse.bytes.BufferPool;
import dev.logledger.parse.chunks.Chunk;
import dev.logledger.parse.chunks.ChunkReader;
import dev.logledger.parse.chunks.Chunking;
import dev.logledger.parse.chunks.Position;
import dev.logledger.parse.formats.detect.BuiltInFormats;
import dev.logledger.parse.options.OptionsJson;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.parser.ChunkParser;
import dev.logledger.parse.parser.FormatDetector;
import dev.logledger.parse.parser.ParseSetup;
import dev.logledger.parse.parser.SourceHints;
import dev.logledger.parse.text.LogledgerException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.function.UnaryOperator;

/** Parses a log as a load does, but on the fuzzer's own thread. */
final class Parsing {
    static final ReadOptions BASE = ReadOptions.NONE.withZone(ZoneId.of("Europe/Berlin"));
    private static final Instant MODIFIED = Instant.parse("2024-06-01T00:00:00Z");
    private static final Chunking WHOLE = new Chunking(2 * Case.LONGEST, Case.LONGEST);
    private static final Chunking SMALLEST = new Chunking(64, 1);

    private Parsing() {}

    /** A config is either refused with a message, or reads any log by the rules. */
    static void checkConfig(UnaryOperator<ReadOptions> configure, byte[] log) throws Exception {

        ReadOptions options;
        try {
            options = configure.apply(BASE);
        } catch (LogledgerException refusal) {
            assertFalse(refusal.getMessage().isBlank());
            return;
        }
        // Later runs know only what was stored.
        check(OptionsJson.read(OptionsJson.write(options), BuiltInFormats.CATALOG), log);
    }

    static void check(ReadOptions options, byte[] log) throws IOException {
        FormatDetector opening = new FormatDetector(options, new SourceHints("", MODIFIED, null));
        opening.add(log, 0, log.length);
        ParseSetup setup = new ParseSetup(options, opening.detected(), "/var/log/shop/app.log");
        List<Object> whole = records(setup, log, WHOLE);
        // The reader cuts a longer run of lines that may be one record, and where depends on its buffer.
        if (!options.pipelines().varies() && log.length <= 2 * options.maxLineBytes()) {
            assertEquals(whole, records(setup, log, SMALLEST), "the size of chunks matters");
        }
    }

    private static List<Object> records(ParseSetup setup, byte[] log, Chunking chunking) throws IOException {
        ChunkReader chunks = new ChunkReader(
                new ByteArrayInputStream(log)::read,
                Position.START,
                setup.boundaries(),
                setup.options().maxLineBytes(),
                chunking,
                new BufferPool());
        Account account = new Account(log);
        for (Chunk chunk = chunks.next(); chunk != null; chunk = chunks.next()) {
            new ChunkParser(setup, MODIFIED).parse(chunk, account);
        }
        return account.close();
    }
}
