package dev.logledger.ledger.write;

import dev.logledger.ledger.store.Block;
import dev.logledger.ledger.store.DigestKey;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.PrunedLines;
import dev.logledger.ledger.store.RowIds;
import dev.logledger.ledger.store.Settings;
import dev.logledger.ledger.store.SetupsTable;
import dev.logledger.ledger.store.Source;
import dev.logledger.ledger.store.UsersColumns;
import dev.logledger.parse.parser.ParseSetup;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Reject;
import dev.logledger.parse.row.Row;
import dev.logledger.parse.text.Notices;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Changes a database in whole operations, each of which leaves it sound. Call them within a turn of {@link Transactions}. */
public final class LedgerWriter {
    private final Ledger ledger;
    private final Notices notices;
    private final Ids ids;
    private final StoredBlocks stored;
    private final BlockMerger merger;

    public LedgerWriter(Ledger ledger, Notices notices) {
        this.ledger = ledger;
        this.notices = notices;
        ids = new Ids(ledger);
        stored = new StoredBlocks(ledger, ids);
        merger = new BlockMerger(ledger, stored);
    }

    /** Call it when a turn starts. */
    public void refresh() {
        ids.refresh();
    }

    public long newSourceId() {
        return ids.newSourceId();
    }

    /** Any thread may call it. */
    public RowIds reserveIds(int lines) {
        return ids.reserve(lines);
    }

    /**
     * Adds a block at a source's end. {@link Transactions#beginBlock} must have been given it.
     *
     * @param grown the source with the block
     */
    public void append(Source grown, ParsedBlock parsed) {
        ledger.sources.put(grown);
        parsed.timedEnds().ifPresent(ends -> ledger.sources.addLandmarks(grown.id(), ends.first(), ends.last()));
        Block block = insert(parsed);
        merger.mergeBefore(block);
        pruneAgain(block, parsed.plan.pruned());
    }

    /** Adds a block in the place of some that were deleted, and gives its rows what the user's own columns held. */
    public void reinsert(ParsedBlock parsed, UsersColumns usersColumns) {
        Block block = insert(parsed);
        usersColumns.restore(block);
        pruneAgain(block, parsed.plan.pruned());
    }

    /** Deletes consecutive blocks of a source, with their rows and rejects, to make room for others. */
    public void delete(List<Block> blocks) {
        stored.remove(blocks);
        for (Block block : blocks) {
            ledger.logs.delete(block.rowIds());
            ledger.setups.deleteReplayed(block.rowIds());
            ledger.rejects.delete(
                    block.sourceId(), block.extent().firstLine(), block.extent().lastLine());
        }
    }

    public void deleteSource(Source source) {
        delete(ledger.blocks.of(source.id()));
        ledger.files.holding(source.id()).forEach(ledger.files::delete);
        ledger.sources.delete(source.id());
    }

    /**
     * Puts a row in the place of the reject that started at its line, under the id that was kept free for it.
     *
     * @param end the offset after its bytes
     * @return the block with its new counts
     */
    public Block mend(Block block, Row row, long end, ParseSetup setup) {
        long lineNo = row.integer(Column.LINE_NO);
        long lines = row.integer(Column.LINE_COUNT);
        long offset = row.integer(Column.BYTE_OFFSET);
        boolean removesData = setup.options().hasPipelines() && !ledger.archive.holdsBytes(block);
        if (removesData) {
            ledger.key.moveOutOfDatabase();
        }
        ParsedRecords.place(
                row,
                block.idOf(lineNo),
                block.sourceId(),
                block.extent().provisional(),
                removesData ? ledger.key.require() : null);
        ledger.logs.insert(row.values());
        ledger.setups.add(
                new SetupsTable.Replayed(block.idOf(lineNo), ledger.setups.idOf(setup), offset, (int) (end - offset)));
        Block.TimeRange times = block.times().including(row.has(Column.TIMESTAMP) ? row.text(Column.TIMESTAMP) : null);
        return withoutReject(block, lineNo, new Block.Counts(lines, -lines, 0, 0, 0, 0, 0), times);
    }

    /** Counts a reject as dropped by a pipeline. Returns the block with its new counts. */
    public Block drop(Block block, long lineNo, int lines) {
        return withoutReject(block, lineNo, new Block.Counts(0, -lines, 0, lines, 0, 0, 0), block.times());
    }

    /**
     * One step of pruning a block.
     *
     * @param isDone if not, read the block again and go on
     */
    public record PruneStep(Removed removed, boolean isDone) {}

    /** @param nextTime the first time in the source's later blocks */
    public PruneStep prune(Block block, PrunedLines pruned, @Nullable String nextTime, int mostRecords) {
        ids.save();
        BlockPruner pruner = new BlockPruner(ledger, stored, block, pruned, nextTime);
        return pruner.oldRecords() > mostRecords
                ? new PruneStep(pruner.pruneFirst(mostRecords), false)
                : new PruneStep(pruner.pruneAll(), true);
    }

    /** Takes out the bytes and rejects that were left behind when a block's old rows went. Rows stay as they are. */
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

    /** Gives a block's rows the columns that format 1 lacked. */
    public void fillAddedColumns(Block block) {
        ledger.logs.fillAddedColumns(block);
    }

    /** Replaces the plain hashes of a block's rows. */
    public void keyHashes(Block block, DigestKey key) {
        ledger.logs.rehash(block, key::keyed);
    }

    /** For hashes whose key is lost. */
    public void clearHashes(Block block) {
        ledger.logs.clearHashes(block);
    }

    /** The runs of a source's blocks that {@link #merge} can join. */
    public List<List<Block>> mergeableRuns(long sourceId) {
        return merger.runsAmong(ledger.blocks.of(sourceId));
    }

    public void merge(List<Block> run) {
        merger.merge(run);
    }

    private Block insert(ParsedBlock parsed) {
        Settings settings = parsed.plan.settings();
        if (settings.removesData()) {
            ledger.key.moveOutOfDatabase();
        }
        if (parsed.image != null) {
            ledger.logs.insertStaged();
        }
        parsed.records.plainRows.forEach(ledger.logs::insert);
        for (Reject reject : parsed.records.rejects) {
            ledger.rejects.insert(
                    parsed.plan.sourceId(), reject, parsed.chunk().provisional(), settings.keepsRejects());
        }
        if (!parsed.records.rejects.isEmpty() && settings.keepsRejects() && !settings.archives()) {
            notices.rejectsKeepRawBytes();
        }
        Block block = parsed.toBlock(ledger.blocks.nextId(), ledger.setups.idOf(parsed.plan.setup()));
        stored.add(block, parsed.text);
        return block;
    }

    /** Lines that were pruned before go again in the transaction that brought them, so they never reach the disk. */
    private void pruneAgain(Block block, PrunedLines pruned) {
        if (!block.isOverlap()
                && pruned.before() != 0
                && pruned.reaches(block.extent().start().linesBefore()
                        + Math.min(1, block.extent().lineCount()))) {
            prune(block, pruned, null, Integer.MAX_VALUE);
        }
    }

    private Block withoutReject(Block block, long lineNo, Block.Counts change, Block.TimeRange times) {
        ledger.rejects.delete(block.sourceId(), lineNo, lineNo);
        Block changed = block.with(block.counts().plus(change), times);
        ledger.blocks.updateCounts(changed);
        return changed;
    }
}
