package dev.logledger.ledger.proof;

import dev.logledger.ledger.source.StoredLines;
import dev.logledger.ledger.store.Block;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.RowIds;
import dev.logledger.ledger.store.Source;
import dev.logledger.ledger.store.SourceLine;
import dev.logledger.ledger.store.query.Audit;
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

/** The checks of a block that need only the tables: that each line is accounted for, and that values are in range. */
final class TableChecks {
    /** Logs are nearly in order, so a time this far outside its source's span suggests a wrong clock. */
    private static final Duration FAR = Duration.ofDays(1);

    private static final Duration CLOCK_SKEW = Duration.ofMinutes(5);

    private final Ledger ledger;
    private final Audit audit;
    private final Source source;
    private final Block block;
    private final Verdict completeness;
    private final Verdict consistency;
    private final Verdict timeliness;
    long rowsSeen;
    long rejectsSeen;
    boolean mayHaveIncompleteRequests;

    TableChecks(Ledger ledger, Source source, Block block, Verdicts verdicts) {
        this.ledger = ledger;
        this.source = source;
        this.block = block;
        audit = new Audit(ledger);
        completeness = verdicts.of(Quality.COMPLETENESS);
        consistency = verdicts.of(Quality.CONSISTENCY);
        timeliness = verdicts.of(Quality.TIMELINESS);
    }

    /** Returns the earliest and latest plausible timestamps: the first and last rows' times, widened by {@code FAR}. */
    static List<String> span(Audit audit, List<Block> blocks) {
        List<RowIds.Range> forwards = blocks.stream()
                .flatMap(block -> block.rowIds().ranges().stream())
                .toList();
        List<RowIds.Range> backwards = new ArrayList<>(forwards);
        Collections.reverse(backwards);
        List<String> ends = Stream.concat(
                        endTime(audit, forwards, false).stream(), endTime(audit, backwards, true).stream())
                .sorted()
                .toList();
        return ends.size() < 2 ? List.of("", "~") : List.of(shift(ends.get(0), FAR.negated()), shift(ends.get(1), FAR));
    }

    /** @param span what {@link #span} gave for the block's source */
    void check(List<String> span) {
        Audit.TimeLimits limits = new Audit.TimeLimits(
                span.get(0), span.get(1), shift(block.times().modifiedAt(), CLOCK_SKEW));
        long okLines = block.counts().prunedOk();
        for (RowIds.Range range : block.rowIds().ranges()) {
            Audit.Survey survey = audit.survey(block, range, limits);
            rowsSeen += survey.own().records();
            okLines += survey.own().lines();
            if (survey.needsCloserLook()) {
                mayHaveIncompleteRequests = true;
                checkValues(range, limits);
            }
        }
        consistency.countChecked(rowsSeen);
        timeliness.countChecked(rowsSeen);
        checkCounts(okLines);
        Optional.ofNullable(block.storedAs()).ifPresent(this::checkOverlap);
    }

    private void checkCounts(long okLines) {
        Block.Extent extent = block.extent();
        Block.Counts counts = block.counts();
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
    private void checkOverlap(SourceLine storedAs) {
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

    private void checkValues(RowIds.Range ids, Audit.TimeLimits limits) {
        for (Audit.OddRow row : audit.oddRows(ids, limits)) {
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

    private static Optional<String> endTime(Audit audit, List<RowIds.Range> ranges, boolean last) {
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
