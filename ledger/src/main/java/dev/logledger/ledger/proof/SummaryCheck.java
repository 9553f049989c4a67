package dev.logledger.ledger.proof;

import dev.logledger.ledger.columns.Batch;
import dev.logledger.ledger.columns.Dictionary;
import dev.logledger.ledger.columns.Rows;
import dev.logledger.ledger.columns.WholeRows;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.query.ParallelReads;
import dev.logledger.ledger.store.rows.ArchivedHashes;
import dev.logledger.ledger.store.rows.DamagedSegmentException;
import dev.logledger.ledger.store.rows.Segment;
import dev.logledger.ledger.store.totals.TotalsTables;
import dev.logledger.ledger.summary.TotalCounts;
import dev.logledger.ledger.traffic.PageViews;
import dev.logledger.ledger.traffic.Visitors;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Checks that the segments hold the rows, and that the totals follow from the segments. Both sides are reduced to sums of
 * hashes, which need no memory and no order.
 */
final class SummaryCheck {
    private static final int SEGMENTS_SAMPLED = 4;
    private static final int IDS_SAMPLED_OF_A_SEGMENT = 1 << 15;
    private static final long MIXER = 0x9e3779b97f4a7c15L;
    private static final String ADVICE = "; 'logledger summarize' makes the summaries again";

    /** A segment's share of the totals' digest, and what is wrong with it, if anything. */
    private record Checked(long totals, @Nullable String problem, boolean lacksPackedRows) {
        static Checked failed(String problem) {
            return new Checked(0, problem, false);
        }
    }

    /** @param lacksPackedRows whether rows cannot be read at all, because their segment is damaged or gone */
    record Result(List<String> failures, boolean lacksPackedRows) {}

    private final Ledger ledger;
    private final PageViews pageViews;
    private final Visitors visitors = Visitors.byUtcDay();
    private final Map<Ledger, Batch> batches = new ConcurrentHashMap<>();

    SummaryCheck(Ledger ledger) {
        this.ledger = ledger;
        Map<Long, Boolean> recordsAgents = ledger.summaries.totals.recordsAgentsBySource();
        pageViews = new PageViews(source -> recordsAgents.getOrDefault(source, false));
    }

    /** Reading rows is slow, so unless {@code all} is set only a stretch of some segments is compared with them. */
    Result run(boolean all) throws IOException {
        List<Segment> segments = ledger.summaries.segments.all();
        try {
            ledger.summaries.packed.requireCovered(segments);
        } catch (DamagedSegmentException missing) {
            return new Result(List.of(missing.finding), true);
        }
        List<Segment> shuffled = new ArrayList<>(segments);
        Collections.shuffle(shuffled);
        Set<Segment> compared = Set.copyOf(shuffled.subList(0, Math.min(SEGMENTS_SAMPLED, segments.size())));
        List<String> failures = new ArrayList<>();
        for (int i = 0; i < segments.size(); i++) {
            if (segments.get(i).afterId() != (i == 0 ? 0 : segments.get(i - 1).lastId())) {
                failures.add("the summaries lack the rows before row "
                        + (segments.get(i).afterId() + 1) + ADVICE);
            }
        }
        long[] expected = {0};
        boolean[] lacksPackedRows = {false};
        ParallelReads.run(
                ledger,
                segments,
                (segment, connection) -> check(
                        connection,
                        segment,
                        all ? Long.MAX_VALUE : compared.contains(segment) ? IDS_SAMPLED_OF_A_SEGMENT : 0),
                checked -> {
                    expected[0] += checked.totals;
                    lacksPackedRows[0] |= checked.lacksPackedRows;
                    Optional.ofNullable(checked.problem).ifPresent(failures::add);
                    return true;
                });
        if (failures.isEmpty() && ledger.summaries.totals.lastId() > 0 && !totalsAre(expected[0], segments)) {
            failures.add("the totals that the views read do not follow from the rows" + ADVICE);
        }
        return new Result(failures, lacksPackedRows[0]);
    }

    private Checked check(Ledger connection, Segment segment, long idsCompared) {
        String which = segment.describe();
        Batch batch = batches.computeIfAbsent(connection, key -> new Batch());
        Rows rows = connection.summaries.segments.read(segment, batch);
        try {
            batch.decodeAll();
        } catch (DamagedSegmentException damaged) {
            return new Checked(0, damaged.finding, damaged.hasPackedRows);
        }
        if (!Segment.of(segment.afterId(), segment.lastId(), rows, segment.textBytes())
                        .equals(segment)
                || (idsCompared > 0 && !holdsItsRows(connection, segment, rows, idsCompared))) {
            return Checked.failed(which + " differs from those rows" + ADVICE);
        }
        TotalCounts counts = new TotalCounts(pageViews, visitors);
        counts.add(segment.lastId() <= connection.summaries.totals.lastId() ? rows : rows.none());
        long[] digest = {digest(counts.hours(), counts.days(Map.of()))};
        counts.pages().forEach(page -> digest[0] += digest(page));
        return new Checked(digest[0], null, false);
    }

    private static boolean holdsItsRows(Ledger connection, Segment segment, Rows all, long idsCompared) {
        long width = Math.min(idsCompared, segment.lastId() - segment.afterId());
        long after = ThreadLocalRandom.current().nextLong(segment.afterId(), segment.lastId() - width + 1);
        long[] ids = all.numbers(Column.ID);
        LongPredicate isPacked =
                connection.summaries.packed.ids.among(segment.ids()).asRisingSet();
        Rows stored = all.between(Column.ID, after + 1, after + width).where(row -> !isPacked.test(ids[row]));
        long[] loose = connection.summaries.segments.looseIds(segment, false);
        long[] difference = {
            digest(stored.withIds(connection.summaries.segments.looseIds(segment, true), false), connection)
        };
        connection
                .summaries
                .readerForChecks()
                .read(after, after + width, rows -> difference[0] -= digest(rows.withIds(loose, false), connection));
        return difference[0] == 0;
    }

    private boolean totalsAre(long expected, List<Segment> segments) {
        List<TotalsTables.Day> days = ledger.summaries.totals.days();
        long[] digest = {digest(ledger.summaries.totals.hours(), days)};
        ledger.summaries.totals.forEachPage(page -> digest[0] += digest(page));
        Map<Long, Long> counted = visitors.byDay();
        long end = ledger.summaries.totals.lastId();
        return digest[0] == expected
                && segments.stream().anyMatch(segment -> segment.lastId() == end)
                && (visitors.isEstimate()
                        || days.stream()
                                .allMatch(day ->
                                        day.visitors() == null || day.visitors().equals(counted.get(day.epochDay()))));
    }

    private static long digest(Rows rows, Ledger ledger) {
        WholeRows whole = new WholeRows(rows.batch(), new ArchivedHashes(ledger.account));
        long sum = 0;
        for (int i = 0; i < rows.size(); i++) {
            sum += digest(whole.read(rows.indexes()[i]));
        }
        return sum;
    }

    private static long digest(Row row) {
        long hash = mix(row.presentColumns());
        for (Column column : Column.ALL) {
            if (row.has(column)) {
                int start = row.textStart(column);
                hash = mix(hash
                        + (column.type() == Column.Type.TEXT
                                ? Dictionary.hash(row.textArray(column), start, start + row.textLength(column))
                                : row.integer(column)));
            }
        }
        return hash;
    }

    /** A digest of totals is linear in their counts, so that the digests of parts add up to that of the whole. */
    private static long digest(List<TotalsTables.Hour> hours, List<TotalsTables.Day> days) {
        return hours.stream()
                        .mapToLong(hour -> mix(hour.start()) * hour.requests()
                                + mix(hour.start() + 1) * hour.serverErrors()
                                + mix(hour.start() + 2) * hour.clientErrors())
                        .sum()
                + days.stream()
                        .mapToLong(day -> mix(mix(day.epochDay())) * day.pageViews())
                        .sum();
    }

    private static long digest(TotalsTables.Page page) {
        long key = mix(mix(page.host().hashCode()) + page.path().hashCode());
        return key * page.requests() + mix(key) * page.bytes();
    }

    private static long mix(long value) {
        long mixed = (value + 1) * MIXER;
        return (mixed ^ mixed >>> Integer.SIZE) * MIXER;
    }
}
