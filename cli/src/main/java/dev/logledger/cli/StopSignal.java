package dev.logledger.cli;

import dev.logledger.command.ExitStatus;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Turns SIGTERM and Ctrl-C into a request to stop, for a command that can end cleanly. */
final class StopSignal {
    /** After this wait the process exits anyway. A load recovers from that as from a crash. */
    private static final long PATIENCE_SECONDS = 15;

    private final CompletableFuture<Integer> status = new CompletableFuture<>();
    private volatile boolean listening;
    private volatile boolean raised;

    /** Declares that the command polls {@link #isRaised}, so that shutdown waits for it to finish. */
    void listen() {
        listening = true;
    }

    void raise() {
        raised = true;
    }

    boolean isRaised() {
        return raised;
    }

    void finished(int exitStatus) {
        status.complete(exitStatus);
    }

    /** The shutdown hook. */
    void awaitCleanStop() {
        if (listening && !status.isDone()) {
            raise();
            // Only halt can replace the status that the signal gives.
            Runtime.getRuntime()
                    .halt(status.completeOnTimeout(ExitStatus.ERROR, PATIENCE_SECONDS, TimeUnit.SECONDS)
                            .join());
        }
    }
}
