package dev.logledger.ledger.load;

import dev.logledger.ledger.store.ArchiveTable;
import dev.logledger.ledger.store.Block;
import dev.logledger.ledger.store.RowImage;
import dev.logledger.ledger.store.Settings;
import dev.logledger.parse.ParserPool;
import dev.logledger.parse.Reading;
import dev.logledger.parse.input.BufferPool;
import dev.logledger.parse.input.Chunk;
import dev.logledger.parse.record.Column;
import dev.logledger.parse.record.RecordSink;
import dev.logledger.parse.record.Reject;
import dev.logledger.parse.record.Row;
import dev.logledger.parse.record.Tally;
import dev.logledger.parse.text.Sha256;
import dev.logledger.parse.value.Times;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One chunk, parsed and made ready for the writer. It is filled on a worker, and touches no database. */
final class Batch implements RecordSink {
    /** Fewer rows go in as plain inserts, which can share a transaction with those of other small files. */
    private static final int LINES_WORTH_AN_IMAGE = 512;

    /**
     * What the batches of one pass over a source share.
     *
     * @param countFrom only records that end after this offset count for the run
     *
     */
    record Plan(long sourceId, Reading reading, Settings settings, long countFrom, Pruned pruned) {}

    /**
     * The rows that were pruned from blocks that are being read again, and that stay out.
     *
     * @param end they start before this offset
     * @param before and are dated before this second
     * @param undatedToo whether rows without a time went as well
     */
    record Pruned(long end, long before, boolean undatedToo) {
        static Pruned of(List<Block> blocks) {
            List<Block> pruned = blocks.stream()
                    .filter(block -> block.counts().prunedOk() > 0)
                    .toList();
            return new Pruned(
                    pruned.stream()
                            .mapToLong(block -> block.extent().end().offset())
                            .max()
                            .orElse(0),
                    pruned.stream()
                            .mapToLong(block -> block.counts().prunedBefore())
                            .max()
                            .orElse(0),
                    pruned.stream().allMatch(block -> block.counts().isErased()));
        }

        boolean covers(Row row) {
            return row.integer(Column.BYTE_OFFSET) < end
                    && (row.has(Column.TIMESTAMP) ? row.epochSecond() < before : undatedToo);
        }
    }

    final Chunk chunk;
    final long firstId;
    final Tally all = new Tally();
    final Tally counted;
    final List<Reject> rejects = new ArrayList<>();
    final List<Map<Column, Object>> plainRows = new ArrayList<>();
    /** Holds the rows, unless {@link #plainRows} does. */
    final byte @Nullable [] image;

    final String sha256;
    final ArchiveTable.Entry archived;

    private final Plan plan;
    private final Instant modifiedAt;
    private final @Nullable RowImage encoder;
    private long prunedLines;
    private long minTime = Long.MAX_VALUE;
    private long maxTime = Long.MIN_VALUE;

    /** @param images null if the rows must go in as plain inserts */
    Batch(
            Chunk chunk,
            long firstId,
            Plan plan,
            Instant modifiedAt,
            @Nullable BufferPool images,
            BufferPool scratch,
            ParserPool parsers) {
        this.modifiedAt = modifiedAt;
        this.chunk = chunk;
        this.firstId = firstId;
        this.plan = plan;
        counted = chunk.start().offset() >= plan.countFrom ? all : new Tally();
        encoder = images != null && chunk.lines() >= LINES_WORTH_AN_IMAGE ? new RowImage(images.take(0)) : null;
        parsers.parse(chunk, plan.reading, modifiedAt, this);
        image = encoder == null ? null : encoder.finish();
        sha256 = Sha256.of(chunk.bytes(), 0, chunk.length());
        archived = ArchiveTable.Entry.of(chunk.bytes(), chunk.length(), plan.settings.archives(), scratch);
    }

    @Override
    public void row(Row row, long end) {
        all.row(row, end);
        if (row.has(Column.TIMESTAMP)) {
            minTime = Math.min(minTime, row.epochSecond());
            maxTime = Math.max(maxTime, row.epochSecond());
        }
        if (plan.pruned.covers(row)) {
            prunedLines += row.integer(Column.LINE_COUNT);
            return;
        }
        if (countsApart(end)) {
            counted.row(row, end);
        }
        place(
                row,
                firstId + row.integer(Column.LINE_NO) - chunk.start().linesBefore() - 1,
                plan.sourceId,
                chunk.provisional());
        if (encoder != null) {
            encoder.add(row);
        } else {
            plainRows.add(row.values());
        }
    }

    @Override
    public void reject(Reject reject, long end) {
        all.reject(reject, end);
        if (countsApart(end)) {
            counted.reject(reject, end);
        }
        rejects.add(reject);
    }

    @Override
    public void skip(long end) {
        all.skip(end);
        if (countsApart(end)) {
            counted.skip(end);
        }
    }

    @Override
    public void drop(long lineNo, int lineCount, long end) {
        all.drop(lineNo, lineCount, end);
        if (countsApart(end)) {
            counted.drop(lineNo, lineCount, end);
        }
    }

    /** Fills the columns that no parser knows. */
    static void place(Row row, long id, long sourceId, boolean provisional) {
        row.setInteger(Column.ID, id);
        row.setInteger(Column.SOURCE_ID, sourceId);
        if (provisional) {
            row.setInteger(Column.PROVISIONAL, 1);
        }
    }

    Block.Counts counts() {
        return new Block.Counts(
                all.ok(),
                all.bad(),
                all.skipped(),
                all.dropped(),
                prunedLines,
                0,
                prunedLines > 0 ? plan.pruned.before : 0);
    }

    Block.TimeRange times() {
        String modified = Times.format(modifiedAt.getEpochSecond());
        return minTime > maxTime
                ? new Block.TimeRange(null, null, modified)
                : new Block.TimeRange(Times.format(minTime), Times.format(maxTime), modified);
    }

    private boolean countsApart(long end) {
        return counted != all && end > plan.countFrom;
    }
}
