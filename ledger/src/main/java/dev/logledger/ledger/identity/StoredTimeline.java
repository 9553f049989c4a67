package dev.logledger.ledger.identity;

import dev.logledger.ledger.store.Block;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.SourceLine;
import dev.logledger.ledger.store.StoredRecord;
import java.time.Instant;
import java.util.Optional;

/** Reads from a stored source's blocks and rows when its lines were written. */
record StoredTimeline(Ledger ledger, long sourceId) implements Timeline {

    /** Limits a chain of overlaps that point to overlaps. */
    private static final int DEEPEST_OVERLAP = 500;

    @Override
    public Instant modifiedAtEndOf(SharedRun run) {
        return ledger.blocks
                .holding(sourceId, run.end().linesBefore())
                .map(Block::modifiedAt)
                .orElse(Instant.MIN);
    }

    @Override
    public Optional<String> timeBefore(SharedRun run) {
        return timeOfLine(run.start().linesBefore());
    }

    /** Returns the timestamp of the row that has this line, in whichever source the row is. */
    Optional<String> timeOfLine(long lineNo) {
        SourceLine line = new SourceLine(sourceId, lineNo - 1);
        for (int depth = 0; depth < DEEPEST_OVERLAP; depth++) {
            Block block = ledger.blocks
                    .holding(line.sourceId(), line.linesBefore() + 1)
                    .orElse(null);
            if (block == null) {
                break;
            }
            SourceLine storedAs = block.storedAs();
            if (storedAs == null) {
                return ledger.logs.lastRecordUpTo(block, line.linesBefore() + 1).map(StoredRecord::time);
            }
            line = storedAs.plus(line.linesBefore() - block.extent().start().linesBefore());
        }
        return Optional.empty();
    }
}
