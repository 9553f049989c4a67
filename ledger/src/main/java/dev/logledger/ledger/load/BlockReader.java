package dev.logledger.ledger.load;

import dev.logledger.ledger.identity.Overlap;
import dev.logledger.ledger.source.Content;
import dev.logledger.ledger.store.RowIds;
import dev.logledger.ledger.write.BlockPlan;
import dev.logledger.ledger.write.ParsedBlock;
import dev.logledger.parse.ReadOptions;
import dev.logledger.parse.Reading;
import dev.logledger.parse.input.ByteSource;
import dev.logledger.parse.input.Chunk;
import dev.logledger.parse.input.ChunkReader;
import dev.logledger.parse.input.OrderedWorkers;
import dev.logledger.parse.input.Position;
import java.io.IOException;
import java.io.PushbackInputStream;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Cuts a text into chunks, from some position on, and has the workers parse them. */
final class BlockReader {
    private final Run run;
    private final Content content;
    private final BlockPlan plan;
    private final Function<Chunk, RowIds> rowIds;
    private final Deque<Overlap> overlaps;
    private final PushbackInputStream in;

    /** The offset that {@code in} has reached. */
    private long readOffset;

    private Position position;
    private @Nullable Stretch stretch;
    private volatile boolean reachedEnd;

    /** Lines that are all the source's own, or all one overlap. No chunk reaches past its end. */
    private record Stretch(ChunkReader chunks, @Nullable Overlap overlap, long endOffset) {}

    /**
     * @param overlaps in order
     * @param rowIds gives a chunk's lines their ids
     */
    BlockReader(
            Run run,
            Content content,
            Position start,
            List<Overlap> overlaps,
            BlockPlan plan,
            Function<Chunk, RowIds> rowIds)
            throws IOException {
        this.run = run;
        this.content = content;
        this.plan = plan;
        this.rowIds = rowIds;
        this.overlaps = new ArrayDeque<>(overlaps);
        position = start;
        readOffset = start.offset();
        in = new PushbackInputStream(content.openAt(start.offset()));
    }

    /**
     * Delivers the blocks in order, on this thread. Returns whether it read to the end, and was not stopped.
     *
     * @param mayGrow whether the text's last record is provisional
     */
    boolean read(boolean mayGrow, OrderedWorkers.Results<ParsedBlock> blocks) throws IOException {
        try (in) {
            run.workers.run(() -> nextJob(mayGrow), block -> {
                blocks.accept(block);
                run.chunkBuffers.giveBack(block.chunk().bytes());
            });
        }
        return reachedEnd;
    }

    private @Nullable Supplier<ParsedBlock> nextJob(boolean mayGrow) throws IOException {
        while (!run.listener.stopRequested()) {
            Stretch current = stretch != null ? stretch : nextStretch();
            Chunk chunk = current.chunks.next();
            stretch = chunk == null ? null : current;
            if (chunk != null) {
                boolean settled = chunk.provisional() && (!mayGrow || hasMoreAfter(current));
                return job(
                        settled ? new Chunk(chunk.bytes(), chunk.start(), chunk.end(), false) : chunk, current.overlap);
            }
            if (!hasMoreAfter(current)) {
                reachedEnd = true;
                break;
            }
        }
        return null;
    }

    private Supplier<ParsedBlock> job(Chunk chunk, @Nullable Overlap overlap) {
        position = chunk.end();
        ParsedBlock.Job job = new ParsedBlock.Job(
                chunk,
                overlap == null ? rowIds.apply(chunk) : RowIds.NONE,
                content.modifiedAt(chunk.end().offset()).truncatedTo(ChronoUnit.SECONDS),
                overlap == null ? null : overlap.storedAs(chunk.start().linesBefore()));
        return plan.reading().options().schedule(() -> run.transactions.parser().parse(job, plan));
    }

    private Stretch nextStretch() {
        Overlap next = overlaps.peek();
        Overlap overlap = next != null && next.start().offset() <= readOffset ? overlaps.remove() : null;
        long end = overlap != null
                ? overlap.end().offset()
                : next != null ? next.start().offset() : Long.MAX_VALUE;
        ByteSource bytes = (buffer, from, length) -> {
            int count = readOffset < end ? in.read(buffer, from, (int) Math.min(length, end - readOffset)) : -1;
            readOffset += Math.max(count, 0);
            return count;
        };
        ReadOptions options = plan.reading().options();
        return new Stretch(
                new ChunkReader(
                        bytes,
                        position,
                        Reading.boundaries(options, plan.reading()::profile),
                        options.maxLineBytes(),
                        run.chunking,
                        run.chunkBuffers),
                overlap,
                end);
    }

    private boolean hasMoreAfter(Stretch finished) throws IOException {
        int next = readOffset < finished.endOffset ? -1 : in.read();
        if (next >= 0) {
            in.unread(next);
        }
        return next >= 0;
    }
}
