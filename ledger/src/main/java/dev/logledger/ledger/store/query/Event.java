package dev.logledger.ledger.store.query;

import dev.logledger.parse.row.Severity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What counters are fed: one row, or several that are alike. Absent text is empty, and an absent number is -1.
 *
 * @param weight how many rows it stands for
 * @param second the epoch second, or {@link #NO_TIME}
 * @param bytes the sum over those rows
 * @param named the values that {@link Projection#names} asked for
 */
public record Event(
        long weight,
        LogFile file,
        boolean isRequest,
        long second,
        int status,
        long bytes,
        double durationMs,
        String ip,
        String host,
        String method,
        String path,
        String agent,
        String referrer,
        String level,
        @Nullable Severity severity,
        String message,
        List<@Nullable Object> named) {
    public static final long NO_TIME = Long.MIN_VALUE;

    public boolean hasTime() {
        return second != NO_TIME;
    }

    /** Whether it is an application's entry of severity error or worse. */
    public boolean isErrorEntry() {
        return !isRequest && (severity == Severity.ERROR || severity == Severity.FATAL);
    }
}
