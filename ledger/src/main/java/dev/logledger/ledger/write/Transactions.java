package dev.logledger.ledger.write;

import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.RejectsCsv;
import dev.logledger.parse.row.Tally;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;

/** Takes a command's turns at the database, and decides where its transactions end. Each holds only whole operations. */
public final class Transactions {
    /** Small files share a transaction up to this many lines, each file counting for a hundred more. */
    private static final int LINES_PER_TRANSACTION = 30_000;

    /** A command that trickles on for months brings its counts in {@code runs} up to date no more often. */
    private static final Duration BETWEEN_COUNTS = Duration.ofSeconds(30);

    /**
     * How a command commits.
     *
     * @param commitsBlocks whether a transaction may end between two blocks
     * @param updateRejectsFiles runs after each turn
     */
    public record Policy(boolean commitsBlocks, Consumer<Ledger> updateRejectsFiles) {
        /** A turn is one transaction, unless the command commits by itself. Any rejects file may have changed with it. */
        public static final Policy WHOLE_TURNS = new Policy(false, RejectsCsv::updateAll);

        /** For a load, which commits as it goes and keeps one rejects file. */
        public static Policy blockByBlock(RejectsCsv csv) {
            return new Policy(true, csv::update);
        }
    }

    private final Ledger ledger;
    private final String command;
    private final WriteListener listener;
    private final Tally tally;

    private final Policy policy;

    private final LedgerWriter writer;
    private final BlockParser parser;
    private long runId;
    private int uncommittedLines;
    private boolean isFirstTurn = true;
    private Instant counted = Instant.now();

    /** @param tally the command's counts, as they grow */
    public Transactions(Ledger ledger, String command, Policy policy, Tally tally, WriteListener listener) {
        this.ledger = ledger;
        this.command = command;
        this.policy = policy;
        this.tally = tally;
        this.listener = listener;
        writer = new LedgerWriter(ledger, listener);
        // SQLite takes no image inside a transaction.
        parser = new BlockParser(policy.commitsBlocks);
    }

    public LedgerWriter writer() {
        return writer;
    }

    public BlockParser parser() {
        return parser;
    }

    /** Does work as the only writer. When it returns, the work is committed and the rejects file is in step. */
    public void turn(Ledger.Work work) {
        turn(work, false);
    }

    /** A turn that also ends the command, and leaves everything on the disk. */
    public void lastTurn(Ledger.Work work) {
        turn(work, true);
    }

    /** Call it before a block is appended, and before any change that must commit with it. It may commit what came earlier. */
    public void beginBlock(ParsedBlock block) {
        if (policy.commitsBlocks && ledger.space.isTight()) {
            commit();
            ledger.space.requireRoomFor(
                    block.image == null
                            ? 2L * block.chunk().length()
                            : block.image.length + block.chunk().length());
        }
        if (block.image != null || (policy.commitsBlocks && uncommittedLines > LINES_PER_TRANSACTION)) {
            commit();
        }
        if (block.image != null) {
            ledger.logs.stage(block.image);
            parser.giveBack(block.image);
        }
        uncommittedLines += block.chunk().lines() + 100;
    }

    public void commit() {
        if (ledger.hasUncommittedChanges()) {
            if (isFirstTurn
                    || uncommittedLines > LINES_PER_TRANSACTION / 10
                    || counted.plus(BETWEEN_COUNTS).isBefore(Instant.now())) {
                ledger.runs.count(runId, tally);
                counted = Instant.now();
            }
            ledger.commit();
            uncommittedLines = 0;
            listener.committed();
        }
    }

    private void turn(Ledger.Work work, boolean last) {
        ledger.takeTurn(listener::waitOrStop, () -> {
            writer.refresh();
            if (runId == 0) {
                runId = ledger.runs.start(command);
            }
            work.run();
            commit();
            isFirstTurn = false;
            policy.updateRejectsFiles.accept(ledger);
            if (last) {
                ledger.syncNextCommit();
                ledger.runs.count(runId, tally);
                ledger.runs.finish(runId);
            }
        });
    }
}
