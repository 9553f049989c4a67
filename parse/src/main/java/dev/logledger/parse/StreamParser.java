package dev.logledger.parse;

import dev.logledger.parse.input.BufferPool;
import dev.logledger.parse.input.ByteSource;
import dev.logledger.parse.input.Chunk;
import dev.logledger.parse.input.ChunkReader;
import dev.logledger.parse.input.Chunking;
import dev.logledger.parse.input.Decoding;
import dev.logledger.parse.input.OrderedWorkers;
import dev.logledger.parse.input.PausingSource;
import dev.logledger.parse.input.Position;
import dev.logledger.parse.record.RecordSink;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses whole streams on all cores, with no database. */
public final class StreamParser implements AutoCloseable {
    private final ReadOptions options;
    private final Chunking chunking;
    private final OrderedWorkers workers = new OrderedWorkers();
    private final BufferPool pool = new BufferPool();
    private final ParserPool parsers = new ParserPool();

    public StreamParser(ReadOptions options, Chunking chunking) {
        this.options = options;
        this.chunking = chunking;
    }

    /**
     * Fills one sink for each chunk, on the workers, and delivers the sinks in order on the calling thread.
     *
     * @param path the file's absolute path, which may name a container; anything for a pipe
     * @param modifiedAt gives the file's last change, and so the year of times that have none
     * @return false, with nothing delivered, if the stream is not text
     */
    public <S extends RecordSink> boolean parse(
            PausingSource.Opener raw,
            String path,
            Supplier<Instant> modifiedAt,
            Function<Chunk, S> newSink,
            OrderedWorkers.Results<S> filled)
            throws IOException {
        try (PausingSource source = new PausingSource(() -> Decoding.text(raw.open(), options.encoding()))) {
            Jobs<S> jobs = new Jobs<>(source, path, modifiedAt, newSink);
            workers.run(jobs, filled);
            return !jobs.binary;
        }
    }

    @Override
    public void close() {
        workers.close();
    }

    private final class Jobs<S extends RecordSink> implements OrderedWorkers.Jobs<S> {
        private final Opening opening = new Opening(options);
        private final ChunkReader chunks;
        private final String path;
        private final Supplier<Instant> modifiedAt;
        private final Function<Chunk, S> newSink;
        private @Nullable Reading last;
        private boolean sawLines;
        private volatile boolean binary;

        Jobs(ByteSource source, String path, Supplier<Instant> modifiedAt, Function<Chunk, S> newSink) {
            ByteSource watched = (buffer, from, length) -> {
                int count = source.read(buffer, from, length);
                opening.add(buffer, from, from + Math.max(count, 0));
                return count;
            };
            this.chunks = new ChunkReader(
                    watched,
                    Position.START,
                    Reading.boundaries(options, opening::profile),
                    options.maxLineBytes(),
                    chunking,
                    pool);
            this.path = path;
            this.modifiedAt = modifiedAt;
            this.newSink = newSink;
        }

        @Override
        public @Nullable Supplier<S> next() throws IOException {
            Chunk chunk = chunks.next();
            binary = chunk != null && !sawLines && opening.isBinary();
            if (chunk == null || binary) {
                return null;
            }
            sawLines |= chunk.lines() > 0;
            Reading reading = last != null && last.profile() == opening.profile()
                    ? last
                    : new Reading(options, opening.profile(), path);
            last = reading;
            Instant modified = modifiedAt.get().truncatedTo(ChronoUnit.SECONDS);
            return options.schedule(() -> {
                S sink = newSink.apply(chunk);
                parsers.parse(chunk, reading, modified, sink);
                pool.giveBack(chunk.bytes());
                return sink;
            });
        }
    }
}
