package dev.logledger.ledger.identity;

import static java.util.Objects.requireNonNull;

import dev.logledger.ledger.source.StoredLines;
import dev.logledger.ledger.store.Block;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What the earlier rotations of two logs say of them: that one mirrors the other, or that each is a log of its own. */
final class LogHistory {

    /** Two logs that have been equal for so many rotations count as mirrors. */
    private static final int ROTATIONS_SEARCHED = 16;

    private final Ledger ledger;

    LogHistory(Ledger ledger) {
        this.ledger = ledger;
    }

    /** Whether an earlier rotation of the source's log had lines of its own, which the other's log has no copy of. */
    boolean hasOwnLinesBefore(Source source, Source other) {
        if (source.log().equals(Source.STANDARD_INPUT)
                || other.log().equals(Source.STANDARD_INPUT)
                || isArchiveOf(source.log(), other.log())) {
            return false;
        }
        Optional<Source> earlier = ledger.sources.previous(source);
        for (int searched = 0; earlier.isPresent() && searched < ROTATIONS_SEARCHED; searched++) {
            if (isCopiedWith(earlier.get(), other.log())) {
                return false;
            }
            if (!hasTwinIn(earlier.get(), other.log())) {
                return true;
            }
            earlier = ledger.sources.previous(earlier.get());
        }
        return false;
    }

    /** Whether the rotation before this source was copied to or from a log. */
    boolean isMirroredIn(Source source, String log) {
        return ledger.sources
                .previous(source)
                .filter(earlier -> isCopiedWith(earlier, log))
                .isPresent();
    }

    /** An archive keeps the other log's name, and has no live file. */
    private static boolean isArchiveOf(String log, String otherLog) {
        return haveSameName(log, otherLog) && !Files.exists(Path.of(log));
    }

    static boolean haveSameName(String log, String otherLog) {
        return Objects.equals(Path.of(log).getFileName(), Path.of(otherLog).getFileName());
    }

    /** Whether the log has all of the source as a copy, or the source has some of the log. */
    private boolean isCopiedWith(Source source, String log) {
        return ledger.files.holding(source.id()).stream()
                        .anyMatch(file -> file.trim().lines() == 0
                                && file.lastLine() >= source.wholeLines()
                                && Descent.logOf(file.state()).equals(log))
                || Stream.concat(
                                ledger.blocks.overlapsOf(source.id()).stream()
                                        .filter(block -> reachesEndOf(source, block))
                                        .map(Block::sourceId),
                                ledger.blocks.overlapsIn(source.id()).stream()
                                        .map(block ->
                                                requireNonNull(block.storedAs()).sourceId()))
                        .distinct()
                        .anyMatch(id -> logOf(id).equals(log));
    }

    static boolean reachesEndOf(Source holder, Block overlap) {
        return overlap.extent().lastLine() + Alignment.of(overlap).offset() >= holder.wholeLines();
    }

    /** Whether the log has a source that starts with the same lines, which were too few to prove a copy. */
    private boolean hasTwinIn(Source source, String log) {
        StoredLines lines = new StoredLines(ledger, source.id());
        long last = source.wholeLines() - 1;
        return lines.markAfter(0).stream()
                .mapToObj(ledger.sources::startingWith)
                .flatMap(List::stream)
                .filter(other -> other.log().equals(log))
                .anyMatch(other -> lines.markAfter(last).equals(new StoredLines(ledger, other.id()).markAfter(last)));
    }

    private String logOf(long sourceId) {
        return ledger.sources.byId(sourceId).map(Source::log).orElse("");
    }
}
