package dev.logledger.report.aggregate;

import dev.logledger.ledger.columns.Grouping;
import dev.logledger.ledger.columns.Rows;
import dev.logledger.ledger.store.query.RowScanner;
import dev.logledger.ledger.store.query.Span;
import dev.logledger.ledger.traffic.Canonical;
import dev.logledger.parse.row.Column;
import dev.logledger.report.count.Counter;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Which logs and hosts the rows come from, and in which minutes each log had any. Counting is thread-safe. */
public final class Coverage {
    private static final int DAY = 86_400;
    private static final int MINUTES_A_DAY = 1440;
    /** Rows are never strays if they are within this many days of the others. */
    private static final int NEAR_DAYS = 31;

    /** The timed rows of each log, with its first and last. */
    public final Counter<Log> logs = new Counter<>();

    public final Counter<String> hosts = new Counter<>();

    private final Map<Log, NavigableMap<Long, BitSet>> minutesByDay = new HashMap<>();
    private final NavigableMap<Long, long[]> rowsByDay = new TreeMap<>();
    private final Set<Log> requestLogs = new HashSet<>();
    private final AtomicLong rows = new AtomicLong();

    /** @param minutes the timed rows by minute, if the caller has grouped them so already */
    public void add(Rows all, @Nullable Grouping minutes, RowScanner scanner) {
        Rows requests = all.requests();
        requests.forEachText(Canonical.HOST.textsOf(requests), (host, count) -> {
            if (!host.isEmpty()) {
                hosts.add(host, count);
            }
        });
        rows.addAndGet(all.size());
        addTimes(all, minutes, scanner);
    }

    /** Counts only what gaps are found from. */
    public void addTimes(Rows all, RowScanner scanner) {
        addTimes(all, null, scanner);
    }

    private void addTimes(Rows all, @Nullable Grouping minutes, RowScanner scanner) {
        Rows timed = all.having(Column.TIMESTAMP);
        timed.splitBy(Column.SOURCE_ID)
                .forEach(ofSource -> add(
                        Log.of(scanner.fileOf(ofSource.numbers(Column.SOURCE_ID)[ofSource.indexes()[0]])),
                        minutes != null && ofSource.size() == timed.size()
                                ? minutes
                                : new Grouping(ofSource).byPeriod(60),
                        !ofSource.requests().isEmpty()));
    }

    /** Returns a coverage with the same times, to which more can be added. */
    public Coverage copy() {
        Coverage copy = new Coverage();
        logs.keys()
                .forEach(log -> logs.seen(log)
                        .ifPresent(life -> copy.logs.add(log, logs.count(log), life.start(), life.end() - 1)));
        minutesByDay.forEach((log, days) ->
                days.forEach((day, minutes) -> copy.minutes(log, day).or(minutes)));
        rowsByDay.forEach((day, count) -> copy.addRows(day, count[0]));
        copy.requestLogs.addAll(requestLogs);
        return copy;
    }

    public boolean hasRequests(Log log) {
        return requestLogs.contains(log);
    }

    private synchronized void add(Log log, Grouping byMinute, boolean hasRequests) {
        if (hasRequests) {
            requestLogs.add(log);
        }
        for (int i = 0; i < byMinute.size(); ) {
            long day = Math.floorDiv(byMinute.second(i), DAY);
            BitSet minutes = minutes(log, day);
            long count = 0;
            for (; i < byMinute.size() && Math.floorDiv(byMinute.second(i), DAY) == day; i++) {
                minutes.set(Math.floorMod(byMinute.second(i), DAY) / 60);
                count += byMinute.count(i);
            }
            logs.add(log, count, day * DAY + 60L * minutes.nextSetBit(0));
            logs.add(log, 0, day * DAY + 60L * (minutes.length() - 1));
            addRows(day, count);
        }
    }

    public long rows() {
        return rows.get();
    }

    public long timedRows() {
        return rowsIn(rowsByDay);
    }

    /** From the minute of the first timed row to that of the last. */
    public Optional<Span> span() {
        return logs.keys().stream()
                .flatMap(log -> logs.seen(log).stream())
                .reduce((one, other) ->
                        new Span(Math.min(one.start(), other.start()), Math.max(one.end(), other.end())));
    }

    /** The whole UTC days that hold all rows but strays: the few that lie far from the rest, as a clock at 1970 leaves. */
    public Span mainSpan() {
        if (rowsByDay.isEmpty()) {
            return new Span(0, 0);
        }
        long timed = timedRows();
        long few = timed < 3 ? 0 : Math.max(1, timed / 100);
        long first = dayPast(rowsByDay, few);
        long last = dayPast(rowsByDay.descendingMap(), few);
        long reach = Math.max(NEAR_DAYS, last - first);
        for (long day : rowsByDay.headMap(first, false).descendingKeySet()) {
            first = first - day <= reach ? day : first;
        }
        for (long day : rowsByDay.tailMap(last, false).keySet()) {
            last = day - last <= reach ? day : last;
        }
        return new Span(first * DAY, (last + 1) * DAY);
    }

    /** How many timed rows lie outside {@link #mainSpan}. */
    public long strays() {
        Span main = mainSpan();
        return timedRows() - rowsIn(rowsByDay.subMap(main.start() / DAY, main.end() / DAY));
    }

    /** The starts of the minutes within some whole days in which a log has rows, in order. */
    public long[] activeMinutes(Log log, Span span) {
        NavigableMap<Long, BitSet> days = minutesByDay
                .getOrDefault(log, Collections.emptyNavigableMap())
                .subMap(span.start() / DAY, true, span.end() / DAY, false);
        long[] starts =
                new long[days.values().stream().mapToInt(BitSet::cardinality).sum()];
        int count = 0;
        for (Map.Entry<Long, BitSet> day : days.entrySet()) {
            for (int minute = day.getValue().nextSetBit(0);
                    minute >= 0;
                    minute = day.getValue().nextSetBit(minute + 1)) {
                starts[count++] = day.getKey() * DAY + 60L * minute;
            }
        }
        return starts;
    }

    /** From the start of the first minute within {@link #mainSpan} that has a row, to the end of the last. */
    public Optional<Span> activeSpan() {
        Span main = mainSpan();
        if (main.end() == main.start()) {
            return Optional.empty();
        }
        return Optional.of(new Span(
                main.start() + 60L * minutesOfAll(main.start() / DAY).nextSetBit(0),
                main.end() - DAY + 60L * minutesOfAll(main.end() / DAY - 1).length()));
    }

    private BitSet minutesOfAll(long day) {
        BitSet all = new BitSet();
        minutesByDay.values().forEach(days -> all.or(days.getOrDefault(day, all)));
        return all;
    }

    private BitSet minutes(Log log, long day) {
        return minutesByDay
                .computeIfAbsent(log, key -> new TreeMap<>())
                .computeIfAbsent(day, key -> new BitSet(MINUTES_A_DAY));
    }

    private void addRows(long day, long count) {
        rowsByDay.computeIfAbsent(day, key -> new long[1])[0] += count;
    }

    private static long rowsIn(Map<Long, long[]> days) {
        return days.values().stream().mapToLong(count -> count[0]).sum();
    }

    private static long dayPast(NavigableMap<Long, long[]> days, long skipped) {
        long seen = 0;
        for (Map.Entry<Long, long[]> day : days.entrySet()) {
            seen += day.getValue()[0];
            if (seen > skipped) {
                return day.getKey();
            }
        }
        return days.lastKey();
    }
}
