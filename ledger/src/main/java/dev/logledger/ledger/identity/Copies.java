package dev.logledger.ledger.identity;

import dev.logledger.ledger.store.Block;
import dev.logledger.ledger.store.KnownFile;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.Source;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Picks the shared runs that are copies. A run is a copy if all of these hold:
 *
 * <ol>
 *   <li>Chance cannot explain it: {@link #beyondChance}.
 *   <li>The two logs did not both have lines of their own before it: {@link #startsAsCopy}.
 *   <li>They do not go on differently after it: {@link #endingAsCopies}.
 * </ol>
 *
 * <p>Each condition treats the input and the source alike, so the answer does not depend on which was loaded first.
 * The third can stop holding when either grows, and {@link Recheck} then takes the answer back.
 */
final class Copies {

    /** When the input's lines were written. Only those of a stored source or of a file's text can be looked up. */
    interface Timeline {
        /** Returns the modification time of the input's file when it had the run's last line. */
        Instant modifiedAtEndOf(SharedRun run);

        /** Returns the last timestamp before the run. */
        Optional<String> timeBefore(SharedRun run);
    }

    private final Ledger ledger;
    private final LogHistory history;
    private final Source input;
    private final Timeline timeline;
    private final List<SharedRun> runs;

    /** Each answer depends on that for the rotation before, so a join of many rotations needs them remembered. */
    private final Map<SharedRun, Boolean> loggedTwice = new HashMap<>();

    /**
     * @param input the source that the input is or would become, which gives its log and its place among the rotations
     * @param runs all that the input shares with other sources
     */
    Copies(Ledger ledger, Source input, Timeline timeline, List<SharedRun> runs) {
        this.timeline = timeline;
        this.ledger = ledger;
        this.input = input;
        this.runs = runs;
        history = new LogHistory(ledger);
    }

    /**
     * @param headingLines how many lines may come before a run that starts the input; -1 if its start is stored already
     * @param isReadAgain tells the sources that were read at the input's own path
     */
    List<SharedRun> find(long headingLines, Predicate<Source> isReadAgain) {
        List<SharedRun> started = runs.stream()
                .sorted(Comparator.comparing(run -> run.source().id()))
                .filter(run -> run.evidence().hasTimedLine() || isReadAgain.test(run.source()))
                .filter(run -> startsAsCopy(run, run.start().linesBefore() <= headingLines))
                .toList();
        List<SharedRun> copies = beyondChance(endingAsCopies(started), isReadAgain);
        started.stream()
                .filter(run -> run.start().linesBefore() <= headingLines && !isReadAgain.test(run.source()))
                .filter(this::isRestored)
                .forEach(copies::add);
        return withLikeliestOriginal(copies);
    }

    /**
     * Returns the runs after which the input and the source do not go on differently: a file that does was never a
     * copy. In files that were joined, as by {@code cat}, each piece but the last ends where the next file starts.
     */
    List<SharedRun> endingAsCopies(List<SharedRun> candidates) {
        List<SharedRun> ending = new ArrayList<>();
        Map<Long, SharedRun> nextPieces = new HashMap<>();
        for (SharedRun run : candidates.stream()
                .sorted(Comparator.comparing(run -> -run.end().linesBefore()))
                .toList()) {
            boolean startsFile = startsSource(run);
            SharedRun next = nextPieces.get(run.end().linesBefore());
            if (run.reachesAnEnd()
                    || endsFileOfSource(run)
                    || (startsFile && next != null && hasGrownSinceJoin(run, next))) {
                ending.add(run);
                if (startsFile) {
                    nextPieces.put(run.start().linesBefore(), run);
                }
            }
        }
        return ending;
    }

    /** Whether the source's lines after the run can have been written after the input had its next piece. */
    private boolean hasGrownSinceJoin(SharedRun run, SharedRun next) {
        Instant joined = timeline.modifiedAtEndOf(next);
        boolean wasRotatedByThen = next.source().log().equals(run.source().log())
                && next.source().id() > run.source().id();
        return !wasRotatedByThen
                && Stream.concat(
                                ownFilesOf(run.source())
                                        .map(file -> file.state().modified()),
                                ledger.blocks.last(run.source().id()).map(Block::modifiedAt).stream())
                        .anyMatch(written -> !written.isBefore(joined));
    }

    /**
     * Where several logs have the lines at the input's start, keeps the one that the input is most likely a copy of.
     * The others will go on differently.
     */
    private List<SharedRun> withLikeliestOriginal(List<SharedRun> copies) {
        List<SharedRun> leading =
                copies.stream().filter(run -> run.start().linesBefore() == 0).toList();
        if (leading.size() > 1) {
            SharedRun best = Collections.max(
                    leading, Comparator.comparing(this::likeness).thenComparing(SharedRun::lines));
            boolean willCatchUp = ownFilesOf(best.source()).anyMatch(file -> !Descent.isAsLoaded(file));
            leading.stream()
                    .filter(run -> likeness(run) < likeness(best) && (willCatchUp || run.lines() <= best.lines()))
                    .forEach(copies::remove);
        }
        return copies;
    }

    /** A known mirror counts most, then the same first line, then the same name. */
    private int likeness(SharedRun run) {
        return (history.isMirroredIn(run.source(), input.log()) ? 4 : 0)
                + (run.offset() == 0 ? 2 : 0)
                + (LogHistory.haveSameName(run.source().log(), input.log()) ? 1 : 0);
    }

    private boolean hasWholeFileOf(Source source) {
        return runs.stream()
                        .anyMatch(run -> run.isWith(source)
                                && isWholeFile(run)
                                && (run.start().linesBefore() == 0 || !isLoggedTwice(run)))
                || ledger.blocks.overlapsOf(source.id()).stream()
                        .filter(block -> block.sourceId() == input.id())
                        .anyMatch(block -> LogHistory.reachesEndOf(source, block));
    }

    private boolean isWholeFile(SharedRun run) {
        return startsSource(run) && (run.reachesStoredEnd() || endsFileOfSource(run));
    }

    /**
     * Whether the input was being written while the source's log was, and has the source's lines at their time. A file
     * that is appended later goes back in time, follows its own predecessor, or comes after a silence.
     */
    private boolean isLoggedTwice(SharedRun run) {
        Boolean known = loggedTwice.get(run);
        if (known == null) {
            known = fitsInTime(run);
            loggedTwice.put(run, known);
        }
        return known;
    }

    private boolean fitsInTime(SharedRun run) {
        Source earlier = ledger.sources.previous(run.source()).orElse(null);
        if (earlier == null || earlier.log().equals(Source.STANDARD_INPUT) || hasWholeFileOf(earlier)) {
            return false;
        }
        Optional<String> before = timeline.timeBefore(run);
        Optional<String> from = ledger.blocks.firstTime(earlier.id());
        Optional<String> to = ledger.blocks.firstTime(run.source().id());
        return before.isEmpty()
                || to.isEmpty()
                || (before.get().compareTo(from.orElse("")) >= 0 && before.get().compareTo(to.get()) <= 0);
    }

    /**
     * What a log with lines of its own appends is its own, whatever other logs hold, and so is the new file at a rotated
     * log's path. So one of the two must have no lines of its own before the run. The exception is a whole loaded file
     * that is appended, as by {@code cat}, unless the server wrote its lines to both logs.
     */
    private boolean startsAsCopy(SharedRun run, boolean startsInput) {
        Source source = run.source();
        if (isSameLog(source)) {
            // A log's next file repeats the times of day of the last one if a job runs daily.
            return (startsInput || startsSource(run))
                    && (isStream() || run.evidence().hasUniqueEvents());
        }
        if (startsInput && !history.hasOwnLinesBefore(input, source)) {
            return true;
        }
        return startsSource(run) && (startsInput ? !history.hasOwnLinesBefore(source, input) : !isLoggedTwice(run));
    }

    /**
     * Returns the runs that chance cannot explain. A short file counts if it is joined to such a run. A path that is
     * read again needs less evidence.
     */
    private List<SharedRun> beyondChance(List<SharedRun> candidates, Predicate<Source> isReadAgain) {
        List<SharedRun> proven = new ArrayList<>();
        for (List<SharedRun> touching : touching(candidates)) {
            List<SharedRun> readAgain = touching.stream()
                    .filter(run -> isReadAgain.test(run.source()))
                    .toList();
            List<SharedRun> copies =
                    touching.stream().filter(run -> run.evidence().provesCopy()).toList();
            if (!copies.isEmpty()) {
                proven.addAll(copies);
                touching.stream()
                        .filter(run -> !run.evidence().provesCopy() && (isWholeFile(run) || readAgain.contains(run)))
                        .forEach(proven::add);
            } else if (SharedRun.evidenceOf(readAgain).provesRereading()) {
                proven.addAll(readAgain);
            }
        }
        return proven;
    }

    /** A server that is restored from a backup has old lines at its log's path again, and goes on differently. */
    private boolean isRestored(SharedRun run) {
        return isSameLog(run.source()) && !isStream() && run.evidence().provesCopy();
    }

    /** Whether no entry of the source comes before the run, or none of a file that holds the source without its start. */
    private boolean startsSource(SharedRun run) {
        return run.sourceStart() <= bannerLinesOf(run.source())
                || ownFilesOf(run.source()).anyMatch(file -> file.trim().lines() == run.sourceStart());
    }

    /** An overlap has no landmarks, so the first timed line of a source that starts with one is not known. */
    private long bannerLinesOf(Source source) {
        return ledger.blocks.holding(source.id(), 1).filter(Block::isOverlap).isPresent()
                ? 0
                : ledger.sources.linesBeforeFirstTime(source.id());
    }

    /** Whether one of the source's own files ended with the run, even if another has since extended the source. */
    private boolean endsFileOfSource(SharedRun run) {
        return ownFilesOf(run.source())
                .anyMatch(file -> file.lastLine() == run.sourceEnd() && Descent.isAsLoaded(file));
    }

    private Stream<KnownFile> ownFilesOf(Source source) {
        return ledger.files.holding(source.id()).stream()
                .filter(file ->
                        file.role() == KnownFile.Role.OWN && !file.state().isStream());
    }

    private boolean isSameLog(Source source) {
        return source.log().equals(input.log());
    }

    private boolean isStream() {
        return input.log().equals(Source.STANDARD_INPUT);
    }

    /** Groups the runs that follow or overlap each other in the input. */
    private static List<List<SharedRun>> touching(List<SharedRun> runs) {
        List<List<SharedRun>> groups = new ArrayList<>();
        long end = -1;
        for (SharedRun run : runs.stream()
                .sorted(Comparator.comparing(run -> run.start().linesBefore()))
                .toList()) {
            if (run.start().linesBefore() > end) {
                groups.add(new ArrayList<>());
            }
            groups.get(groups.size() - 1).add(run);
            end = Math.max(end, run.end().linesBefore());
        }
        return groups;
    }
}
