package dev.logledger.ledger.write;

import dev.logledger.parse.chunks.Boundaries;
import dev.logledger.parse.chunks.Chunk;
import dev.logledger.parse.chunks.Lines;
import dev.logledger.parse.parser.ParseSetup;

/** Finds records that were cut in two at the border of an overlap, as an entry from its stack trace. */
final class CutRecords {
    private CutRecords() {}

    /** Whether the last record of a chunk may go on in the next chunk, and both consist of whole lines. */
    static boolean goesOn(Chunk first, Chunk next, ParseSetup setup) {
        if (first.end().offset() != next.start().offset() || !hasWholeLines(first) || !hasWholeLines(next)) {
            return false;
        }
        Boundaries boundaries = setup.boundaries();
        boundaries.restart(first.start().parserState());
        for (Lines lines = new Lines(first); lines.advance(); ) {
            boundaries.startsRecord(lines.bytes(), lines.start(), lines.end());
        }
        Lines lines = new Lines(next);
        return boundaries.isOpen()
                && lines.advance()
                && !boundaries.startsRecord(lines.bytes(), lines.start(), lines.end());
    }

    private static boolean hasWholeLines(Chunk chunk) {
        return chunk.lines() > 0 && chunk.bytes()[chunk.length() - 1] == '\n';
    }
}
