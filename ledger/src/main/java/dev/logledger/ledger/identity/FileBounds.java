package dev.logledger.ledger.identity;

import dev.logledger.ledger.store.Block;
import dev.logledger.ledger.store.KnownFile;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.Source;
import java.util.stream.Stream;

/** Tells whether a run starts or ends where a file of its source does. A trimmed or extended file has bounds of its own. */
final class FileBounds {

    private final Ledger ledger;

    FileBounds(Ledger ledger) {
        this.ledger = ledger;
    }

    /** Whether no entry of the source, or of one of its files, comes before the run. */
    boolean startsFile(SharedRun run) {
        return run.sourceStart() <= bannerLinesOf(run.source())
                || ownFilesOf(run.source()).anyMatch(file -> file.trim().lines() == run.sourceStart());
    }

    boolean endsFile(SharedRun run) {
        return run.reachesStoredEnd()
                || ownFilesOf(run.source())
                        .anyMatch(file -> file.lastLine() == run.sourceEnd() && Descent.isAsLoaded(file));
    }

    boolean isWholeFile(SharedRun run) {
        return startsFile(run) && endsFile(run) && !hasUnreadLines(run.source());
    }

    /** Whether the source's file has been written to since its last load, so that its stored end is no end. */
    boolean hasUnreadLines(Source source) {
        return ownFilesOf(source).anyMatch(file -> !Descent.isAsLoaded(file));
    }

    Stream<KnownFile> ownFilesOf(Source source) {
        return ledger.files.holding(source.id()).stream()
                .filter(file ->
                        file.role() == KnownFile.Role.OWN && !file.state().isStream());
    }

    /** An overlap has no landmarks, so the first timed line of a source that starts with one is not known. */
    private long bannerLinesOf(Source source) {
        return ledger.blocks.holding(source.id(), 1).filter(Block::isOverlap).isPresent()
                ? 0
                : ledger.sources.linesBeforeFirstTime(source.id());
    }
}
