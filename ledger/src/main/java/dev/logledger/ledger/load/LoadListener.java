package dev.logledger.ledger.load;

import dev.logledger.ledger.write.WriteListener;
import dev.logledger.parse.row.Tally;

/** Hears how a load goes, on the thread that runs it, and can end it. */
public interface LoadListener extends WriteListener {
    /** Too many lines were rejected. Comes at the end, and also along the way when following. */
    void alert(String sentence);

    /** A batch is written, and not yet committed. {@code totalBytes} is -1 for a pipe. */
    default void progress(long doneBytes, long totalBytes) {}

    /** The figures so far of a load that may go on for long. Comes after each look at its inputs. */
    default void interim(Tally tally) {}
}
