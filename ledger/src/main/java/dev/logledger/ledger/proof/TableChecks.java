package dev.logledger.ledger.proof;

import dev.logledger.ledger.source.StoredLines;
import dev.logledger.ledger.store.Block;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.RowIds;
import dev.logledger.ledger.store.Source;
import dev.logledger.ledger.store.SourceLine;
import dev.logledger.ledger.store.query.Audit;
import dev.logledger.parse.chunks.Position;
import dev.logledger.parse.formats.time.Times;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The checks that need only the tables: that every line is accounted for, and that values are in range. */
final class TableChecks {
    /** Logs are nearly in order, so a time this far outside its source's span suggests a wrong clock. */
    private static final Duration FAR = Duration.ofDays(1);

    private static final Duration CLOCK_SKEW = Duration.ofMinutes(5);

    private final Ledger ledger;
    private final Audit audit;
    private final Verdict completeness;
    private final Verdict consistency;
    private final Verdict timeliness;
    private long rowsSeen;
    private long rejectsSeen;

    TableChecks(Ledger ledger, Verdicts verdicts) {
        this.ledger = ledger;
        audit = new Audit(ledger);
        completeness = verdicts.of(Quality.COMPLETENESS);
        consistency = verdicts.of(Quality.CONSISTENCY);
        timeliness = verdicts.of(Quality.TIMELINESS);
    }

    void check(Source source, List<Block> blocks) {
        List<String> span = span(blocks);
        Position position = Position.START;
        for (Block block : blocks) {
            if (block.extent().offset() != position.offset()
                    || block.extent().firstLine() != position.linesBefore() + 1) {
                completeness.fail(source.describe() + " has a gap after line " + position.linesBefore());
            }
            position = block.extent().end();
            checkCounts(source, block);
            block.rowIds().ranges().forEach(range -> checkValues(source, block, range, span));
            Optional.ofNullable(block.storedAs()).ifPresent(storedAs -> checkOverlap(source, block, storedAs));
        }
        if (position.linesBefore() != source.lineCount() || position.offset() != source.byteCount()) {
            completeness.fail(
                    source.describe() + " should have " + source.lineCount() + " lines in " + source.byteCount()
                            + " bytes, but its blocks have " + position.linesBefore() + " in " + position.offset());
        }
        completeness.countChecked(source.lineCount());
    }

    /** Fails if any row or reject belongs to no block. Call this after checking all sources. */
    void checkLeftovers() {
        long rows = audit.allRows() - rowsSeen;
        long rejects = audit.allRejects() - rejectsSeen;
        if (rows != 0 || rejects != 0) {
            completeness.fail(rows + " rows and " + rejects + " rejects belong to no line of any source");
        }
    }

    private void checkCounts(Source source, Block block) {
        Block.Extent extent = block.extent();
        Block.Counts counts = block.counts();
        long okLines = counts.prunedOk();
        for (RowIds.Range range : block.rowIds().ranges()) {
            Audit.Count rows = audit.rows(block, range);
            rowsSeen += rows.records();
            okLines += rows.lines();
            consistency.countChecked(rows.records());
            timeliness.countChecked(rows.records());
        }
        Audit.Count rejects = audit.rejects(block);
        rejectsSeen += rejects.records();
        long badLines = rejects.lines() + counts.prunedBad();
        if (okLines != counts.ok()
                || badLines != counts.bad()
                || okLines + badLines + counts.skipped() + counts.dropped()
                        != (block.isOverlap() ? 0 : extent.lineCount())) {
            completeness.fail("lines " + extent.firstLine() + " to " + extent.lastLine() + " of " + source.describe()
                    + " were loaded as ok=" + counts.ok() + " bad=" + counts.bad() + ", but the tables hold ok="
                    + okLines + " bad=" + badLines);
        }
    }

    /** Checks that the source which an overlap points to still has those lines; it may have been replaced. */
    private void checkOverlap(Source source, Block block, SourceLine storedAs) {
        int[] marks = ledger.blocks.marks(block).values();
        String which =
                "lines " + block.extent().firstLine() + " to " + block.extent().lastLine() + " of " + source.describe()
                        + " are an overlap with source " + storedAs.sourceId();
        StoredLines holder = new StoredLines(ledger, storedAs.sourceId());
        if (ledger.sources.byId(storedAs.sourceId()).isEmpty()) {
            completeness.fail(which + ", which is gone");
        } else if (IntStream.range(0, marks.length)
                .anyMatch(
                        line -> holder.markAfter(storedAs.linesBefore() + line).orElse(marks[line]) != marks[line])) {
            completeness.note(which + ", whose lines have changed since");
        }
    }

    private void checkValues(Source source, Block block, RowIds.Range ids, List<String> span) {
        for (Audit.OddRow row :
                audit.oddRows(ids, span.get(0), span.get(1), shift(block.times().modifiedAt(), CLOCK_SKEW))) {
            String which = Verifier.describeRow(row.id(), row.lineNo(), source);
            switch (row.oddity()) {
                case IMPOSSIBLE_VALUE ->
                    consistency.fail(which + " has a status, byte count or timestamp that is out of range");
                case OUTSIDE_SPAN ->
                    timeliness.note(
                            which + " is dated " + row.timestamp() + ", far from its source's first and last lines");
                case AFTER_WRITING ->
                    timeliness.note(which + " is dated " + row.timestamp() + ", after its file was last written");
            }
        }
    }

    /** Returns the earliest and latest plausible timestamps: the first and last rows' times, widened by {@code FAR}. */
    private List<String> span(List<Block> blocks) {
        List<RowIds.Range> forwards = blocks.stream()
                .flatMap(block -> block.rowIds().ranges().stream())
                .toList();
        List<RowIds.Range> backwards = new ArrayList<>(forwards);
        Collections.reverse(backwards);
        List<String> ends = Stream.concat(endTime(forwards, false).stream(), endTime(backwards, true).stream())
                .sorted()
                .toList();
        return ends.size() < 2 ? List.of("", "~") : List.of(shift(ends.get(0), FAR.negated()), shift(ends.get(1), FAR));
    }

    private Optional<String> endTime(List<RowIds.Range> ranges, boolean last) {
        return ranges.stream()
                .flatMap(ids -> audit.timeAtEnd(ids, last).stream())
                .findFirst();
    }

    private static String shift(String time, Duration by) {
        try {
            Instant shifted = Instant.parse(time).plus(by);
            return shifted.atOffset(ZoneOffset.UTC).getYear() > 9999 ? time : Times.format(shifted.getEpochSecond());
        } catch (DateTimeException tamperedWith) {
            return time;
        }
    }
}
