package dev.logledger.ledger.store;

import dev.logledger.parse.chunks.Chunk;
import dev.logledger.parse.chunks.Lines;
import dev.logledger.parse.records.RecordLimits;
import dev.logledger.parse.redaction.Redaction;
import dev.logledger.parse.redaction.Redactor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The records that were erased, to keep them from coming back. A mark is too short to tell a line by, so its place, a
 * neighbour's mark or its digest must agree too. Immutable.
 */
public final class ErasedRecords {
    public static final ErasedRecords NONE = new ErasedRecords(List.of(), Redaction.NONE);

    /** A shorter start of a line may be that of many others too. */
    private static final int TELLING_BYTES = 64;

    private final Map<Integer, List<ErasedRecord>> byFirstMark = new HashMap<>();
    private final List<ErasedRecord> unfinished;

    private final Redactor redactor;

    ErasedRecords(List<ErasedRecord> records, Redaction redaction) {
        redactor = new Redactor(redaction);
        records.forEach(record -> byFirstMark
                .computeIfAbsent(record.marks()[0], mark -> new ArrayList<>())
                .add(record));
        unfinished = records.stream().filter(record -> record.openBytes() > 0).toList();
    }

    public boolean hasLine(long sourceId, long lineNo) {
        return byFirstMark.values().stream()
                .flatMap(List::stream)
                .anyMatch(record -> record.sourceId() == sourceId && record.lineNo() == lineNo);
    }

    public boolean isEmpty() {
        return byFirstMark.isEmpty();
    }

    /**
     * Returns a chunk of a source's own text with the erased records emptied.
     *
     * @param marks those of its lines
     */
    public Chunk removeFrom(Chunk chunk, int[] marks, long sourceId, DigestKey key) {
        if (isEmpty()) {
            return chunk;
        }
        BitSet erased = new BitSet();
        LineMarks lineMarks = new LineMarks(key);
        for (Lines lines = new Lines(chunk); lines.advance(); ) {
            int line = (int) (lines.number() - chunk.start().linesBefore() - 1);
            for (ErasedRecord record : byFirstMark.getOrDefault(marks[line], List.of())) {
                if (!erased.get(line)
                        && (isAt(record, sourceId, lines)
                                || hasNeighbour(record, marks, line)
                                || hasDigest(record, lines, key))) {
                    erased.or(linesOf(record, marks, line));
                }
            }
            for (ErasedRecord record : unfinished) {
                if (isGrownFrom(record, lines, lineMarks, key)) {
                    erased.set(line);
                }
            }
        }
        return erased.isEmpty() ? chunk : chunk.erasing(erased, chunk.lineStarts());
    }

    /** Whether the line starts with one that was erased while it was being written, in this source or in a copy. */
    private static boolean isGrownFrom(ErasedRecord record, Lines lines, LineMarks marks, DigestKey key) {
        int end = lines.start() + record.openBytes();
        boolean isAtItsLine = record.lineNo() == lines.number();
        return end <= lines.next()
                && (isAtItsLine || record.openBytes() >= TELLING_BYTES)
                && marks.ofLine(lines.bytes(), lines.start(), end) == record.marks()[0]
                && (isAtItsLine
                        || ErasedRecord.digestOf(lines.bytes(), lines.start(), end, key)
                                .equals(record.digest()));
    }

    private static boolean isAt(ErasedRecord record, long sourceId, Lines lines) {
        return record.sourceId() == sourceId && record.lineNo() == lines.number();
    }

    private static boolean hasNeighbour(ErasedRecord record, int[] marks, int line) {
        boolean isLast = line + 1 == marks.length;
        Integer next = record.marks().length > 1 ? Integer.valueOf(record.marks()[1]) : record.markAfter();
        return (line > 0 && Objects.equals(record.markBefore(), marks[line - 1]))
                || (!isLast && Objects.equals(next, marks[line + 1]));
    }

    private boolean hasDigest(ErasedRecord record, Lines lines, DigestKey key) {
        byte[] line = Arrays.copyOfRange(lines.bytes(), lines.start(), lines.end());
        return Stream.of(line, redactor.redact(line))
                .anyMatch(
                        text -> ErasedRecord.digestOf(text, 0, text.length, key).equals(record.digest()));
    }

    /** Returns the record's lines from {@code first} on, between which another stream's may stand, or none unless all are there. */
    private static BitSet linesOf(ErasedRecord record, int[] marks, int first) {
        BitSet lines = new BitSet();
        int found = 0;
        int limit = Math.min(marks.length, first + record.marks().length + RecordLimits.LINES_BETWEEN_PIECES);
        for (int line = first; line < limit && found < record.marks().length; line++) {
            if (marks[line] == record.marks()[found]) {
                lines.set(line);
                found++;
            }
        }
        return found == record.marks().length ? lines : new BitSet();
    }
}
