package dev.logledger.report.aggregate;

import dev.logledger.ledger.columns.Rows;
import dev.logledger.ledger.store.query.RowScanner;
import dev.logledger.ledger.store.query.Span;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Severity;
import dev.logledger.report.count.Counter;
import java.util.Collection;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The formats, times and severities of each log. Counting is thread-safe. */
public final class LogCounts {
    /** The figures of one log. */
    public static final class OfLog {
        public final Log log;
        public final Counter<String> formats = new Counter<>();

        private final Counter<String> severities = new Counter<>();
        private final LongSummaryStatistics seconds = new LongSummaryStatistics();
        private long serverErrors;

        private OfLog(Log log) {
            this.log = log;
        }

        private void add(Rows rows) {
            rows.forEachText(rows.texts(Column.FORMAT), formats::add);
            rows.forEachText(rows.texts(Column.SEVERITY), severities::add);
            LongSummaryStatistics times = rows.having(Column.TIMESTAMP).statistics(Column.TIMESTAMP);
            int failed = rows.requests().ofStatusClass(5).size();
            synchronized (this) {
                seconds.combine(times);
                serverErrors += failed;
            }
        }

        public long rows() {
            return formats.total();
        }

        public long count(Severity severity) {
            return severities.count(severity.label());
        }

        public long serverErrors() {
            return serverErrors;
        }

        public Optional<Span> span() {
            return seconds.getCount() == 0
                    ? Optional.empty()
                    : Optional.of(new Span(seconds.getMin(), seconds.getMax() + 1));
        }
    }

    private final Map<Log, OfLog> logs = new ConcurrentHashMap<>();

    void add(Rows rows, RowScanner scanner) {
        for (Rows ofSource : rows.splitBy(Column.SOURCE_ID)) {
            Log log = Log.of(scanner.fileOf(ofSource.numbers(Column.SOURCE_ID)[ofSource.indexes()[0]]));
            logs.computeIfAbsent(log, OfLog::new).add(ofSource);
        }
    }

    public Collection<OfLog> all() {
        return logs.values();
    }
}
