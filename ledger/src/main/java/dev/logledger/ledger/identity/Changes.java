package dev.logledger.ledger.identity;

import dev.logledger.ledger.source.LineReader;
import dev.logledger.ledger.store.Block;
import dev.logledger.ledger.store.KnownFile;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.Source;
import dev.logledger.ledger.store.StoredRecord;
import dev.logledger.parse.input.Position;
import dev.logledger.parse.value.Evidence;
import dev.logledger.parse.value.Times;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Explains an input that does not simply continue the file that it descends from: it was edited, or lost its last lines. */
final class Changes {

    /** A stream may be several growing logs, joined by {@code cat}. Past so many runs it is a filtered one. */
    private static final int MOST_RUNS_IN_A_STREAM = 32;

    private static final int LINES_SEARCHED_FOR_TIME = 200;

    private final Ledger ledger;
    private final Identifier.Subject input;

    Changes(Ledger ledger, Identifier.Subject input) {
        this.ledger = ledger;
        this.input = input;
    }

    /** Whether the runs are too much of what a file held to be a banner that it shares with the next file at its path. */
    static boolean isSubstantial(List<SharedRun> runs, KnownFile file) {
        Evidence evidence = evidenceOf(runs);
        return evidence.isDistinctive()
                || ((evidence.hasTimedLine() || evidence.isVaried())
                        && 2 * coveredLines(runs)
                                >= file.lastLine() - file.trim().lines());
    }

    /** @param overlaps what the input's distinctive lines show by themselves */
    boolean isEdit(Ancestor ancestor, List<SharedRun> shared, List<Overlap> overlaps) throws IOException {
        if (ancestor.link() == Ancestor.Link.WEAK
                || ancestor.isStillThere()
                || !overlapsWith(ancestor, shared).isEmpty()) {
            return false;
        }
        if (!isTrusted(ancestor, shared)) {
            return ancestor.link() == Ancestor.Link.CERTAIN && hasSameTimes(ancestor);
        }
        // A window under a heading of its own, or the file joined to others that are loaded, has changed nothing.
        boolean windowed = shared.size() == 1
                && shared.get(0).reachesStoredEnd()
                && shared.get(0).offset() > ancestor.file().trim().lines();
        boolean joined = coveredLines(shared)
                        >= ancestor.source().wholeLines()
                                - ancestor.file().trim().lines()
                && (ledger.blocks.hasOverlap(ancestor.source().id())
                        || overlaps.stream()
                                .anyMatch(overlap -> overlap.holder().id()
                                        != ancestor.source().id()));
        return !windowed && !joined;
    }

    /** The runs that descent shows to be overlaps, though the input goes on differently after them. */
    List<SharedRun> overlapsWith(Ancestor ancestor, List<SharedRun> shared) throws IOException {
        if (ancestor.link() == Ancestor.Link.WEAK || ancestor.isStillThere()) {
            return List.of();
        }
        SharedRun leading = shared.stream()
                .filter(run -> run.start().linesBefore() == 0 && run.lines() > 0)
                .max(Comparator.comparing(SharedRun::lines))
                .orElse(null);
        if (leading != null && (holdsAllItHad(leading, ancestor) || lostItsLastLines(leading, ancestor, shared))) {
            return List.of(leading);
        }
        return input.isStream() && shared.size() <= MOST_RUNS_IN_A_STREAM && isTrusted(ancestor, shared)
                ? shared.stream().filter(SharedRun::isTelling).toList()
                : List.of();
    }

    /** The source's own file is gone or refused, and this is much of it with changes. */
    boolean isEditUnderAnotherName(Source source, List<SharedRun> shared) {
        if (input.isStream()
                || !evidenceOf(shared).isDistinctive()
                || shared.stream().anyMatch(run -> run.lines() >= source.wholeLines())) {
            return false;
        }
        boolean refused =
                ledger.files.holding(source.id()).stream().anyMatch(file -> file.role() == KnownFile.Role.EDITED);
        boolean resumes = shared.stream()
                .anyMatch(run -> run.reachesAnEnd() && run.start().linesBefore() > 0 && run.sourceStart() > 0);
        return 2 * coveredLines(shared) >= source.lineCount()
                && (refused || (resumes && shared.size() > 1 && !Descent.hasOwnFile(ledger, source)));
    }

    /** Any stream may come through standard input, and any file may get an inode that was another's. */
    private boolean isTrusted(Ancestor ancestor, List<SharedRun> runs) {
        Evidence evidence = evidenceOf(runs);
        if (ancestor.link() != Ancestor.Link.CERTAIN || (input.isStream() && evidence.hasTimedLine())) {
            return evidence.isDistinctive();
        }
        return isSubstantial(runs, ancestor.file());
    }

    /** Another copy went further and extended the source, or the input starts inside its last record. */
    private boolean holdsAllItHad(SharedRun leading, Ancestor ancestor) {
        return leading.sourceEnd() >= ancestor.file().lastLine()
                && ancestor.isConfirmedBy(leading.evidence())
                && (leading.offset() == ancestor.file().trim().lines() || leading.isTelling());
    }

    /** After a power cut, nothing of the lost lines comes back, and what follows is later than them. An edited line is not. */
    private boolean lostItsLastLines(SharedRun leading, Ancestor ancestor, List<SharedRun> shared) throws IOException {
        boolean resumes = shared.stream()
                .anyMatch(run -> run.start().linesBefore() >= leading.end().linesBefore()
                        && run.sourceEnd() > leading.sourceEnd()
                        && (run.evidence().hasTimedLine() || !leading.evidence().hasTimedLine()));
        if (resumes || !isTrusted(ancestor, List.of(leading))) {
            return false;
        }
        Optional<String> next =
                firstTime(new Position(leading.end().offset(), leading.end().linesBefore(), false, ""));
        Optional<String> lost = ledger.blocks.lastTime(ancestor.source().id());
        // Only half of a line is lost if the source had no more than that.
        int order = next.isEmpty() || lost.isEmpty() ? 1 : next.get().compareTo(lost.get());
        return order > 0 || leading.reachesStoredEnd();
    }

    /** An edit of every line, as when addresses are scrubbed, leaves the first and last times at their line numbers. */
    private boolean hasSameTimes(Ancestor ancestor) throws IOException {
        long trimmed = ancestor.file().trim().lines();
        StoredRecord first = timedRow(ancestor.source(), false).orElse(null);
        StoredRecord last = timedRow(ancestor.source(), true).orElse(null);
        if (first == null || last == null || Objects.equals(first.time(), last.time())) {
            return false;
        }
        Times times = input.times();
        try (LineReader line = new LineReader(input.content(), Position.START)) {
            while (line.advance()) {
                long lineNo = trimmed + line.linesBefore() + 1;
                if (lineNo == first.lineNo() || lineNo == last.lineNo()) {
                    StoredRecord row = lineNo == first.lineNo() ? first : last;
                    boolean same = timeOf(line, times).equals(Optional.ofNullable(row.time()));
                    if (!same || row == last) {
                        return same;
                    }
                }
            }
        }
        return false;
    }

    private Optional<StoredRecord> timedRow(Source source, boolean last) {
        List<Block> blocks = new ArrayList<>(ledger.blocks.of(source.id()));
        if (last) {
            Collections.reverse(blocks);
        }
        return blocks.stream()
                .filter(block -> block.times().min() != null && !block.counts().isErased())
                .findFirst()
                .flatMap(block -> ledger.logs.timedRow(block, last));
    }

    private Optional<String> firstTime(Position start) throws IOException {
        Times times = input.times();
        try (LineReader line = new LineReader(input.content(), start)) {
            for (int count = 0; count < LINES_SEARCHED_FOR_TIME && line.advance(); count++) {
                Optional<String> time = timeOf(line, times);
                if (time.isPresent()) {
                    return time;
                }
            }
        }
        return Optional.empty();
    }

    private static Optional<String> timeOf(LineReader line, Times times) {
        return times.find(line.bytes(), line.from(), line.to()).stream()
                .mapToObj(Times::format)
                .findFirst();
    }

    private static Evidence evidenceOf(List<SharedRun> runs) {
        Evidence all = new Evidence();
        runs.forEach(run -> all.add(run.evidence()));
        return all;
    }

    /** How many of the source's lines are in any of the runs. */
    static long coveredLines(List<SharedRun> runs) {
        long covered = 0;
        long end = 0;
        for (SharedRun run : runs.stream()
                .sorted(Comparator.comparing(SharedRun::sourceStart))
                .toList()) {
            covered += Math.max(0, run.sourceEnd() - Math.max(end, run.sourceStart()));
            end = Math.max(end, run.sourceEnd());
        }
        return covered;
    }
}
