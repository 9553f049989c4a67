package dev.logledger.ledger.load;

import dev.logledger.ledger.proof.SourceBytes;
import dev.logledger.ledger.store.Block;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.ReadingsTable;
import dev.logledger.parse.ChunkParser;
import dev.logledger.parse.Reading;
import dev.logledger.parse.input.Lines;
import dev.logledger.parse.record.Column;
import dev.logledger.parse.record.RecordSink;
import dev.logledger.parse.record.Reject;
import dev.logledger.parse.record.RejectKind;
import dev.logledger.parse.record.Row;
import dev.logledger.parse.record.Tally;
import dev.logledger.parse.text.Bytes;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Parses one block's rejects again. A record that is a row now gets the id that was kept free for it. */
final class RejectReplay implements RecordSink {
    private record Stored(long lineNo, int lineCount, long byteOffset, String kind, byte @Nullable [] raw) {}

    private final Ledger ledger;
    private final Block block;
    private final Reading reading;
    private final SourceBytes sourceBytes;
    private final Tally tally;
    private @Nullable Stored replaying;
    private @Nullable Optional<byte[]> blockBytes;
    private long okLines;
    private long droppedLines;
    private String minTime = "~";
    private String maxTime = "";

    /** @param tally counts the lines that are parsed again */
    RejectReplay(Ledger ledger, Block block, Reading reading, SourceBytes sourceBytes, Tally tally) {
        this.ledger = ledger;
        this.block = block;
        this.reading = reading;
        this.sourceBytes = sourceBytes;
        this.tally = tally;
    }

    /** Returns how many rejected lines could not be parsed again. */
    long replay() {
        long before = tally.lines();
        // The lines of a container's record need not be next to each other, so its bytes are no stretch of the source.
        List<Stored> rejects = ledger.sql.list(
                "SELECT line_no, line_count, byte_offset, kind, raw FROM rejects WHERE source_id = ? AND line_no BETWEEN ? AND ? AND (line_count = 1 OR kind = 'pipeline') ORDER BY line_no",
                row -> new Stored(row.getLong(1), row.getInt(2), row.getLong(3), row.getString(4), row.getBytes(5)),
                block.sourceId(),
                block.extent().firstLine(),
                block.extent().lastLine());
        ChunkParser parser = new ChunkParser(reading, block.modifiedAt());
        for (Stored reject : rejects) {
            replaying = reject;
            bytesOf(reject).ifPresent(bytes -> parser.parseAlone(bytes, reject.lineNo, reject.byteOffset, this));
        }
        if (okLines + droppedLines > 0) {
            ledger.blocks.countAsMended(
                    block,
                    okLines,
                    droppedLines,
                    maxTime.isEmpty() ? null : minTime,
                    maxTime.isEmpty() ? null : maxTime);
        }
        return block.counts().bad() - block.counts().prunedBad() - (tally.lines() - before);
    }

    @Override
    public void row(Row row, long end) {
        long lineNo = row.integer(Column.LINE_NO);
        long offset = row.integer(Column.BYTE_OFFSET);
        if (!takeReject(lineNo, row.integer(Column.LINE_COUNT))) {
            return;
        }
        tally.row(row, end);
        Batch.place(row, block.idOf(lineNo), block.sourceId(), block.extent().provisional());
        ledger.logs.insert(row.values());
        ledger.readings.add(new ReadingsTable.Replayed(
                block.idOf(lineNo), ledger.readings.idOf(reading), offset, (int) (end - offset)));
        okLines += row.integer(Column.LINE_COUNT);
        if (row.has(Column.TIMESTAMP)) {
            String time = row.text(Column.TIMESTAMP);
            minTime = time.compareTo(minTime) < 0 ? time : minTime;
            maxTime = time.compareTo(maxTime) > 0 ? time : maxTime;
        }
    }

    @Override
    public void drop(long lineNo, int lineCount, long end) {
        if (takeReject(lineNo, lineCount)) {
            tally.drop(lineNo, lineCount, end);
            droppedLines += lineCount;
        }
    }

    /** It keeps the reason that it got among its neighbours. */
    @Override
    public void reject(Reject reject, long end) {
        tally.reject(reject, end);
    }

    @Override
    public void skip(long end) {}

    /** Deletes the reject, unless these lines are only a part of it. */
    private boolean takeReject(long lineNo, long lineCount) {
        boolean whole = replaying != null && replaying.lineNo == lineNo && replaying.lineCount == lineCount;
        if (whole) {
            ledger.rejects.delete(block.sourceId(), lineNo, lineNo);
        }
        return whole;
    }

    private Optional<byte[]> bytesOf(Stored reject) {
        if (reject.raw != null && !reject.kind.equals(RejectKind.TOO_LONG.label())) {
            return Optional.of(reject.raw);
        }
        // A line under a W3C header cannot be read without its neighbours.
        if (block.extent().end().insideLongLine()
                || reject.lineCount > 1
                || !block.extent().end().carry().isEmpty()) {
            return Optional.empty();
        }
        blockBytes = blockBytes != null ? blockBytes : sourceBytes.of(block);
        int from = (int) (reject.byteOffset - block.extent().offset());
        return blockBytes.map(bytes -> Arrays.copyOfRange(
                bytes, from, Lines.textEnd(bytes, from, Bytes.indexOf(bytes, from, bytes.length, '\n'))));
    }
}
