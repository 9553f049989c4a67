package dev.logledger.parse.parser;

import dev.logledger.parse.chunks.Chunk;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.row.RecordSink;
import java.time.Instant;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;

/** Lends parsers to workers. Making one takes as long as parsing a thousand lines, and most chunks are read as the last was. */
public final class ParserPool {
    private record Idle(ParseSetup setup, Instant modifiedAt, ChunkParser parser) {}

    private final Queue<Idle> idle = new ConcurrentLinkedQueue<>();

    /** Any thread may call it. */
    public void parse(Chunk chunk, ParseSetup setup, Instant modifiedAt, RecordSink sink) {
        Idle last = idle.poll();
        ChunkParser parser = last != null && last.setup == setup && last.modifiedAt.equals(modifiedAt)
                ? last.parser
                : new ChunkParser(setup, modifiedAt);
        parser.parse(chunk, sink);
        idle.add(new Idle(setup, modifiedAt, parser));
    }

    /** Runs a chunk's job at once if a pipeline must see the records in order, and otherwise leaves it to any thread. */
    public static <T> Supplier<T> schedule(ReadOptions options, Supplier<T> job) {
        if (!options.pipelines().needsOrder()) {
            return job;
        }
        T done = job.get();
        return () -> done;
    }
}
