package dev.logledger.report.section;

import dev.logledger.ledger.store.query.Span;
import dev.logledger.report.aggregate.Coverage;
import dev.logledger.report.aggregate.Log;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A time in which a log has no row, though it usually has.
 *
 * @param isOpen whether the log stays silent to the end, while others go on
 */
record Gap(Log log, Span span, boolean isOpen) {
    static final long SHORTEST = 600;
    /** A silence is a gap only if it would have held this many rows at the log's usual pace. */
    static final int ROWS_MISSED = 20;

    long length() {
        return span.end() - span.start();
    }

    /** Returns the gaps of all logs, the longest first. */
    static List<Gap> find(Coverage coverage) {
        Span main = coverage.mainSpan();
        long end = coverage.activeSpan().map(Span::end).orElse(0L);
        return coverage.logs.keys().stream()
                .sorted()
                .flatMap(log -> of(log, coverage.logs.count(log), coverage.activeMinutes(log, main), end))
                .sorted(Comparator.comparing(gap -> -gap.length()))
                .toList();
    }

    private static Stream<Gap> of(Log log, long rows, long[] minutes, long end) {
        if (rows < ROWS_MISSED || minutes.length < 2) {
            return Stream.empty();
        }
        long[] distances = IntStream.range(1, minutes.length)
                .mapToLong(i -> minutes[i] - minutes[i - 1])
                .sorted()
                .toArray();
        // The median is used, so that one long gap does not hide the others. A job that logs in a burst each hour has
        // many rows, but its pauses are no gaps either.
        long usual = distances[(distances.length - 1) / 2];
        long shortest = Math.max(Math.max(SHORTEST, 3 * usual), ROWS_MISSED * usual * minutes.length / rows);
        return IntStream.rangeClosed(1, minutes.length)
                .mapToObj(i -> new Gap(
                        log, new Span(minutes[i - 1] + 60, i < minutes.length ? minutes[i] : end), i == minutes.length))
                .filter(gap -> gap.length() >= shortest);
    }
}
