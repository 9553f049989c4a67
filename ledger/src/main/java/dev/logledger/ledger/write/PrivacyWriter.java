package dev.logledger.ledger.write;

import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.account.Block;
import dev.logledger.ledger.store.account.RowIds;
import dev.logledger.ledger.store.account.StoredRecord;
import dev.logledger.ledger.store.key.DigestKey;
import dev.logledger.parse.redaction.Redaction;
import dev.logledger.parse.row.Tally;
import java.util.List;
import java.util.stream.LongStream;

/** Removes personal data from stored blocks, in operations that each leave the database consistent. */
public final class PrivacyWriter {
    private final Ledger ledger;
    private final StoredBlocks stored;

    PrivacyWriter(Ledger ledger, StoredBlocks stored) {
        this.ledger = ledger;
        this.stored = stored;
    }

    /** Removes records for good. Their lines are counted as dropped from then on. */
    public void erase(BlockErasure erasure) {
        Block block = erasure.block();
        ledger.privacy.key.moveOutOfDatabase();
        ledger.account.sources.freezeDetection(block.sourceId());
        erasure.known().forEach(ledger.privacy::add);
        long ok = 0;
        long bad = 0;
        BlockText text = erasure.text();
        if (text != null) {
            // Deleting a packed row would first give its block the whole text back, only to have it replaced.
            stored.remove(List.of(block));
        }
        LongStream.Builder erasedIds = LongStream.builder();
        for (StoredRecord record : erasure.records()) {
            if (record.isRow()) {
                erasedIds.add(block.idOf(record.lineNo()));
                ok += record.lineCount();
            } else {
                ledger.account.rejects.delete(block.sourceId(), record.lineNo(), record.lineNo());
                bad += record.lineCount();
            }
        }
        // The rows go together, since each deletion notes all the block's other packed rows to be packed again.
        RowIds ids = RowIds.ofRising(erasedIds.build().sorted().toArray());
        if (!ids.ranges().isEmpty()) {
            ledger.rowWriter().delete(block, ids);
            ledger.account.setups.deleteReplayed(ids);
        }
        Block counted =
                block.with(block.counts().plus(new Block.Counts(-ok, -bad, 0, ok + bad, 0, 0, 0)), block.times());
        if (text == null) {
            ledger.account.blocks.updateCounts(counted);
        } else {
            stored.add(counted.withSha256(text.sha256()), text);
        }
    }

    /** Adds to the database's redaction, or ends it if {@code asked} is none. */
    public void changeRedaction(Redaction asked) {
        Redaction before = ledger.privacy.redaction();
        Redaction wanted = asked.isActive() ? before.plus(asked) : asked;
        if (!wanted.equals(before)) {
            ledger.privacy.setRedaction(wanted);
        }
        if (wanted.isActive()) {
            ledger.privacy.key.moveOutOfDatabase();
        }
    }

    /** Redacts the values of a block whose lines cannot be had. */
    public void redactValues(Block block, Redaction redaction, Tally counts) {
        Redaction applied =
                ledger.account.setups.byId(block.setupId()).options().activeRedaction();
        if (applied.plus(redaction).equals(applied) && !ledger.account.setups.hasOlderRedaction(block.setupId())) {
            return;
        }
        new ValueRedaction(ledger, applied.plus(redaction), counts).apply(block);
        // If their file turns up again, the lines must be read from it redacted.
        ledger.account.setups.addRedaction(block, redaction);
    }

    /** Replaces the plain hashes of a block's rows with keyed ones. */
    public void keyHashes(Block block, DigestKey key) {
        ledger.rowWriter().rehash(block, key::keyed);
    }

    /** Sets the hashes of a block's rows to NULL, for when their key is lost. */
    public void clearHashes(Block block) {
        ledger.rowWriter().clearHashes(block);
    }
}
