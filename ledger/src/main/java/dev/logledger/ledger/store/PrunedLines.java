package dev.logledger.ledger.store;

import java.util.List;

/**
 * Selects the lines of a source to prune, or to prune again when they are reloaded, as by {@code --replace}.
 *
 * @param throughLine records that start at or before this line are pruned whatever their time
 * @param before the cutoff in epoch seconds; records with an earlier time are pruned
 * @param datedThroughLine the cutoff applies only to records that start at or before this line
 */
public record PrunedLines(long throughLine, long before, long datedThroughLine) {

    public static final PrunedLines NONE = new PrunedLines(0, 0, 0);

    /** Selects every record dated before this epoch second. */
    public static PrunedLines datedBefore(long second) {
        return new PrunedLines(0, second, Long.MAX_VALUE);
    }

    /** Returns what was pruned from these consecutive blocks. */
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
