package dev.logledger.ledger.erase;

import dev.logledger.ledger.store.account.Block;
import dev.logledger.ledger.store.account.StoredRecord;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;

/** What goes from one block. Lines are counted from the block's first. */
final class Match {
    final Block block;

    /** All the lines that go. */
    final BitSet lines = new BitSet();

    /** Those of them in which something was found. */
    final BitSet hits = new BitSet();

    /** A source's matches are all found before any is erased, so the usual kind, a row of one line, takes only a bit. */
    private final BitSet rowsOfOneLine = new BitSet();

    private final Map<StoredRecord, int[]> otherRecords = new LinkedHashMap<>();

    Match(Block block) {
        this.block = block;
    }

    void add(StoredRecord record, BitSet ownLines) {
        int first = (int) (record.lineNo() - block.extent().firstLine());
        StoredRecord bounds =
                new StoredRecord(record.lineNo(), record.lineCount(), record.isRow(), null, null, record.isDeleted());
        if (bounds.equals(rowAt(first)) && ownLines.cardinality() == 1 && ownLines.nextSetBit(0) == first) {
            rowsOfOneLine.set(first);
        } else {
            otherRecords.put(bounds, ownLines.stream().toArray());
        }
        lines.or(ownLines);
    }

    /** Returns the records that go, each with its lines. */
    Map<StoredRecord, int[]> records() {
        Map<StoredRecord, int[]> records = new LinkedHashMap<>(otherRecords);
        rowsOfOneLine.stream().forEach(line -> records.put(rowAt(line), new int[] {line}));
        return records;
    }

    private StoredRecord rowAt(int line) {
        return new StoredRecord(block.extent().firstLine() + line, 1, true, null, null);
    }
}
