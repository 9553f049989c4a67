package dev.logledger.ledger.source;

import dev.logledger.ledger.store.Block;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.SourceLine;
import dev.logledger.parse.bytes.Bytes;
import java.io.ByteArrayOutputStream;
import java.util.Optional;

/**
 * Fetches a range of a source's lines from the archive, each with a line feed. Overlaps are followed to the sources
 * that store their lines.
 */
final class HeldLines {
    /** Limits the recursion: an overlap can point to lines that are themselves an overlap. */
    private static final int DEEPEST_OVERLAP = 500;

    private final Ledger ledger;
    private final ByteArrayOutputStream lines = new ByteArrayOutputStream();
    private boolean hasPrunedLines;
    private boolean hasMissingLines;

    HeldLines(Ledger ledger, SourceLine start, int count) {
        this.ledger = ledger;
        fetch(start, count, 0);
    }

    boolean hasPrunedLines() {
        return hasPrunedLines;
    }

    /** Returns the lines that were not pruned, or empty if any of them is missing from the archive. */
    Optional<byte[]> survivors() {
        return hasMissingLines ? Optional.empty() : Optional.of(lines.toByteArray());
    }

    private void fetch(SourceLine start, int count, int depth) {
        int done = 0;
        while (done < count && !hasMissingLines) {
            Block block = ledger.blocks
                    .holding(start.sourceId(), start.linesBefore() + done + 1)
                    .orElse(null);
            if (block == null || depth > DEEPEST_OVERLAP) {
                hasMissingLines = true;
                return;
            }
            int skipped =
                    (int) (start.linesBefore() + done - block.extent().start().linesBefore());
            int taken = Math.min(count - done, block.extent().lineCount() - skipped);
            SourceLine storedAs = block.storedAs();
            if (storedAs != null) {
                fetch(storedAs.plus(skipped), taken, depth + 1);
            } else if (block.counts().isErased()) {
                hasPrunedLines = true;
            } else {
                copy(block, skipped, taken);
            }
            done += taken;
        }
    }

    private void copy(Block block, int skipped, int taken) {
        byte[] bytes = ledger.archive.bytes(block).orElse(null);
        hasMissingLines |= bytes == null;
        for (int line = 0, at = 0; bytes != null && line < skipped + taken; line++) {
            int end = Bytes.indexOf(bytes, at, bytes.length, '\n');
            if (line >= skipped) {
                lines.write(bytes, at, end - at);
                lines.write('\n');
            }
            at = Math.min(end + 1, bytes.length);
        }
    }
}
