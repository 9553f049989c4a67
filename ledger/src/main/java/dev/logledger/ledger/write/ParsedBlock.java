package dev.logledger.ledger.write;

import dev.logledger.ledger.columns.Batch;
import dev.logledger.ledger.store.account.Block;
import dev.logledger.ledger.store.account.RowIds;
import dev.logledger.ledger.store.account.SourceLine;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.chunks.Chunk;
import dev.logledger.parse.row.Tally;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A chunk, parsed and made ready for the writer. */
public final class ParsedBlock {
    private static final int MOST_HOLES = 16;

    final BlockPlan plan;
    final ParsedRecords records;
    final BlockText text;
    final Consumer<Batch> releaseBatch;
    final Consumer<byte[]> releaseImage;

    /** The rows as a {@link RowImage}; null if they are in {@code records}. */
    final byte @Nullable [] image;

    private final Chunk chunk;
    private final RowIds rowIds;
    private final Instant modifiedAt;
    private final @Nullable SourceLine storedAs;
    private final Optional<TimedEnds> timedEnds;
    private final List<Long> holes;

    /**
     * A chunk, and what the reader knows of it.
     *
     * @param storedAs where another source has its lines, if it is an overlap
     * @param marks those of its lines, if its text is no longer the source's and so cannot give them
     * @param hasNewIds whether its ids were reserved for it, and no row has had any of them
     */
    public record Job(
            Chunk chunk,
            RowIds rowIds,
            boolean hasNewIds,
            Instant modifiedAt,
            @Nullable SourceLine storedAs,
            int @Nullable [] marks,
            boolean isRestOfErasedLine) {}

    ParsedBlock(
            Job job,
            BlockPlan plan,
            ParsedRecords records,
            byte @Nullable [] image,
            BlockText text,
            Consumer<Batch> releaseBatch,
            Consumer<byte[]> releaseImage) {
        this.releaseImage = releaseImage;
        this.releaseBatch = releaseBatch;
        this.plan = plan;
        this.records = records;
        this.image = image;
        this.text = text;
        chunk = job.chunk;
        rowIds = job.rowIds;
        modifiedAt = job.modifiedAt;
        storedAs = job.storedAs;
        timedEnds = storedAs == null && job.marks == null
                ? TimedEnds.of(chunk, text.marks().values())
                : Optional.empty();
        holes = chunk.mayHaveNuls() ? holesIn(chunk) : List.of();
    }

    /** Returns the source offsets at which runs of NULs start. */
    List<Long> holes() {
        return holes;
    }

    public RowIds rowIds() {
        return rowIds;
    }

    private static List<Long> holesIn(Chunk chunk) {
        List<Long> holes = new ArrayList<>();
        int at = Bytes.indexOfFar(chunk.bytes(), 0, chunk.length(), 0);
        while (at < chunk.length() && holes.size() < MOST_HOLES) {
            holes.add(chunk.start().offset() + at);
            at = Bytes.indexOf(chunk.bytes(), Bytes.skip(chunk.bytes(), at, chunk.length(), 0), chunk.length(), 0);
        }
        return holes;
    }

    public Chunk chunk() {
        return chunk;
    }

    /** Returns the part of the block's counts that is added to the run's. */
    public Tally counted() {
        return records.counted;
    }

    public Optional<TimedEnds> timedEnds() {
        return timedEnds;
    }

    Block toBlock(long id, long setupId) {
        return new Block(
                id,
                plan.sourceId(),
                Block.Extent.of(chunk),
                rowIds,
                Block.Counts.of(records.all),
                records.times(modifiedAt),
                text.sha256(),
                setupId,
                storedAs);
    }
}
