package dev.logledger.ledger.summary;

import dev.logledger.ledger.columns.Batch;
import dev.logledger.ledger.columns.Rows;
import dev.logledger.ledger.store.BatchReader;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.RowIds;
import dev.logledger.ledger.store.Segment;
import dev.logledger.parse.row.Column;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the summaries of one database. Readers are right at every commit, since they read from {@code logs} whatever the
 * summaries lack; so this class only decides how little that is. Use it while holding the write lock.
 */
public final class Summarizer {
    /** The state's entry while summaries that were given up are still being deleted. */
    private static final String DISCARDING = "discarding_summaries";

    /** Bounds the write-ahead log while segments are mended. */
    private static final int SEGMENTS_PER_TRANSACTION = 16;

    /**
     * How many rows a segment has.
     *
     * @param fewestRows fewer than these are quick to read from {@code logs}, so a minute's load leaves them there
     */
    public record Sizes(int fewestRows, int mostRows) {
        public static final Sizes DEFAULT = new Sizes(1 << 13, 1 << 18);
    }

    private final Ledger ledger;
    private final Sizes sizes;
    private final Totals totals;
    private final Gatherer gatherer;
    private final OpenSegment open = new OpenSegment();
    private final Batch scratch = new Batch();
    private @Nullable BatchReader reader;

    /** The version of the rows that {@code open} was gathered from. */
    private long version = -1;

    private long dataVersion = -1;
    private boolean isPaused;

    public Summarizer(Ledger ledger, Sizes sizes) {
        this.ledger = ledger;
        this.sizes = sizes;
        totals = new Totals(ledger);
        gatherer = new Gatherer(ledger, sizes.mostRows, totals, open);
    }

    /**
     * Takes note of rows that were just inserted, in their transaction.
     *
     * @param rows null to have them read from the table when they are needed
     * @param release takes the batch back, on any thread, once it may be used again
     */
    public void inserted(RowIds ids, @Nullable Batch rows, Consumer<Batch> release) {
        if (ids.ranges().isEmpty()) {
            return;
        }
        long first = ids.ranges().get(0).first();
        if (first <= Math.max(gatherer.lastId(), ledger.segments.lastId())) {
            ledger.segments.markStale(ids);
            version = -1;
        } else if (rows != null) {
            dropWhatIsOutdated();
            gatherUpTo(first - 1);
            if (!isPaused) {
                gatherer.add(rows.rows(), () -> release.accept(rows));
            }
        }
    }

    /** Brings the summaries up to date, and commits as it goes. Call it between operations. */
    public void finish() {

        dropWhatIsOutdated();
        if (ledger.state.number(DISCARDING) == 1 || (isPaused && ledger.segments.hasStaleRows())) {
            discard();
        }
        // While the totals are being brought up to date anyway, the last few rows cost little more.
        boolean areTotalsBehind = ledger.totals.lastId() < ledger.segments.lastId();
        boolean isBehind =
                ledger.logs.highestId() - ledger.segments.lastId() >= (areTotalsBehind ? 1 : sizes.fewestRows);
        if (isPaused
                || !(isBehind
                        || ledger.segments.hasStaleRows()
                        || areTotalsBehind
                        || !ledger.totals.dueDays().isEmpty())) {
            return;
        }
        if (isBehind) {
            gatherRest();
        }
        // What is gathered but not stored gives way, as the next steps use its memory.
        gatherer.restart();
        ledger.beginWriting();
        totals.catchUp(scratch);
        mendStaleSegments();
        ledger.beginWriting();
        totals.countDueVisitors(scratch);
        mergeSmallSegments();
        ledger.segments.forgetReplacedRows();
        ledger.commit();
        version = -1;
    }

    /** It commits between steps, in which a user may change rows, so each step first checks what was gathered. */
    private void gatherRest() {
        long last = ledger.logs.highestId();
        do {
            ledger.commit();
            ledger.beginWriting();
            dropWhatIsOutdated();
            // The sum is taken last, since a user's row may have the highest id that there is.
            gatherUpTo(Math.min(
                            last - sizes.mostRows,
                            ledger.logs.idAfter(gatherer.lastId()).orElse(last))
                    + sizes.mostRows);
        } while (!isPaused && ledger.logs.idAfter(gatherer.lastId()).isPresent() && gatherer.lastId() < last);
        gatherer.flush();
    }

    private void dropWhatIsOutdated() {
        if (dataVersion != ledger.dataVersion()) {
            dataVersion = ledger.dataVersion();
            gatherer.await();
            totals.reset();
        }
        if (version != ledger.logs.version()) {
            version = ledger.logs.version();
            gatherer.restart();
        }
        isPaused = ledger.space.isTight() || ledger.state.number(DISCARDING) == 1;
    }

    private void gatherUpTo(long id) {
        if (!isPaused && id > gatherer.lastId()) {
            reader().read(gatherer.lastId(), id, rows -> {
                gatherer.add(rows, () -> {});
                // The reader fills the same batch again.
                gatherer.await();
            });
        }
    }

    private void mendStaleSegments() {
        Iterator<Segment> rest = (ledger.segments.hasStaleRows() ? ledger.segments.all() : List.<Segment>of())
                .stream()
                        .filter(segment -> ledger.segments.looseIds(segment, true).length > 0)
                        .toList()
                        .iterator();
        Segment segment = decodeNext(rest);
        for (int mended = 1; segment != null; mended++) {
            ledger.beginWriting();
            mend(segment, scratch.rows());
            segment = gatherer.storeOpenDuring(() -> decodeNext(rest));
            if (mended % SEGMENTS_PER_TRANSACTION == 0 || totals.isFull()) {
                totals.store();
                ledger.commit();
            }
        }
        totals.store();
    }

    /** Decodes the next segment into {@code scratch}, and returns it; or null after the last. */
    private @Nullable Segment decodeNext(Iterator<Segment> rest) {
        if (!rest.hasNext()) {
            return null;
        }
        Segment segment = rest.next();
        ledger.segments.read(segment, scratch);
        scratch.decodeAll();
        return segment;
    }

    /**
     * Gathers a segment's rows as they are now in {@code open}. Only the changed ones are read from the table. The texts
     * of those that are gone are left behind with the old segment.
     */
    private void mend(Segment segment, Rows old) {
        long[] stale = ledger.segments.looseIds(segment, true);
        totals.counts().remove(old.withIds(stale, true));
        open.restartAfter(segment.afterId());
        open.addStored(old.withIds(stale, false), segment.lastId());
        reader().readLoose(segment.afterId(), segment.lastId(), rows -> {
            totals.counts().add(rows.noted(Column.PROVISIONAL, false));
            open.add(rows);
        });
        ledger.segments.forgetLooseRows(segment);
    }

    /** Neighbours of about one size are joined, so that each row is written again only a few times. */
    private void mergeSmallSegments() {
        Deque<Segment> kept = new ArrayDeque<>();
        for (Segment segment : ledger.segments.all()) {
            Segment later = segment;
            while (!kept.isEmpty() && shouldMerge(kept.getLast(), later)) {
                Segment earlier = kept.removeLast();
                open.restartAfter(earlier.afterId());
                open.addStored(ledger.segments.read(earlier, scratch), earlier.lastId());
                open.addStored(ledger.segments.read(later, scratch), later.lastId());
                later = open.encode().store(ledger.segments);
            }
            kept.add(later);
        }
    }

    private boolean shouldMerge(Segment earlier, Segment later) {
        return earlier.rows() == 0
                || (earlier.rows() <= 2L * later.rows()
                        && earlier.rows() + later.rows() <= sizes.mostRows
                        && earlier.textBytes() + later.textBytes() <= Segment.MOST_TEXT_BYTES);
    }

    /** A nearly full disk has no room to mend summaries, so they go, in steps that each give their space back. */
    private void discard() {
        ledger.state.set(DISCARDING, 1);
        ledger.segments.abandonAll();
        ledger.totals.abandon();
        do {
            ledger.space.shrink();
        } while (ledger.segments.deleteAbandonedColumn() || ledger.totals.deleteAbandonedPages());
        ledger.state.set(DISCARDING, 0);
        ledger.commit();
        version = -1;
        dataVersion = -1;
        dropWhatIsOutdated();
    }

    private BatchReader reader() {
        reader = reader != null ? reader : new BatchReader(ledger);
        return reader;
    }
}
