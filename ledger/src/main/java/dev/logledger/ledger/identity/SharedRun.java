package dev.logledger.ledger.identity;

import dev.logledger.ledger.store.Source;
import dev.logledger.parse.files.Evidence;
import java.util.OptionalLong;

/**
 * Consecutive lines that an input and a source have in common.
 *
 * @param offset the source's line number minus the input's, as in {@link Alignment}
 * @param start where the run starts in the input
 * @param end where the run ends in the input
 * @param reachesInputEnd whether the input ends with the run, apart from any prefix of the source's next line
 * @param reachesFileEnd whether the run is distinctive and ends where one of the source's own files ended, even if
 *     another file has since extended the source
 * @param bytesBefore the byte offset in the source minus that in the input; present only if the run includes the
 *     source's last byte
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

    /** Returns the number of source lines before the run. */
    long sourceStart() {
        return start.linesBefore() + offset;
    }

    long sourceEnd() {
        return end.linesBefore() + offset;
    }

    /** Whether the run reaches the source's last complete line. */
    boolean reachesStoredEnd() {
        return sourceEnd() >= source.wholeLines();
    }

    boolean reachesAnEnd() {
        return reachesInputEnd || reachesStoredEnd();
    }

    /** Whether the run has a timestamp or enough different lines to be more than a program's boilerplate. */
    boolean isTelling() {
        return evidence.hasTimedLine() || evidence.differentLines() >= 3;
    }

    /** Whether the run is all of a timed source from standard input. Straight after stored lines, even one such line is an overlap. */
    boolean isWholeStream() {
        return source.path().equals(Source.STANDARD_INPUT)
                && sourceStart() == 0
                && reachesStoredEnd()
                && evidence.hasTimedLine();
    }

    Overlap toOverlap() {
        return new Overlap(start, end, source, sourceStart());
    }
}
