package dev.logledger.ledger.store.query;

import dev.logledger.parse.formats.time.Times;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Filters rows by time and host. {@code since} is inclusive, and {@code until} exclusive. */
public record Selection(
        @Nullable Instant since,
        @Nullable Instant until,
        @Nullable String host) {
    public static final Selection ALL = new Selection(null, null, null);

    /** Uses the parameters 1 to 3, which {@link #values} gives. */
    static final String CONDITION =
            "(?1 IS NULL OR timestamp >= ?1) AND (?2 IS NULL OR timestamp < ?2) AND (?3 IS NULL OR host = ?3 COLLATE NOCASE)";

    /** Returns this selection narrowed to a period. */
    public Selection within(Instant start, Instant end) {
        return new Selection(
                since != null && since.isAfter(start) ? since : start,
                until != null && until.isBefore(end) ? until : end,
                host);
    }

    @Nullable
    Object[] values(Object... more) {
        List<@Nullable Object> values = new ArrayList<>(Arrays.asList(text(since), text(until), host));
        values.addAll(List.of(more));
        return values.toArray();
    }

    private static @Nullable String text(@Nullable Instant moment) {
        return moment == null ? null : Times.format(moment.getEpochSecond());
    }
}
