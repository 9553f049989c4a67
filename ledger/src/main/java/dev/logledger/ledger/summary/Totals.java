package dev.logledger.ledger.summary;

import dev.logledger.ledger.columns.Batch;
import dev.logledger.ledger.columns.Rows;
import dev.logledger.ledger.columns.TextOrder;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.rows.Segment;
import dev.logledger.ledger.store.totals.TotalsTables;
import dev.logledger.ledger.traffic.Visitors;
import dev.logledger.parse.chunks.OrderedWorkers;
import dev.logledger.parse.text.LogledgerException;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Keeps the stored totals in step with the segments. Counts are gathered over many segments, as storing them is slow. */
final class Totals {
    private static final int PAGES_PER_STATEMENT = 8192;

    private final Ledger ledger;
    private final AgentVerdicts agents = new AgentVerdicts();
    private @Nullable TotalCounts gathered;

    /** The last id of the last segment that is in the stored totals or in those gathered. */
    private long through;
    /** That of the database when {@link #through} was read. Another writer may have stored the same counts since. */
    private OptionalLong dataVersion = OptionalLong.empty();

    private final boolean areKept;

    /** @param areKept false for a database whose views nobody will read */
    Totals(Ledger ledger, boolean areKept) {
        this.areKept = areKept;
        this.ledger = ledger;
    }

    /** Forgets what was gathered. Call {@link #refresh} before counting more. */
    void forget() {
        gathered = null;
        dataVersion = OptionalLong.empty();
    }

    /** Starts from the stored totals, unless those gathered are known to go on from them. */
    void refresh() {
        OptionalLong now = OptionalLong.of(ledger.dataVersion());
        if (!dataVersion.equals(now)) {
            gathered = null;
            through = ledger.summaries.totals.lastId();
            agents.readFrom(ledger.summaries.totals);
            dataVersion = now;
        }
    }

    /** Counts a new segment, unless an earlier one is still missing. It does not use the database. */
    void add(Segment segment, Rows rows) {
        if (areKept && segment.afterId() == through) {
            count(rows);
            through = segment.lastId();
        }
    }

    /** Counts rows of a segment that is in the totals. Call {@link #store} before the change is committed. */
    void count(Rows rows) {
        agents.learnFrom(rows);
        counts().add(rows);
    }

    /** The opposite of {@link #count}. */
    void remove(Rows rows) {
        counts().remove(rows);
    }

    /** Counts all segments again if a source's first user agent came after page views without an agent were counted. */
    void recountRefutedSources() {
        if (ledger.summaries.totals.hasRefutedSources()) {
            ledger.summaries.totals.restartWithRefutedSources();
            forget();
            refresh();
            catchUp();
        }
    }

    private TotalCounts counts() {
        gathered = gathered != null ? gathered : new TotalCounts(agents.pageViews, Visitors.byUtcDay());
        return gathered;
    }

    boolean isFull() {
        return gathered != null && gathered.isFull();
    }

    /** Brings the stored totals up to the last segment. */
    void catchUp() {
        catchUpTo(ledger.summaries.segments.lastId());
    }

    /** Brings the stored totals at least up to the segment that ends with an id. */
    void catchUpTo(long lastId) {
        if (areKept && through < lastId) {
            Batch scratch = new Batch();
            for (Segment segment : ledger.summaries.segments.all()) {
                if (segment.lastId() > through && segment.lastId() <= lastId) {
                    add(segment, ledger.summaries.segments.read(segment, scratch));
                }
                if (isFull()) {
                    store();
                }
            }
        }
        store();
    }

    void store() {
        TotalCounts counts = gathered;
        if (counts == null) {
            return;
        }
        gathered = null;
        agents.storeIn(ledger.summaries.totals);
        counts.hours().forEach(ledger.summaries.totals::add);
        counts.days(DailyVisitors.exact(counts.visitors)).forEach(ledger.summaries.totals::add);
        storePages(counts);
        if (counts.hasRemovals()) {
            ledger.summaries.totals.deleteEmpty();
        }
        ledger.summaries.totals.setLastId(through);
    }

    /** Pages are stored quickest in their order. Other threads sort and write out the next while SQLite takes the last. */
    private void storePages(TotalCounts counts) {
        TextOrder order = counts.pagesInOrder();
        try (OrderedWorkers workers = new OrderedWorkers()) {
            workers.<List<TotalsTables.Pages>>run(
                    () -> {
                        int[] codes = order.next(PAGES_PER_STATEMENT);
                        return codes.length == 0 ? null : () -> counts.pagesToStore(codes);
                    },
                    runs -> runs.forEach(ledger.summaries.totals::add));
        } catch (IOException interrupted) {
            throw LogledgerException.cannot("write to " + ledger.path(), interrupted);
        }
    }
}
