package dev.logledger.ledger.proof;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.logledger.ledger.store.DigestKey;
import dev.logledger.parse.bytes.Sha256;
import dev.logledger.parse.row.Column;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A row parsed again from its bytes, to compare with the stored row.
 *
 * @param change what has changed in logledger since the row was made
 * @param varies whether the row's pipeline can give different values each time
 */
record Reparsed(
        Map<Column, Object> values,
        byte[] raw,
        Change change,
        boolean varies,
        @Nullable DigestKey key) {
    /** How the rules that made a row differ from today's. */
    enum Change {
        NONE,
        SHARED_RULES,
        FORMAT
    }

    /** What the rules that all formats share have never changed in a request. */
    private static final Set<Column> STEADY = EnumSet.of(
            Column.RAW_LINE_HASH,
            Column.METHOD,
            Column.STATUS,
            Column.BYTES,
            Column.PROTOCOL,
            Column.USER,
            Column.REFERRER,
            Column.USER_AGENT,
            Column.DURATION_MS,
            Column.LINE_NO,
            Column.BYTE_OFFSET);

    /** Whether the stored row is not what its line gives today, because the rules have changed since. */
    boolean isOutdated(Map<Column, Object> stored) {
        return change != Change.NONE && !varies && differing(stored).anyMatch(column -> !isCompared(column, stored));
    }

    /** Returns the columns that differ, among those that must still be the same. */
    List<Column> differencesFrom(Map<Column, Object> stored) {
        return differing(stored).filter(column -> isCompared(column, stored)).toList();
    }

    private Stream<Column> differing(Map<Column, Object> stored) {
        return Column.ALL.stream()
                .filter(column -> !column.isBookkeeping() && !Objects.equals(values.get(column), stored.get(column)))
                .filter(column -> column != Column.RAW_LINE_HASH || !isHashOfRaw(stored.get(column)));
    }

    private boolean isCompared(Column column, Map<Column, Object> stored) {
        if (column == Column.RAW_LINE_HASH || varies || change != Change.SHARED_RULES) {
            return column == Column.RAW_LINE_HASH || (!varies && change == Change.NONE);
        }
        boolean isSameRequest = Long.valueOf(1).equals(values.get(Column.IS_REQUEST))
                && Objects.equals(values.get(Column.FORMAT), stored.get(Column.FORMAT));
        return isSameRequest
                && switch (column) {
                    case PATH, QUERY, HOST ->
                        !String.valueOf(stored.get(Column.PATH)).matches("(?s).*(://|\\?).*")
                                && !String.valueOf(stored.get(Column.QUERY)).contains("?");
                    case IP -> !String.valueOf(stored.get(Column.FIELDS)).contains("client_chain");
                    case TIMESTAMP, NANOS ->
                        new String(raw, ISO_8859_1).matches("(?s).*:\\d\\d(\\.\\d+)?(Z| ?[+-]\\d\\d:?\\d\\d).*");
                    default -> STEADY.contains(column);
                };
    }

    /** Accepts the plain hash or the keyed one, which is stored when a pipeline may have removed something. */
    boolean isHashOfRaw(@Nullable Object hash) {
        String plain = Sha256.of(raw);
        return plain.equals(hash) || (key != null && key.keyed(plain).equals(hash));
    }
}
