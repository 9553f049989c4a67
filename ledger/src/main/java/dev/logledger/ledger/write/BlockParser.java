package dev.logledger.ledger.write;

import dev.logledger.ledger.columns.Batch;
import dev.logledger.ledger.store.image.RowImage;
import dev.logledger.ledger.store.key.LineMarks;
import dev.logledger.ledger.summary.RowStorage;
import dev.logledger.parse.bytes.BufferPool;
import dev.logledger.parse.chunks.Chunk;
import dev.logledger.parse.parser.ParserPool;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;

/** Turns chunks into parsed blocks. Thread-safe. */
public final class BlockParser {
    /** Smaller chunks use plain inserts, so that any number of small files can share a transaction. */
    private static final int LINES_WORTH_AN_IMAGE = 512;

    /** A command that parses less may well leave its rows out of the segments for now, so it makes no batches. */
    private static final int BYTES_WORTH_BATCHES = 1 << 20;

    private final BufferPool images = new BufferPool();
    private final BufferPool scratch = new BufferPool();
    private final BufferPool texts = new BufferPool();
    private final ParserPool parsers = new ParserPool();
    private final Queue<Batch> batches = new ConcurrentLinkedQueue<>();
    private final AtomicLong parsedBytes = new AtomicLong();
    private final boolean makesImages;

    private final RowStorage storage;

    BlockParser(boolean makesImages, RowStorage storage) {
        this.storage = storage;
        this.makesImages = makesImages;
    }

    /** Parses, marks and compresses a chunk. An overlap is only marked. */
    public ParsedBlock parse(ParsedBlock.Job job, BlockPlan plan) {
        return parse(job, plan, true);
    }

    /** @param mayCommit false if the block must be written in a transaction that is open, which rules out an image */
    public ParsedBlock parse(ParsedBlock.Job job, BlockPlan plan, boolean mayCommit) {
        Chunk chunk = job.chunk();
        boolean isOwn = job.storedAs() == null;
        ParsedRecords records =
                recordsFor(job, plan, isOwn && makesImages && mayCommit && chunk.lines() >= LINES_WORTH_AN_IMAGE);
        int[] marks = job.marks() != null ? job.marks() : new LineMarks(plan.key()).ofLines(chunk);
        BufferPool.Loan redactedText = texts.newLoan();
        Chunk kept = isOwn
                ? parsers.parse(
                        job.isRestOfErasedLine()
                                ? chunk.withoutText()
                                : job.marks() != null
                                        ? chunk
                                        : plan.erased().removeFrom(chunk, marks, plan.sourceId(), plan.key()),
                        plan.setup(),
                        job.modifiedAt(),
                        redactedText::take,
                        records)
                : chunk;
        BlockText text =
                isOwn && plan.settings().archives() ? textOf(kept, marks, records) : BlockText.marksOnly(marks);
        redactedText.giveBack();
        return new ParsedBlock(job, plan, records, records.finishImage(), text, batches::add, images::giveBack);
    }

    /** @param isLarge whether the rows may go into an image, or straight into a segment */
    private ParsedRecords recordsFor(ParsedBlock.Job job, BlockPlan plan, boolean isLarge) {
        Chunk chunk = job.chunk();
        boolean packs = isLarge && storage != RowStorage.TABLE && job.hasNewIds() && !chunk.provisional();
        RowImage image = isLarge && !packs ? new RowImage(images.take(0)) : null;
        Batch batch = packs || (isLarge && parsedBytes.addAndGet(chunk.length()) >= BYTES_WORTH_BATCHES)
                ? Objects.requireNonNullElseGet(batches.poll(), Batch::new).clear()
                : null;
        boolean needsNoHashes = packs && storage == RowStorage.TEMPORARY_VALUES;
        ParsedRecords records = new ParsedRecords(
                chunk, job.rowIds(), plan, image, batch, plan.settings().archives() || needsNoHashes);
        return packs && storage == RowStorage.PACKED && plan.settings().archives()
                ? records.withResidue(scratch)
                : records;
    }

    private BlockText textOf(Chunk kept, int[] marks, ParsedRecords records) {
        return switch (records.isPacked() ? storage : RowStorage.TABLE) {
            case TABLE, TEMPORARY -> BlockText.archived(marks, kept, scratch);
            case PACKED -> BlockText.packed(marks, kept, records.finishResidue(), scratch);
            case TEMPORARY_VALUES -> BlockText.marksOnly(marks);
        };
    }
}
