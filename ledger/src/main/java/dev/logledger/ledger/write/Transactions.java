package dev.logledger.ledger.write;

import dev.logledger.ledger.columns.Batch;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.csv.RejectsCsv;
import dev.logledger.ledger.store.rows.StagedImages;
import dev.logledger.ledger.summary.RowStorage;
import dev.logledger.ledger.summary.Summarizer;
import dev.logledger.parse.row.Tally;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * Runs a command's turns, the periods in which it holds the write lock, and decides when to commit. A transaction never
 * ends inside an operation.
 */
public final class Transactions {
    /** Small files share a transaction up to this many lines. Each block counts as 100 extra lines. */
    private static final int LINES_PER_TRANSACTION = 30_000;

    /** A commit ends the segment that packed rows are in, so it comes only after several full ones. */
    private static final int PACKED_LINES_PER_TRANSACTION = 48 * Batch.USUAL_MOST_ROWS;
    /** Less free space than this is left in the file, for the next load to use. */
    private static final int FREE_BYTES_WORTH_SHRINKING = 1 << 19;

    /** A week of loads each minute. A year of them would take more space than the packed rows of a quiet log. */
    private static final int RUNS_KEPT_WHEN_PACKING = 10_000;

    private static final int SMALL_BLOCK_BYTES = 64 << 10;

    /** How often a long-running command with little input updates its counts in {@code runs}. */
    private static final Duration BETWEEN_COUNTS = Duration.ofSeconds(30);

    private static final Duration BETWEEN_SUMMARIES = Duration.ofSeconds(15);

    /**
     * How a command commits.
     *
     * @param commitsBlocks whether a transaction may end between two blocks
     * @param storage where new rows go
     * @param updateRejectsFiles runs after each turn
     */
    public record Policy(boolean commitsBlocks, RowStorage storage, Consumer<Ledger> updateRejectsFiles) {
        /** Each turn is one transaction, unless the command commits explicitly. Updates all rejects files. */
        public static final Policy WHOLE_TURNS = new Policy(false, RowStorage.TABLE, RejectsCsv::updateAll);

        /** For a load, which commits as it goes and keeps one rejects file. */
        public static Policy blockByBlock(RowStorage storage, RejectsCsv csv) {
            return new Policy(true, storage, csv::update);
        }
    }

    private final Ledger ledger;
    private final String command;
    private final WriteListener listener;
    private final Tally tally;

    private final Policy policy;

    private final LedgerWriter writer;
    private final BlockParser parser;

    private Instant summarized = Instant.now();
    private long runId;
    private int uncommittedLines;
    private boolean isFirstTurn = true;
    private boolean isDiskTight;

    /** Whether the last turn has left rows to be packed, or to be counted with packed ones. */
    private boolean owesSummaries;

    private Instant counted = Instant.now();

    /** @param tally the command's counts, as they grow */
    public Transactions(Ledger ledger, String command, Policy policy, Tally tally, WriteListener listener) {
        this.ledger = ledger;
        this.command = command;
        this.policy = policy;
        this.tally = tally;
        this.listener = listener;
        writer = new LedgerWriter(ledger, listener, policy.storage);
        boolean needsTable =
                policy.storage == RowStorage.PACKED && ledger.rowWriter().hasUsersTriggers();
        // SQLite cannot attach an image inside a transaction, so images need commits during a load.
        parser = new BlockParser(policy.commitsBlocks, needsTable ? RowStorage.TABLE : policy.storage);
    }

    public LedgerWriter writer() {
        return writer;
    }

    public BlockParser parser() {
        return parser;
    }

    /** Runs the work under the write lock. On return, the work is committed and the rejects file is up to date. */
    public void turn(Ledger.Work work) {
        turn(work, false);
    }

    /** Like {@link #turn}, but also records the run as finished and syncs everything to disk. */
    public void lastTurn(Ledger.Work work) {
        turn(work, true);
    }

    /**
     * Call this before appending a block, and before any change that must commit with it. May commit earlier work.
     *
     * @param upcoming given a limit, returns the blocks that will be appended next
     */
    public void beginBlock(ParsedBlock block, IntFunction<List<ParsedBlock>> upcoming) {
        if (policy.commitsBlocks && isDiskTight(block)) {
            commit();
            ledger.file.checkpointer.stop();
            ledger.file.space.requireRoomFor(
                    block.image == null
                            ? 2L * block.chunk().length()
                            : block.image.length + block.chunk().length());
        }
        int mostLines = policy.storage == RowStorage.TABLE ? LINES_PER_TRANSACTION : PACKED_LINES_PER_TRANSACTION;
        if (block.image != null) {
            stage(block.image, upcoming);
        } else if (policy.commitsBlocks && uncommittedLines > mostLines) {
            commit();
        }
        uncommittedLines += block.chunk().lines() + 100;
    }

    /** Unless the image was staged with an earlier one, commits, and stages it with the next few. */
    private void stage(byte[] image, IntFunction<List<ParsedBlock>> upcoming) {
        StagedImages staged = ledger.rowWriter().images();
        if (!staged.isStaged(image)) {
            commit();
            List<byte[]> images = StagedImages.groupOf(
                    image,
                    most -> upcoming.apply(most).stream()
                            .flatMap(next -> Stream.ofNullable(next.image))
                            .toList());
            ledger.file.checkpointer.beforeWriting(
                    images.stream().mapToLong(each -> each.length).sum());
            staged.stage(images);
        }
    }

    /** Commits, and attaches an image of rows that are about to be inserted. */
    void beginImage(byte[] image) {
        commit();
        if (ledger.file.space.isTight()) {
            ledger.file.space.requireRoomFor(image.length);
        }
        ledger.rowWriter().images().stage(List.of(image));
    }

    /** Returns a packer that commits after each step. */
    public SegmentPacker packer() {
        return new SegmentPacker(ledger, writer, () -> {
            commit();
            if (ledger.file.space.isTight()) {
                ledger.file.space.shrink();
            }
        });
    }

    /** Deletes the summaries that a full disk has no room to mend. Call this before any row is packed. */
    public void finishDiscarding() {
        if (writer.summarizer.firstState() == Summarizer.State.DISCARDING) {
            summarize(ledger, writer.summarizer);
        }
    }

    /** Packs again what the changes so far have unpacked, so that a long command needs little disk space. It does not commit. */
    public void repack() {
        new SegmentPacker(ledger, writer, () -> {}).packDue();
    }

    /** Whether packed rows have been deleted, but too few to be worth writing their segments again, as a commit would. */
    public boolean isEarlyToMend() {
        long deleted = writer.summarizer.unmendedDeletions();
        return deleted > 0 && deleted < Batch.USUAL_MOST_ROWS;
    }

    /** Whether an empty turn is needed to finish the last one's work, since a quiet log may bring no other for hours. */
    public boolean needsTurn() {
        return owesSummaries && isTimeToSummarize();
    }

    /** Packs what is due, and brings the summaries up to date. Each command's last turn does so at its end. */
    public void summarize() {
        boolean packs = !ledger.summaries.packed.due.isEmpty() && !policy.storage.isTemporary();
        if (packs) {
            finishDiscarding();
            packer().packDue();
            commit();
        }
        summarize(ledger, writer.summarizer);
        if (packs && ledger.file.space.freeBytesInFile() > FREE_BYTES_WORTH_SHRINKING) {
            ledger.file.space.shrink();
        }
        summarized = Instant.now();
    }

    public static void summarize(Ledger ledger, Summarizer summarizer) {
        for (Summarizer.State state = summarizer.firstState(); state != Summarizer.State.DONE; ) {
            ledger.beginWriting();
            state = summarizer.step(state);
            ledger.commit();
            if (state == Summarizer.State.DISCARDING) {
                // On a nearly full disk, each step must give its space back before the next takes any.
                ledger.file.space.shrink();
            }
        }
    }

    public void commit() {
        if (ledger.hasUncommittedChanges()) {
            if (isFirstTurn
                    || uncommittedLines > LINES_PER_TRANSACTION / 10
                    || counted.plus(BETWEEN_COUNTS).isBefore(Instant.now())) {
                ledger.account.runs.count(runId, tally);
                counted = Instant.now();
            }
            ledger.commit();
            uncommittedLines = 0;
            listener.committed();
        }
    }

    /** Small blocks that share a transaction cannot fill a disk that had room at its start. */
    private boolean isDiskTight(ParsedBlock block) {
        if (isDiskTight
                || uncommittedLines == 0
                || uncommittedLines > LINES_PER_TRANSACTION
                || block.chunk().length() > SMALL_BLOCK_BYTES) {
            isDiskTight = ledger.file.space.isTight();
        }
        return isDiskTight;
    }

    private void turn(Ledger.Work work, boolean last) {
        ledger.takeTurn(listener::waitOrStop, () -> {
            writer.refresh();
            if (runId == 0) {
                runId = ledger.account.runs.start(command);
            }
            if (isFirstTurn && isLeftUnfinished()) {
                summarize();
            }
            work.run();
            writer.reportPrunedAgain();
            commit();
            ledger.file.checkpointer.stop();
            isFirstTurn = false;
            summarizeIfDue(last);
            policy.updateRejectsFiles.accept(ledger);
            if (last) {
                ledger.syncNextCommit();
                ledger.account.runs.count(runId, tally);
                ledger.account.runs.finish(runId);
                if (policy.storage == RowStorage.PACKED) {
                    ledger.account.runs.keepLastLoads(RUNS_KEPT_WHEN_PACKING);
                }
            }
        });
    }

    /**
     * Whether a killed command has left work that must come first. Packing changes blocks, so it cannot wait until this command has
     * read them; and no row can be packed while summaries are being discarded.
     */
    private boolean isLeftUnfinished() {
        return !ledger.summaries.packed.due.isEmpty()
                || (policy.storage == RowStorage.PACKED && writer.summarizer.isDiscarding());
    }

    /**
     * A load that was asked to stop leaves the summaries to the next, unless they hold rows that are gone, or rows are packed:
     * other clients then depend on them for a day's visitors.
     */
    private void summarizeIfDue(boolean isLastTurn) {
        owesSummaries = ledger.rows.hasPacked() || !ledger.summaries.packed.due.isEmpty();
        boolean isDue = listener.stopRequested() ? isLastTurn && owesSummaries : isLastTurn || isTimeToSummarize();
        if (isDue || ledger.summaries.segments.hasStaleRows()) {
            summarize();
            owesSummaries = false;
        }
    }

    private boolean isTimeToSummarize() {
        return summarized.plus(BETWEEN_SUMMARIES).isBefore(Instant.now());
    }
}
