package dev.logledger.ledger.identity;

import dev.logledger.ledger.store.KnownFile;
import dev.logledger.ledger.store.Source;
import dev.logledger.parse.files.Evidence;

/**
 * A loaded file that an input may descend from, going by names, inodes and times. The bytes must agree as well.
 *
 * @param isStillThere whether it is still in use under its own name, so that the input is a copy that may be half made
 */
public record Ancestor(KnownFile file, Source source, Link link, boolean isStillThere) {

    /** How much the file system's word is worth. */
    public enum Link {
        /** It grew, was renamed, replaced, rotated or compressed. Any bytes that agree confirm that. */
        CERTAIN,
        /** Only the inode is the same, and inodes come back. The lines must have a time, or be various. */
        LIKELY,
        /** It was only a copy, or its inode is now that of a file which is no longer than it was. The lines must have a time. */
        WEAK
    }

    boolean isConfirmedBy(Evidence evidence) {
        return link == Link.CERTAIN || evidence.hasTimedLine() || (link == Link.LIKELY && evidence.isVaried());
    }

    /** Whether the input has taken its place, and is no mere copy of it. */
    public boolean isSucceeded() {
        return link != Link.WEAK && !isStillThere && file.goesOn();
    }
}
