package dev.logledger.ledger.write;

import dev.logledger.ledger.columns.Batch;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.account.Block;
import dev.logledger.ledger.store.account.PrunedLines;
import dev.logledger.ledger.store.account.RowIds;
import dev.logledger.ledger.store.account.Settings;
import dev.logledger.ledger.store.account.SetupsTable;
import dev.logledger.ledger.store.account.Source;
import dev.logledger.ledger.store.rows.UsersColumns;
import dev.logledger.ledger.summary.RowStorage;
import dev.logledger.ledger.summary.Summarizer;
import dev.logledger.parse.parser.ParseSetup;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Reject;
import dev.logledger.parse.row.Row;
import dev.logledger.parse.text.Notices;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Changes a database in operations that each leave it consistent. Use it within a turn of {@link Transactions}. */
public final class LedgerWriter {
    public final SourceWriter sources;
    public final PrivacyWriter privacy;

    private final Ledger ledger;
    private final Notices notices;
    final Ids ids;
    final StoredBlocks stored;
    private final BlockMerger merger;
    final Summarizer summarizer;

    /** The user's values of the rows that were last deleted to be parsed again; null if none were kept. */
    private @Nullable UsersColumns usersValues;

    private boolean hasWarnedOfOlderPipeline;
    private long prunedAgainLines;
    private long doubtfulLines;

    private final RowStorage storage;

    public LedgerWriter(Ledger ledger, Notices notices) {
        this(ledger, notices, RowStorage.TABLE);
    }

    LedgerWriter(Ledger ledger, Notices notices, RowStorage storage) {
        this.storage = storage;
        this.ledger = ledger;
        this.notices = notices;
        sources = new SourceWriter(ledger);
        ids = new Ids(ledger, notices);
        summarizer = new Summarizer(ledger, Summarizer.Sizes.DEFAULT, storage);
        ledger.beforeEachCommit(summarizer::settle);
        ledger.summaries.packed.whenNeeded(summarizer::storePacked);
        stored = new StoredBlocks(ledger, ids);
        privacy = new PrivacyWriter(ledger, stored);
        merger = new BlockMerger(ledger, stored);
    }

    /** Reloads the id counters. Call this when a turn starts. */
    public void refresh() {
        ids.refresh();
    }

    public long newSourceId() {
        return ids.newSourceId();
    }

    /** Thread-safe. */
    public long highestReservedId() {
        return ids.highestReserved();
    }

    /** Reserves one row id for each line. Thread-safe. */
    public RowIds reserveIds(int lines) {
        return ids.reserve(lines);
    }

    /**
     * Appends a block to a source. Pass the block to {@link Transactions#beginBlock} first.
     *
     * @param grown the source, with its end already moved past the block
     */
    public void append(Source grown, ParsedBlock parsed) {
        ledger.account.sources.put(grown);
        parsed.holes().forEach(offset -> ledger.account.holes.add(grown.id(), offset));
        parsed.timedEnds()
                .ifPresent(ends -> ledger.account.sources.addLandmarks(grown.id(), ends.first(), ends.last()));
        Block block = insert(parsed);
        merger.mergeBefore(block);
        pruneAgain(block, parsed.plan.pruned(), returningLines(block, parsed));
    }

    /** Inserts a block in place of those that {@link #deleteForReparsing} deleted. */
    public void reinsert(ParsedBlock parsed) {
        Block block = insert(parsed);
        restoreUsersValues(block.rowIds());
        pruneAgain(block, parsed.plan.pruned(), ReturningLines.Matches.NOTHING);
    }

    /** Like {@link #reinsert}, for a block with lines that had no rows before, and so may be pruned ones. */
    void insertRecovered(ParsedBlock parsed) {
        Block block = insert(parsed);
        restoreUsersValues(block.rowIds());
        pruneAgain(block, parsed.plan.pruned(), returningLines(block, parsed));
    }

    /** Tells the user of the pruned lines that have come back since the last call. */
    public void reportPrunedAgain() {
        if (prunedAgainLines > 0) {
            notices.note("Pruned " + prunedAgainLines + " of the lines again: prune had removed them before.");
        }
        if (doubtfulLines > 0) {
            notices.note("Loaded lines (" + doubtfulLines + ") from a time that logledger 0.1 pruned."
                    + " It kept too little to tell whether they are the same lines; prune again to remove them.");
        }
        prunedAgainLines = 0;
        doubtfulLines = 0;
    }

    /**
     * Deletes a source's blocks from an offset on, so that their lines can be appended again.
     *
     * @param keepsIds whether the new rows get the old ids, so that {@link #restoreUsersValues} can be called for them
     */
    public void rewind(Source source, long offset, List<Block> blocks, boolean keepsIds) {
        ledger.account.holes.deleteFrom(source.id(), offset);
        if (offset == 0) {
            ledger.account.sources.clearLandmarks(source.id());
        }
        if (keepsIds) {
            deleteForReparsing(blocks);
        } else {
            delete(blocks);
        }
    }

    /** Deletes blocks with their rows and rejects, and keeps the values in the user's own columns until the next call. */
    public void deleteForReparsing(List<Block> blocks) {
        usersValues = ledger.rowWriter().keepUsersColumns();
        blocks.forEach(usersValues::save);
        delete(blocks);
    }

    /** Gives new rows the user's values of the deleted rows that had their ids. */
    public void restoreUsersValues(RowIds newRows) {
        if (usersValues != null) {
            usersValues.restore(newRows);
        }
    }

    private void delete(List<Block> blocks) {
        stored.remove(blocks);
        for (Block block : blocks) {
            if (block.extent().provisional()) {
                ledger.rowWriter().deleteProvisional(block);
            } else {
                ledger.rowWriter().delete(block, block.rowIds());
            }
            ledger.account.setups.deleteReplayed(block.rowIds());
            ledger.account.rejects.delete(
                    block.sourceId(), block.extent().firstLine(), block.extent().lastLine());
        }
    }

    /**
     * Replaces a reject with the row that it now parses to, using the id reserved for its line.
     *
     * @param end the offset after the row's bytes
     * @return the block with its new counts
     */
    public Block mend(Block block, Row row, long end, ParseSetup setup) {
        long lineNo = row.integer(Column.LINE_NO);
        long lines = row.integer(Column.LINE_COUNT);
        long offset = row.integer(Column.BYTE_OFFSET);
        warnIfOlderPipeline(setup, block.sourceId());
        boolean removesData = setup.options().hasPipelines() && !ledger.account.archive.holdsBytes(block);
        if (removesData) {
            ledger.privacy.key.moveOutOfDatabase();
        }
        ParsedRecords.place(
                row, block.idOf(lineNo), block.sourceId(), block.extent().provisional());
        new RowHasher(removesData ? ledger.privacy.key.require() : null).complete(row);
        ids.vacate(RowIds.of(block.idOf(lineNo), 1));
        ledger.rowWriter().insert(row.values());
        summarizer.inserted(RowIds.of(block.idOf(lineNo), 1), null, batch -> {});
        ledger.account.setups.add(new SetupsTable.Replayed(
                block.idOf(lineNo), ledger.account.setups.idOf(setup), offset, (int) (end - offset)));
        Block.TimeRange times = block.times().including(row.has(Column.TIMESTAMP) ? row.text(Column.TIMESTAMP) : null);
        return withoutReject(block, lineNo, new Block.Counts(lines, -lines, 0, 0, 0, 0, 0), times);
    }

    /** Counts a reject as dropped by a pipeline. Returns the block with its new counts. */
    public Block drop(Block block, long lineNo, int lines) {
        return withoutReject(block, lineNo, new Block.Counts(0, -lines, 0, lines, 0, 0, 0), block.times());
    }

    /**
     * The result of one step of pruning a block.
     *
     * @param isDone false if the caller must fetch the block again and take another step
     */
    public record PruneStep(Removed removed, boolean isDone) {}

    /** Counts the rows and rejects that {@link #prune} would delete in all its steps. It only reads. */
    public Removed wouldPrune(Block block, PrunedLines pruned, @Nullable String nextTime, BitSet spared) {
        return new BlockPruner(ledger, stored, block, pruned, nextTime)
                .sparing(spared)
                .forecast();
    }

    /** @param nextTime the earliest timestamp in the source's next block that has any, or null */
    public PruneStep prune(Block block, PrunedLines pruned, @Nullable String nextTime, int mostRecords) {
        return prune(block, pruned, nextTime, new BitSet(), mostRecords);
    }

    /** @param spared the lines that stay whatever their time, counted from the block's first */
    public PruneStep prune(Block block, PrunedLines pruned, @Nullable String nextTime, BitSet spared, int mostRecords) {
        ids.save();
        BlockPruner pruner = new BlockPruner(ledger, stored, block, pruned, nextTime).sparing(spared);
        return pruner.oldRecords() > mostRecords
                ? new PruneStep(pruner.pruneFirst(mostRecords), false)
                : new PruneStep(pruner.pruneAll(), true);
    }

    /** Removes the bytes and rejects that format 1 left behind when it pruned a block's rows. No row is deleted. */
    public void finishPruning(Block block) {
        new BlockPruner(
                        ledger,
                        stored,
                        block,
                        PrunedLines.datedBefore(block.counts().prunedBefore()),
                        null)
                .keepingRows()
                .pruneAll();
    }

    /** The runs of a source's blocks that {@link #merge} can join. */
    public List<List<Block>> mergeableRuns(long sourceId) {
        return merger.runsAmong(ledger.account.blocks.of(sourceId));
    }

    public void merge(List<Block> run) {
        merger.merge(run);
    }

    private Block insert(ParsedBlock parsed) {
        warnIfOlderPipeline(parsed.plan.setup(), parsed.plan.sourceId());
        Settings settings = parsed.plan.settings();
        if (settings.removesData()) {
            ledger.privacy.key.moveOutOfDatabase();
        }
        Block block = parsed.toBlock(ledger.account.blocks.nextId(), ledger.account.setups.idOf(parsed.plan.setup()));
        ids.vacate(block.rowIds());
        if (parsed.image != null) {
            ledger.rowWriter().images().insert(parsed.image);
            parsed.releaseImage.accept(parsed.image);
        }
        ledger.rowWriter().insertAll(parsed.records.plainRows);
        for (Reject reject : parsed.records.rejects) {
            ledger.account.rejects.insert(
                    parsed.plan.sourceId(), reject, parsed.chunk().provisional(), settings.keepsRejects());
        }
        if (!parsed.records.rejects.isEmpty() && settings.keepsRejects() && !settings.archives()) {
            notices.rejectsKeepRawBytes();
        }
        stored.add(block, parsed.text);
        handOver(block, parsed);
        return block;
    }

    /** Gives a new block's rows to the summarizer. Those that could not be packed at once are packed before the command ends. */
    private void handOver(Block block, ParsedBlock parsed) {
        Batch batch = parsed.records.batch;
        if (batch != null && batch.size() > 0 && parsed.records.isPacked()) {
            RowIds packed = parsed.records.packedIds();
            summarizer.insertedPacked(batch, parsed.releaseBatch);
            ledger.rowWriter().packing().addPacked(packed);
            return;
        }
        summarizer.inserted(block.rowIds(), batch, parsed.releaseBatch);
        if (storage == RowStorage.PACKED && !block.extent().provisional()) {
            ledger.rowWriter().packing().packLater(block.rowIds());
        }
    }

    /**
     * Prunes reloaded lines that had been pruned before, in the transaction that inserted them, so that they are never
     * committed.
     */
    private void pruneAgain(Block block, PrunedLines pruned, ReturningLines.Matches returning) {
        boolean isReached = pruned.before() != 0
                && pruned.reaches(block.extent().start().linesBefore()
                        + Math.min(1, block.extent().lineCount()));
        doubtfulLines += isReached ? 0 : returning.doubtfulLines();
        if (!block.isOverlap() && (isReached || !returning.records().isEmpty())) {
            ids.save();
            BlockPruner pruner = new BlockPruner(ledger, stored, block, pruned, null);
            prunedAgainLines += pruner.include(returning);
            pruner.pruneAll();
        }
    }

    private ReturningLines.Matches returningLines(Block block, ParsedBlock parsed) {
        return ReturningLines.in(ledger, block, parsed.text.marks().values());
    }

    /** The pipeline may be there to remove secrets, and today's rules may leave some of what the older ones removed. */
    private void warnIfOlderPipeline(ParseSetup setup, long sourceId) {
        if (!hasWarnedOfOlderPipeline && setup.options().pipelines().hasOlderVersion()) {
            hasWarnedOfOlderPipeline = true;
            notices.warning("The pipeline of "
                    + ledger.account
                            .sources
                            .byId(sourceId)
                            .map(Source::describe)
                            .orElse("source " + sourceId)
                    + " was given to an earlier release. It now runs by today's rules, and may keep values that it used to remove."
                    + " Check it with 'logledger parse LOG --pipeline FILE', and load once with that --pipeline.");
        }
    }

    private Block withoutReject(Block block, long lineNo, Block.Counts change, Block.TimeRange times) {
        ledger.account.rejects.delete(block.sourceId(), lineNo, lineNo);
        Block changed = block.with(block.counts().plus(change), times);
        ledger.account.blocks.updateCounts(changed);
        return changed;
    }
}
