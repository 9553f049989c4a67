package dev.logledger.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.logledger.parse.ChunkParser;
import dev.logledger.parse.Opening;
import dev.logledger.parse.ReadOptions;
import dev.logledger.parse.Reading;
import dev.logledger.parse.input.BufferPool;
import dev.logledger.parse.input.Chunk;
import dev.logledger.parse.input.ChunkReader;
import dev.logledger.parse.input.Chunking;
import dev.logledger.parse.input.Position;
import dev.logledger.parse.text.LogledgerException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.platform.commons.support.ReflectionSupport;

/** Parses a log as a load does, but on the fuzzer's own thread. */
final class Parsing {
    static final ReadOptions BASE = ReadOptions.NONE.withZone(ZoneId.of("Europe/Berlin"));
    private static final Instant MODIFIED = Instant.parse("2024-06-01T00:00:00Z");
    private static final Chunking WHOLE = new Chunking(2 * Case.LONGEST, Case.LONGEST);
    private static final Chunking SMALLEST = new Chunking(64, 1);

    private Parsing() {}

    /** A config is either refused with a message, or reads any log by the rules. */
    static void checkConfig(UnaryOperator<ReadOptions> configure, byte[] log) throws Exception {
        forgetCompiledConfigs();
        ReadOptions options;
        try {
            options = configure.apply(BASE);
        } catch (LogledgerException refusal) {
            assertFalse(refusal.getMessage().isBlank());
            return;
        }
        // Later runs know only what was stored.
        check(ReadOptions.fromJson(options.toJson()), log);
    }

    static void check(ReadOptions options, byte[] log) throws IOException {
        Opening opening = new Opening(options);
        opening.add(log, 0, log.length);
        Reading reading = new Reading(options, opening.profile(), "/var/log/shop/app.log");
        List<Object> whole = records(reading, log, WHOLE);
        // The reader cuts a longer run of lines that may be one record, and where depends on its buffer.
        if (!options.varies() && log.length <= 2 * options.maxLineBytes()) {
            assertEquals(whole, records(reading, log, SMALLEST), "the size of chunks matters");
        }
    }

    private static List<Object> records(Reading reading, byte[] log, Chunking chunking) throws IOException {
        ChunkReader chunks = new ChunkReader(
                new ByteArrayInputStream(log)::read,
                Position.START,
                Reading.boundaries(reading.options(), reading::profile),
                reading.options().maxLineBytes(),
                chunking,
                new BufferPool());
        Account account = new Account(log);
        for (Chunk chunk = chunks.next(); chunk != null; chunk = chunks.next()) {
            new ChunkParser(reading, MODIFIED).parse(chunk, account);
        }
        return account.close();
    }

    /** A real run meets a few configs and keeps them all. Millions would fill the heap. */
    private static void forgetCompiledConfigs() throws Exception {
        for (String cache : List.of("COMPILED", "PIPELINES")) {
            ((Map<?, ?>) ReflectionSupport.tryToReadFieldValue(ReadOptions.class.getDeclaredField(cache), null)
                            .get())
                    .clear();
        }
    }
}
