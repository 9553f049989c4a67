package dev.logledger.ledger.store.query;

import dev.logledger.ledger.store.BatchReader;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.Segment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Rows that are read together, with ids in {@code (afterId, lastId]}.
 *
 * @param segment their ids and times, and for {@link Kind#STORED} the segment that holds them
 */
record Part(Kind kind, Segment segment) {
    /** How many ids a part has that is read from the table. */
    private static final int IDS_PER_PART = 1 << 16;

    enum Kind {
        /** A segment, without its stale rows. */
        STORED,
        /** The rows in a segment's range that it does not stand for. */
        LOOSE,
        /** Rows past the last segment. */
        TAIL
    }

    /** Returns the parts that together have each row once, in the order of their ids. */
    static List<Part> all(Ledger ledger) {
        List<Part> parts = new ArrayList<>();
        boolean hasLoose = ledger.sql.number("SELECT 1 FROM logledger_loose_rows") == 1;
        // Only a user can give a row an id below 1, which no segment covers.
        parts.add(measure(ledger, Kind.TAIL, Long.MIN_VALUE, 0));
        long lastId = 0;
        for (Segment segment : ledger.segments.all()) {
            parts.add(new Part(Kind.STORED, segment));
            if (hasLoose) {
                parts.add(measure(ledger, Kind.LOOSE, segment.afterId(), segment.lastId()));
            }
            lastId = segment.lastId();
        }
        for (Optional<Long> next = ledger.logs.idAfter(lastId); next.isPresent(); next = ledger.logs.idAfter(lastId)) {
            lastId = next.get() + Math.min(IDS_PER_PART, Long.MAX_VALUE - next.get());
            parts.add(measure(ledger, Kind.TAIL, next.get() - 1, lastId));
        }
        parts.removeIf(part -> part.segment.rows() == 0);
        return parts;
    }

    private static Part measure(Ledger ledger, Kind kind, long afterId, long lastId) {
        return ledger.sql
                .first(
                        "SELECT count(*), coalesce(unixepoch(min(timestamp)), iif(count(timestamp), -?3, ?3)),"
                                + " coalesce(unixepoch(max(timestamp)), iif(count(timestamp), ?3, -?3)), count(timestamp) < count(*) FROM main.logs WHERE "
                                + (kind == Kind.LOOSE ? BatchReader.LOOSE_IDS : BatchReader.ALL_IDS),
                        row -> new Part(
                                kind,
                                new Segment(
                                        afterId,
                                        lastId,
                                        row.getInt(1),
                                        0,
                                        0,
                                        row.getLong(2),
                                        row.getLong(3),
                                        row.getBoolean(4))),
                        afterId,
                        lastId,
                        Long.MAX_VALUE)
                .orElseThrow();
    }
}
