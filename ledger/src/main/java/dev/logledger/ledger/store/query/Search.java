package dev.logledger.ledger.store.query;

import static java.util.Objects.requireNonNull;

import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.RowIds;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Finds rows in time order without sorting the table. Blocks are read in the order of their earliest times, and a row
 * is passed on once no unread block can hold an earlier one. Rows without a time come last.
 */
public final class Search {
    private static final long UNTIMED = Long.MAX_VALUE;

    /** Receives the rows in order. */
    public interface Receiver {
        /**
         * @param isHit false for a row that is only near a hit
         * @return whether more rows are wanted
         */
        boolean accept(StoredRow row, boolean isHit) throws IOException;

        /** Called before more of the table is read, which may take long. */
        void pause() throws IOException;
    }

    private record Stretch(RowIds ids, long earliest, long latest) {}

    private record Found(long second, long nanos, long id, boolean isHit) {}

    private final Ledger ledger;
    private final Clause isHit;
    private final List<Stretch> stretches;

    public Search(Ledger ledger, Selection selection, SearchText text) {
        this.ledger = ledger;
        isHit = Clause.join(" AND ", List.of(selection.condition(ledger), text.condition(ledger)));
        stretches = ledger.sql.list(
                "SELECT row_ids, coalesce(unixepoch(min_time), ?1), coalesce(unixepoch(max_time), ?1) FROM blocks"
                        + " WHERE row_ids != '' ORDER BY 2, id",
                row -> new Stretch(RowIds.parse(row.getString(1)), row.getLong(2), row.getLong(3)),
                UNTIMED);
    }

    public void hits(Receiver receiver) throws IOException {
        inTimeOrder(stretches, Clause.of("1"), isHit, found -> true, receiver);
    }

    /** Gives the hits, and all that any source logged within {@code reach} of one, whatever the selection. */
    public void hitsAndSurroundings(Duration reach, Receiver receiver) throws IOException {
        NavigableMap<Long, Long> windows = new TreeMap<>();
        Set<Stretch> withHits = new HashSet<>();
        for (Stretch stretch : stretches) {
            read(stretch, Clause.of("1"), isHit, hit -> {
                withHits.add(stretch);
                if (hit.second != UNTIMED) {
                    cover(windows, hit.second - reach.toSeconds(), hit.second + reach.toSeconds());
                }
            });
        }
        inTimeOrder(
                stretches.stream()
                        .filter(stretch ->
                                withHits.contains(stretch) || meets(windows, stretch.earliest, stretch.latest))
                        .toList(),
                isHit,
                Clause.of("1"),
                found -> found.isHit || meets(windows, found.second, found.second),
                receiver);
    }

    private void inTimeOrder(
            List<Stretch> chosen, Clause flag, Clause condition, Predicate<Found> wanted, Receiver receiver)
            throws IOException {
        Map<Long, LogFile> files = LogFile.bySourceId(ledger);
        PriorityQueue<Found> waiting = new PriorityQueue<>(Comparator.comparingLong(Found::second)
                .thenComparingLong(Found::nanos)
                .thenComparingLong(Found::id));
        for (int i = 0; i < chosen.size(); i++) {
            read(chosen.get(i), flag, condition, found -> {
                if (wanted.test(found)) {
                    waiting.add(found);
                }
            });
            long unread = i + 1 < chosen.size() ? chosen.get(i + 1).earliest : UNTIMED;
            while (!waiting.isEmpty() && (unread == UNTIMED || waiting.element().second < unread)) {
                Found next = waiting.remove();
                if (!receiver.accept(StoredRow.of(ledger.logs.row(next.id).orElseThrow(), files), next.isHit)) {
                    return;
                }
            }
            receiver.pause();
        }
    }

    private void read(Stretch stretch, Clause flag, Clause condition, Consumer<Found> receiver) {
        for (RowIds.Range ids : stretch.ids.ranges()) {
            Clause.format(
                            "SELECT coalesce(unixepoch(timestamp), " + UNTIMED
                                    + "), nanos, id, %s FROM logs WHERE %s AND (%s)",
                            flag,
                            Clause.of("id BETWEEN ? AND ?", ids.first(), ids.last()),
                            condition)
                    .forEach(
                            ledger,
                            row -> receiver.accept(
                                    new Found(row.getLong(1), row.getLong(2), row.getLong(3), row.getBoolean(4))));
        }
    }

    /** Adds a window to those that are kept, by their first second, and joins it with any that it touches. */
    private static void cover(NavigableMap<Long, Long> windows, long first, long last) {
        long from = first;
        long to = last;
        while (meets(windows, from, to)) {
            Map.Entry<Long, Long> touched = requireNonNull(windows.floorEntry(to));
            from = Math.min(from, touched.getKey());
            to = Math.max(to, touched.getValue());
            windows.remove(touched.getKey());
        }
        windows.put(from, to);
    }

    private static boolean meets(NavigableMap<Long, Long> windows, long first, long last) {
        Map.Entry<Long, Long> window = windows.floorEntry(last);
        return window != null && window.getValue() >= first;
    }
}
