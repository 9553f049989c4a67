package dev.logledger.ledger.summary;

import dev.logledger.ledger.columns.Batch;
import dev.logledger.ledger.columns.Rows;
import dev.logledger.ledger.store.Segment;
import dev.logledger.ledger.store.SegmentsTable;
import dev.logledger.parse.row.Column;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** The rows after the last stored segment, as far as they have been gathered in memory. */
final class OpenSegment {
    private final Batch batch = new Batch();
    private final List<Long> provisionalIds = new ArrayList<>();
    private long afterId;
    private long lastId;
    private long pageBytes;

    void restartAfter(long id) {
        batch.clear();
        pageBytes = 0;
        provisionalIds.clear();
        afterId = id;
        lastId = id;
    }

    boolean isEmpty() {
        return lastId == afterId;
    }

    boolean isFull(int mostRows) {
        return batch.size() >= mostRows || textBytes() >= Segment.MOST_TEXT_BYTES;
    }

    /** The rows must be in the order of their ids. */
    void add(Rows rows) {
        if (!rows.isEmpty()) {
            LongStream.of(rows.noted(Column.PROVISIONAL, true).valuesOf(Column.ID))
                    .forEach(provisionalIds::add);
            take(rows.noted(Column.PROVISIONAL, false));
            lastId = Math.max(lastId, rows.numbers(Column.ID)[rows.indexes()[rows.size() - 1]]);
        }
    }

    /** Adds rows that a segment held, and widens the range to that segment's end. */
    void addStored(Rows rows, long end) {
        take(rows);
        lastId = end;
    }

    Rows rows() {
        return batch.rows();
    }

    /** A segment that is ready to be stored. */
    record Encoded(Segment segment, Map<Column, byte[]> columns, List<Long> provisionalIds) {
        Segment store(SegmentsTable segments) {
            provisionalIds.forEach(segments::leaveOut);
            segments.put(segment, columns);
            return segment;
        }
    }

    Encoded encode() {
        Map<Column, byte[]> columns = new EnumMap<>(Column.class);
        Batch.STORED.forEach(column -> columns.put(column, batch.encode(column)));
        return new Encoded(
                Segment.of(afterId, lastId, batch.rows(), textBytes()), columns, List.copyOf(provisionalIds));
    }

    private void take(Rows rows) {
        batch.addAll(rows);
        pageBytes += rows.byteCount(Column.HOST) + rows.byteCount(Column.PATH);
    }

    /** A few long hosts and paths can make many pages, whose totals hold each pair, so those count in part for every row. */
    private long textBytes() {
        return batch.textBytes() + pageBytes / 4;
    }
}
