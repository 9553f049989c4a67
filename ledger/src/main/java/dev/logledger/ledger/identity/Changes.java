package dev.logledger.ledger.identity;

import dev.logledger.ledger.store.KnownFile;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.Source;
import dev.logledger.parse.files.Evidence;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Classifies an input that does not simply continue its ancestor: the file may have been edited or truncated. */
final class Changes {

    /**
     * A stream may be several growing logs joined by {@code cat}. One with more shared runs than this is taken to be
     * filtered.
     */
    private static final int MOST_RUNS_IN_A_STREAM = 32;

    private static final int FEWEST_TIMED_LINES = 8;
    private static final int FEWEST_UNTIMED_LINES = 100;

    private final Ledger ledger;
    private final Identifier.Subject input;
    private final TimeComparison times;

    Changes(Ledger ledger, Identifier.Subject input) {
        this.ledger = ledger;
        this.input = input;
        times = new TimeComparison(ledger, input);
    }

    /**
     * Whether the runs are distinctive, or cover too much of the file to be a banner that the next file at its path
     * repeats.
     */
    static boolean isSubstantial(List<SharedRun> runs, KnownFile file) {
        Evidence evidence = evidenceOf(runs);
        long covered = coveredLines(runs);
        // Untimed lines at the start alone may be a banner of any length, as when each run of a job overwrites its log.
        boolean isMoreThanABanner = evidence.hasTimedLine()
                ? evidence.differentLines() >= FEWEST_TIMED_LINES
                : evidence.isVaried()
                        && covered >= FEWEST_UNTIMED_LINES
                        && runs.stream().anyMatch(run -> run.start().linesBefore() > 0 || run.reachesInputEnd());
        return evidence.isDistinctive()
                || (isMoreThanABanner
                        && 2 * covered >= file.lastLine() - file.trim().lines());
    }

    /**
     * Whether the input is an edited version of the ancestor.
     *
     * @param overlaps the overlaps that the input's content proves without regard to descent
     */
    boolean isEdit(Ancestor ancestor, List<SharedRun> shared, List<Overlap> overlaps) throws IOException {
        if (ancestor.link() == Ancestor.Link.WEAK
                || ancestor.isStillThere()
                || !overlapsWith(ancestor, shared).isEmpty()) {
            return false;
        }
        if (!isTrusted(ancestor, shared)) {
            return ancestor.link() == Ancestor.Link.CERTAIN && times.areTheSame(ancestor);
        }
        // Two cases are not edits: a window on the log under a new heading, and the file concatenated with other loaded
        // files.
        boolean windowed = shared.size() == 1
                && shared.get(0).reachesStoredEnd()
                && shared.get(0).offset() > ancestor.file().trim().lines()
                && !startsWithOldLine(shared.get(0));
        boolean joined = coveredLines(shared)
                        >= ancestor.source().wholeLines()
                                - ancestor.file().trim().lines()
                && (ledger.blocks.hasOverlap(ancestor.source().id())
                        || overlaps.stream()
                                .anyMatch(overlap -> overlap.holder().id()
                                        != ancestor.source().id()));
        return !windowed && !joined;
    }

    /** Returns the shared runs that descent proves to be overlaps, even though the input diverges after them. */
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

    /** Whether the input is an edited version of a source whose own file is gone or was refused as edited. */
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

    /**
     * Whether the input's first timestamp before the run is earlier than the source's last. That indicates an edited
     * log line, since a heading has either no timestamp or the time at which it was written.
     */
    private boolean startsWithOldLine(SharedRun run) throws IOException {
        Optional<String> first = times.firstAfter(new Place(0, 0), run.start().linesBefore());
        Optional<String> last = ledger.blocks.lastTime(run.source().id());
        return first.isPresent() && last.isPresent() && first.get().compareTo(last.get()) < 0;
    }

    /** Whether the runs confirm descent. Metadata is not enough: any log can be piped in, and inodes are reused. */
    private boolean isTrusted(Ancestor ancestor, List<SharedRun> runs) {
        Evidence evidence = evidenceOf(runs);
        if (ancestor.link() != Ancestor.Link.CERTAIN || (input.isStream() && evidence.hasTimedLine())) {
            return evidence.isDistinctive();
        }
        return isSubstantial(runs, ancestor.file());
    }

    /**
     * Whether the leading run reaches the ancestor's last line. Such an input can still fail to be a continuation:
     * another copy may have extended the source, or the input may start inside the source's last record.
     */
    private boolean holdsAllItHad(SharedRun leading, Ancestor ancestor) {
        return leading.sourceEnd() >= ancestor.file().lastLine()
                && ancestor.isConfirmedBy(leading.evidence())
                && (leading.offset() == ancestor.file().trim().lines() || leading.isTelling());
    }

    /**
     * Whether the file was truncated, as by a power cut, and then grew again. Unlike after an edit, none of the lost
     * lines reappear, and the new lines have later timestamps.
     */
    private boolean lostItsLastLines(SharedRun leading, Ancestor ancestor, List<SharedRun> shared) throws IOException {
        boolean resumes = shared.stream()
                .anyMatch(run -> run.start().linesBefore() >= leading.end().linesBefore()
                        && run.sourceEnd() > leading.sourceEnd()
                        && (run.evidence().hasTimedLine() || !leading.evidence().hasTimedLine()));
        if (resumes || !isTrusted(ancestor, List.of(leading))) {
            return false;
        }
        Optional<String> next = times.firstAfter(leading.end(), Long.MAX_VALUE);
        Optional<String> lost = ledger.blocks.lastTime(ancestor.source().id());
        // If the run reaches the stored end, at most a partial line was lost, so the timestamps do not matter.
        int order = next.isEmpty() || lost.isEmpty() ? 1 : next.get().compareTo(lost.get());
        return order > 0 || leading.reachesStoredEnd();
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
