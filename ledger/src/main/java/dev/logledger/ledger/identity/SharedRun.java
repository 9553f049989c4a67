package dev.logledger.ledger.identity;

import dev.logledger.ledger.store.Source;
import dev.logledger.parse.files.Evidence;
import java.util.OptionalLong;

/**
 * Consecutive lines that an input and a source have in common.
 *
 * @param start where it starts in the input
 * @param end where it ends there
 * @param reachesInputEnd whether the input ends with it, but perhaps for the start of the source's next line
 * @param reachesFileEnd whether one of the source's files ends with it, though another has taken the source further
 * @param bytesBefore if the input holds the source's last byte, how many more bytes the source has before it than the input
 */
record SharedRun(
        Source source,
        long offset,
        Place start,
        Place end,
        Evidence evidence,
        boolean reachesInputEnd,
        boolean reachesFileEnd,
        OptionalLong bytesBefore) {

    long lines() {
        return end.linesBefore() - start.linesBefore();
    }

    /** How many of the source's lines come before it. */
    long sourceStart() {
        return start.linesBefore() + offset;
    }

    long sourceEnd() {
        return end.linesBefore() + offset;
    }

    /** A last line that is half written does not count. */
    boolean reachesStoredEnd() {
        return sourceEnd() >= source.wholeLines();
    }

    boolean reachesAnEnd() {
        return reachesInputEnd || reachesStoredEnd();
    }

    /** Whether it is more than a line or two that any log of this program may have. */
    boolean isTelling() {
        return evidence.hasTimedLine() || evidence.differentLines() >= 3;
    }

    Overlap toOverlap() {
        return new Overlap(start, end, source, sourceStart());
    }
}
