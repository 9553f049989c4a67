package dev.logledger.report.aggregate;

import dev.logledger.ledger.store.query.Event;
import dev.logledger.ledger.store.query.LogFile;
import dev.logledger.ledger.store.query.Span;
import dev.logledger.report.count.Counter;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Which logs and hosts the rows come from, and in which minutes each log had any. */
public final class Coverage implements Aggregate<Coverage> {
    private static final int DAY = 86_400;
    private static final int MINUTES_A_DAY = 1440;
    /** Rows are never strays if they are within this many days of the others. */
    private static final int NEAR_DAYS = 31;

    /** The timed rows of each log, with its first and last. */
    public final Counter<Log> logs = new Counter<>();

    public final Counter<String> hosts = new Counter<>();

    private final Map<Log, NavigableMap<Long, BitSet>> minutesByDay = new HashMap<>();
    private final NavigableMap<Long, long[]> rowsByDay = new TreeMap<>();
    private long rows;

    @Override
    public void add(Event event) {
        rows += event.weight();
        if (event.isRequest() && !event.host().isEmpty()) {
            hosts.add(event.host(), event.weight());
        }
        if (event.hasTime()) {
            Log log = Log.of(event);
            long day = Math.floorDiv(event.second(), DAY);
            logs.add(log, event.weight(), event.second());
            minutes(log, day).set(Math.floorMod(event.second(), DAY) / 60);
            addRows(day, event.weight());
        }
    }

    @Override
    public void merge(Coverage other) {
        rows += other.rows;
        logs.merge(other.logs);
        hosts.merge(other.hosts);
        other.minutesByDay.forEach(
                (log, days) -> days.forEach((day, bits) -> minutes(log, day).or(bits)));
        other.rowsByDay.forEach((day, count) -> addRows(day, count[0]));
    }

    public long rows() {
        return rows;
    }

    public long timedRows() {
        return rowsIn(rowsByDay);
    }

    /** From the first timed row to the last. */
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

    /** The starts of the minutes within a span in which a log has rows, in order. */
    public long[] activeMinutes(Log log, Span span) {
        return minutesByDay.getOrDefault(log, Collections.emptyNavigableMap()).entrySet().stream()
                .flatMapToLong(day -> day.getValue().stream().mapToLong(minute -> day.getKey() * DAY + 60L * minute))
                .filter(span::contains)
                .toArray();
    }

    /** The log's file name, or its whole path if another log of its origin has that name too. */
    public String nameOf(Log log) {
        String name = LogFile.nameOf(log.path());
        boolean isShared = logs.keys().stream()
                .anyMatch(other -> !other.equals(log)
                        && other.origin().equals(log.origin())
                        && LogFile.nameOf(other.path()).equals(name));
        return isShared ? log.path() : name;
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
