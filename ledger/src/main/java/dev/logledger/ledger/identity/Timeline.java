package dev.logledger.ledger.identity;

import java.time.Instant;
import java.util.Optional;

/** When an input's lines were written. */
interface Timeline {

    /** Returns the modification time of the input's file when it had the run's last line. */
    Instant modifiedAtEndOf(SharedRun run);

    /** Returns the input's last timestamp before the run. */
    Optional<String> timeBefore(SharedRun run);
}
