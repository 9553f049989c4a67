package dev.logledger.parse;

import dev.logledger.parse.input.Chunk;
import dev.logledger.parse.record.RecordSink;
import java.time.Instant;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Lends parsers to workers. Making one takes as long as parsing a thousand lines, and most chunks are read as the last was. */
public final class ParserPool {
    private record Idle(Reading reading, Instant modifiedAt, ChunkParser parser) {}

    private final Queue<Idle> idle = new ConcurrentLinkedQueue<>();

    /** Any thread may call it. */
    public void parse(Chunk chunk, Reading reading, Instant modifiedAt, RecordSink sink) {
        Idle last = idle.poll();
        ChunkParser parser = last != null && last.reading == reading && last.modifiedAt.equals(modifiedAt)
                ? last.parser
                : new ChunkParser(reading, modifiedAt);
        parser.parse(chunk, sink);
        idle.add(new Idle(reading, modifiedAt, parser));
    }
}
