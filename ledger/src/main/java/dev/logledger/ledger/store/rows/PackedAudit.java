package dev.logledger.ledger.store.rows;

import dev.logledger.ledger.columns.Batch;
import dev.logledger.ledger.columns.Texts;
import dev.logledger.ledger.store.account.Block;
import dev.logledger.ledger.store.account.RowIds;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.time.Times;
import dev.logledger.parse.row.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The checks of {@link RowAudit} for packed rows, which SQL cannot read. A value of another type than its column's is never packed. */
final class PackedAudit {
    private final PackedRows packed;

    PackedAudit(PackedRows packed) {
        this.packed = packed;
    }

    long count() {
        long[] count = {0};
        packed.forEach(RowIds.between(1, Long.MAX_VALUE), (segment, row) -> ++count[0] > 0);
        return count[0];
    }

    Optional<Map.Entry<Long, String>> lineAndTimeAtEnd(Block block, boolean isLast) {
        List<Map.Entry<Long, String>> found = new ArrayList<>();
        PackedRows.Visitor visitor = (segment, row) -> {
            long second = segment.batch.number(Column.TIMESTAMP, row);
            return second == Batch.ABSENT
                    || !found.add(Map.entry(segment.batch.number(Column.LINE_NO, row), Times.format(second)));
        };
        boolean hasNone =
                isLast ? packed.forEachFromEnd(block.rowIds(), visitor) : packed.forEach(block.rowIds(), visitor);
        return hasNone ? Optional.empty() : Optional.of(found.get(0));
    }

    /** The lists of the result may be added to. */
    RowAudit.Survey survey(Block block, RowAudit.TimeLimits times) {
        long earliest = secondOf(times.earliest(), Long.MIN_VALUE);
        long latest = secondOf(times.latest(), Long.MAX_VALUE);
        long written = secondOf(times.written(), Long.MAX_VALUE);
        long[] rowsAndLines = {0, 0};
        List<RowAudit.OddRow> oddRows = new ArrayList<>();
        List<Long> incompleteRequests = new ArrayList<>();
        packed.forEach(block.rowIds(), (segment, row) -> {
            Batch batch = segment.batch;
            long id = batch.number(Column.ID, row);
            long lineNo = batch.number(Column.LINE_NO, row);
            if (batch.number(Column.SOURCE_ID, row) == block.sourceId() && block.idOf(lineNo) == id) {
                rowsAndLines[0]++;
                rowsAndLines[1] += Math.max(0, batch.number(Column.LINE_COUNT, row));
            }
            long second = batch.number(Column.TIMESTAMP, row);
            boolean isTimed = second != Batch.ABSENT;
            RowAudit.Oddity oddity = isImpossible(batch, row)
                    ? RowAudit.Oddity.IMPOSSIBLE_VALUE
                    : isTimed ? oddityOf(second, earliest, latest, written) : null;
            if (oddity != null) {
                oddRows.add(new RowAudit.OddRow(id, lineNo, isTimed ? Times.format(second) : null, oddity));
            }
            if (isIncompleteRequest(batch, row)) {
                incompleteRequests.add(id);
            }
            return true;
        });
        return new RowAudit.Survey(rowsAndLines[0], rowsAndLines[1], oddRows, incompleteRequests);
    }

    private static RowAudit.@Nullable Oddity oddityOf(long second, long earliest, long latest, long written) {
        return second < earliest || second > latest
                ? RowAudit.Oddity.OUTSIDE_SPAN
                : second > written ? RowAudit.Oddity.AFTER_WRITING : null;
    }

    private static boolean isImpossible(Batch batch, int row) {
        long status = batch.number(Column.STATUS, row);
        long bytes = batch.number(Column.BYTES, row);
        return (status != Batch.ABSENT && (status < 100 || status > 999)) || (bytes != Batch.ABSENT && bytes < 0);
    }

    private static boolean isIncompleteRequest(Batch batch, int row) {
        if (batch.number(Column.IS_REQUEST, row) != 1) {
            return false;
        }
        boolean hasIp = has(batch, Column.IP, row);
        boolean hasStatus = batch.number(Column.STATUS, row) != Batch.ABSENT;
        return !(hasIp && hasStatus)
                && (hasIp
                        || hasStatus
                        || has(batch, Column.METHOD, row)
                        || batch.number(Column.BYTES, row) != Batch.ABSENT);
    }

    private static boolean has(Batch batch, Column text, int row) {
        return batch.texts(text).codes()[row] != Texts.ABSENT || batch.isEmptyText(text, row);
    }

    private static long secondOf(String time, long otherwise) {
        byte[] text = Bytes.of(time);
        long second = new StoredTimes().secondOf(text, 0, text.length);
        return second == Batch.ABSENT ? otherwise : second;
    }
}
