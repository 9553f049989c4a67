package dev.logledger.ledger.store;

import java.util.List;

/**
 * The lines of a source that are to be pruned, or that were and are being read again, as by {@code --replace}.
 *
 * @param throughLine every record that starts up to this line
 * @param before and those dated before this second since 1970,
 * @param datedThroughLine if they start up to this line
 */
public record PrunedLines(long throughLine, long before, long datedThroughLine) {

    public static final PrunedLines NONE = new PrunedLines(0, 0, 0);

    /** All that are dated before this second since 1970. */
    public static PrunedLines datedBefore(long second) {
        return new PrunedLines(0, second, Long.MAX_VALUE);
    }

    /** What was pruned from consecutive blocks. */
    public static PrunedLines of(List<Block> blocks) {
        PrunedLines pruned = NONE;
        boolean leading = true;
        for (Block block : blocks) {
            leading &= block.counts().isErased() || block.isOverlap();
            if (block.counts().prunedBefore() != 0) {
                long last = block.extent().lastLine();
                pruned = pruned.and(
                        new PrunedLines(leading ? last : 0, block.counts().prunedBefore(), last));
            }
        }
        return pruned;
    }

    public PrunedLines and(PrunedLines other) {
        return new PrunedLines(
                Math.max(throughLine, other.throughLine),
                Math.max(before, other.before),
                Math.max(datedThroughLine, other.datedThroughLine));
    }

    public boolean reaches(long lineNo) {
        return lineNo <= Math.max(throughLine, datedThroughLine);
    }

    public boolean covers(long lineNo) {
        return lineNo <= throughLine;
    }

    public boolean covers(long lineNo, long epochSecond) {
        return covers(lineNo) || (lineNo <= datedThroughLine && epochSecond < before);
    }
}
