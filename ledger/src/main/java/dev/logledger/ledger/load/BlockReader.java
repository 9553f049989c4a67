package dev.logledger.ledger.load;

import static java.util.Objects.requireNonNull;

import dev.logledger.ledger.identity.Overlap;
import dev.logledger.ledger.source.InputText;
import dev.logledger.ledger.store.account.RowIds;
import dev.logledger.ledger.store.key.LineMarks;
import dev.logledger.ledger.write.BlockPlan;
import dev.logledger.ledger.write.ParsedBlock;
import dev.logledger.parse.chunks.ByteSource;
import dev.logledger.parse.chunks.Chunk;
import dev.logledger.parse.chunks.ChunkReader;
import dev.logledger.parse.chunks.OrderedWorkers;
import dev.logledger.parse.chunks.Position;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.parser.ParserPool;
import java.io.Closeable;
import java.io.IOException;
import java.io.PushbackInputStream;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Cuts a text into chunks, from some position on, and has the workers parse them. */
final class BlockReader implements Closeable {
    private final Run run;
    private final InputText text;
    private final BlockPlan plan;
    private final IdSource rowIds;
    private final Deque<Overlap> overlaps;
    private final PushbackInputStream in;

    /** The offset that {@code in} has reached. */
    private long readOffset;

    private Position position;
    private long atomicEnd;

    /** Whether the overlong line that is being read was erased, so that its later parts must not be kept either. */
    private boolean isInErasedLine;

    private @Nullable Stretch stretch;
    private volatile boolean reachedEnd;
    private OrderedWorkers.@Nullable Pending<ParsedBlock> pending;
    private Optional<ParsedBlock> last = Optional.empty();

    /** Gives a chunk's lines their ids. An overlap needs none. */
    interface IdSource {
        RowIds idsFor(Chunk chunk, boolean isOverlap);
    }

    /** A run of lines that are either all new or all in one overlap. No chunk crosses its end. */
    private record Stretch(ChunkReader chunks, @Nullable Overlap overlap, long endOffset) {}

    /** @param overlaps the overlaps in the text, ordered by offset */
    BlockReader(Run run, InputText text, Position start, List<Overlap> overlaps, BlockPlan plan, IdSource rowIds)
            throws IOException {
        this.run = run;
        this.text = text;
        this.plan = plan;
        this.rowIds = rowIds;
        this.overlaps = new ArrayDeque<>(overlaps);
        position = start;
        isInErasedLine = start.insideLongLine() && plan.erased().hasLine(plan.sourceId(), start.linesBefore());
        readOffset = start.offset();
        in = new PushbackInputStream(text.openAt(start.offset()));
    }

    /** Makes the blocks that start before an offset fit in one transaction: no stop request is heeded, and none needs a commit. */
    BlockReader uninterruptedUpTo(long offset) {
        atomicEnd = offset;
        return this;
    }

    /**
     * Starts the workers.
     *
     * @param mayGrow whether the text's last record is provisional
     */
    BlockReader start(boolean mayGrow) {
        pending = run.workers.start(() -> nextJob(mayGrow));
        return this;
    }

    /** Returns the next block, or empty at the end or after a stop request. Recycles the previous block's buffer. */
    Optional<ParsedBlock> next() throws IOException {
        last.ifPresent(block -> run.chunkBuffers.giveBack(block.chunk().bytes()));
        last = Optional.empty();
        last = requireNonNull(pending).next();
        return last;
    }

    /** Returns up to {@code most} of the blocks that {@link #next} will give, as far as their text has been read. */
    List<ParsedBlock> peek(int most) {
        return requireNonNull(pending).peek(most);
    }

    /** Whether the whole text was read without a stop request. */
    boolean reachedEnd() {
        return reachedEnd;
    }

    @Override
    public void close() throws IOException {
        if (pending != null) {
            pending.close();
        }
        in.close();
    }

    private @Nullable Supplier<ParsedBlock> nextJob(boolean mayGrow) throws IOException {
        while (position.offset() < atomicEnd || !run.listener.stopRequested()) {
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
        if (!chunk.start().insideLongLine()) {
            isInErasedLine = chunk.endsInsideLongLine() && startsErasedLine(chunk);
        }
        long highestId = run.writer.highestReservedId();
        RowIds ids = rowIds.idsFor(chunk, overlap != null);
        ParsedBlock.Job job = new ParsedBlock.Job(
                chunk,
                ids,
                ids.ranges().stream().allMatch(range -> range.first() > highestId),
                text.modifiedAt(chunk.end().offset()).truncatedTo(ChronoUnit.SECONDS),
                overlap == null ? null : overlap.storedAs(chunk.start().linesBefore()),
                null,
                isInErasedLine && chunk.start().insideLongLine());
        boolean mayCommit = chunk.start().offset() >= atomicEnd;
        return ParserPool.schedule(
                plan.setup().options(), () -> run.transactions.parser().parse(job, plan, mayCommit));
    }

    private boolean startsErasedLine(Chunk chunk) {
        int[] marks = new LineMarks(plan.key()).ofLines(chunk);
        return !plan.erased()
                .removeFrom(chunk, marks, plan.sourceId(), plan.key())
                .erasedLines()
                .isEmpty();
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
        ReadOptions options = plan.setup().options();
        return new Stretch(
                new ChunkReader(
                        bytes,
                        position,
                        plan.setup().boundaries(),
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
