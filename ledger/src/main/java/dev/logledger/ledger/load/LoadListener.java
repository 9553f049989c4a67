package dev.logledger.ledger.load;

import dev.logledger.ledger.write.WriteListener;
import dev.logledger.parse.redaction.Redaction;
import dev.logledger.parse.row.Tally;

/** Receives a load's progress events on the loading thread, and can ask the load to stop. */
public interface LoadListener extends WriteListener {
    /** Reports that too many lines were rejected. Called at the end, and also along the way when following. */
    void alert(String sentence);

    /** Reports what is removed from the lines. */
    default void redacting(Redaction applied) {
        note("Redacted with " + applied.describe() + ".");
    }

    /** Called when a block is written but not yet committed. {@code totalBytes} is -1 for a pipe. */
    default void progress(long doneBytes, long totalBytes) {}

    /** Reports the counts so far of a long-running load, after each poll of its inputs. */
    default void interim(Tally tally) {}
}
