package dev.logledger.report.count;

import dev.logledger.ledger.store.query.Span;
import dev.logledger.report.dimension.LocalClock;
import dev.logledger.report.dimension.Step;
import java.util.HashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Keeps sums for each period of time. Periods start at one minute, and widen when there are too many. */
public final class Timeline<E extends Enum<E>> {
    /** A quarter of a year in minutes. */
    private static final int CAPACITY = 140_000;

    private static final int MOST_POINTS = 200;

    private final LocalClock clock;
    private Map<Long, Sums<E>> periods = new HashMap<>();
    private Step step = Step.MINUTE;

    public Timeline(LocalClock clock) {
        this.clock = clock;
    }

    /** Returns the mutable sums of the period that holds {@code second}. */
    public Sums<E> at(long second) {
        while (periods.size() > CAPACITY) {
            widen(step.longer());
        }
        return periods.computeIfAbsent(clock.start(step, second), start -> new Sums<>());
    }

    public void merge(Timeline<E> other) {
        if (other.step.compareTo(step) > 0) {
            widen(other.step);
        }
        other.periods.forEach((start, sums) -> at(start).merge(sums));
    }

    /** The shortest step that is still known. */
    public Step step() {
        return step;
    }

    /** Returns the periods that are not empty, by their starts. {@code length} is at least {@link #step}. */
    public NavigableMap<Long, Sums<E>> by(Step length) {
        return by(length, new Span(Long.MIN_VALUE, Long.MAX_VALUE));
    }

    /** Returns the shortest step at which the periods within a span fit a chart. */
    public Step chartStep(Span span) {
        LongSummaryStatistics starts = periods.keySet().stream()
                .mapToLong(Long::longValue)
                .filter(start -> meets(start, span))
                .summaryStatistics();
        Step fitting = step;
        while (starts.getCount() > 0 && (starts.getMax() - starts.getMin()) / fitting.seconds >= MOST_POINTS) {
            fitting = fitting.longer();
        }
        return fitting;
    }

    /** Returns the periods within a span at {@link #chartStep}, with the empty ones between them. */
    public NavigableMap<Long, Sums<E>> chart(Span span) {
        Step length = chartStep(span);
        NavigableMap<Long, Sums<E>> all = by(length, span);
        if (!all.isEmpty()) {
            for (long start = all.firstKey(); start < all.lastKey(); start = clock.next(length, start)) {
                all.putIfAbsent(start, new Sums<>());
            }
        }
        return all;
    }

    private NavigableMap<Long, Sums<E>> by(Step length, Span span) {
        NavigableMap<Long, Sums<E>> joined = new TreeMap<>();
        periods.forEach((start, sums) -> {
            if (meets(start, span)) {
                joined.computeIfAbsent(clock.start(length, start), key -> new Sums<>())
                        .merge(sums);
            }
        });
        return joined;
    }

    private boolean meets(long start, Span span) {
        return start + step.seconds > span.start() && start < span.end();
    }

    private void widen(Step length) {
        periods = new HashMap<>(by(length));
        step = length;
    }
}
