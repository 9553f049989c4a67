package dev.logledger.ledger.write;

import dev.logledger.ledger.columns.Rows;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.account.Block;
import dev.logledger.ledger.store.account.RowIds;
import dev.logledger.ledger.store.query.Selection;
import dev.logledger.ledger.store.rows.IndexedSegment;
import dev.logledger.ledger.store.rows.PackedRows;
import dev.logledger.ledger.store.rows.RowMover;
import dev.logledger.ledger.store.rows.Segment;
import dev.logledger.parse.row.Column;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/** Puts packed rows back into {@code logs}, and gives their blocks the whole text again. Each step leaves the database whole. */
public final class SegmentUnpacker {
    private static final int ROWS_PER_STEP = 1 << 14;

    private final Ledger ledger;
    private final Transactions transactions;
    private final PackedRows packed;
    private final RowMover mover;
    private long unpackedRows;

    public SegmentUnpacker(Ledger ledger, Transactions transactions) {
        this.ledger = ledger;
        this.transactions = transactions;
        packed = ledger.summaries.packed;
        mover = ledger.rowWriter().packing();
    }

    public long unpackedRows() {
        return unpackedRows;
    }

    /**
     * Unpacks the chosen rows of the next segment that may have any.
     *
     * @return the segment's last id, or empty if there is no such segment
     */
    public OptionalLong unpackNext(long afterId, Selection selection) {
        Optional<Segment> next = ledger.summaries.segments.all().stream()
                .filter(segment ->
                        segment.lastId() > afterId && selection.mayTake(segment.earliest(), segment.latest()))
                .filter(segment -> !packed.ids.among(segment.ids()).ranges().isEmpty())
                .findFirst();
        next.ifPresent(segment -> unpack(segment, selection));
        return next.stream().mapToLong(Segment::lastId).findFirst();
    }

    private void unpack(Segment segment, Selection selection) {
        IndexedSegment rows = packed.indexed(segment);
        Rows chosen = selection.sift(rows.batch().rows().withIds(packed.idsAmong(segment.ids()), true), ledger);
        long[] ids = LongStream.of(chosen.valuesOf(Column.ID)).sorted().toArray();
        int step = (int) Math.max(
                1,
                Math.min(ROWS_PER_STEP, (long) ROWS_PER_STEP * segment.rows() * 64 / Math.max(1, segment.textBytes())));
        for (int from = 0; from < ids.length; from += step) {
            unpack(rows, Arrays.copyOfRange(ids, from, Math.min(ids.length, from + step)));
        }
        ledger.beginWriting();
        mover.tidy(segment);
    }

    private void unpack(IndexedSegment rows, long[] ids) {
        RowIds runs = RowIds.ofRising(ids);
        byte[] image = mover.imageOf(runs);
        transactions.beginImage(image);
        BlockFinder blocks = new BlockFinder(ledger);
        Block released = null;
        for (long id : ids) {
            Block block = blocks.ofRow(rows.batch(), rows.rowOf(id));
            if (block != null && (released == null || block.id() != released.id())) {
                mover.release(block, RowIds.NONE);
                released = block;
            }
        }
        packed.ids.remove(runs);
        packed.due.remove(runs);
        ledger.rowWriter().images().unpack(image);
        unpackedRows += ids.length;
    }
}
