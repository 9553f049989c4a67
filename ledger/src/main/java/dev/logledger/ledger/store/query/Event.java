package dev.logledger.ledger.store.query;

import dev.logledger.parse.row.Severity;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a row that a report needs. Absent text is empty, and an absent number is -1.
 *
 * @param second the epoch second, or {@link #NO_TIME}
 */
public record Event(
        long id,
        boolean isRequest,
        long second,
        int status,
        long bytes,
        double durationMs,
        String ip,
        String host,
        String path,
        String agent,
        String referrer,
        String level,
        @Nullable Severity severity,
        String message) {
    public static final long NO_TIME = Long.MIN_VALUE;
}
