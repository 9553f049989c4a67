package dev.logledger.ledger.store.query;

import dev.logledger.ledger.store.Ledger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What became of all the lines in a database, whatever their time or host. Rows and rejects are counted from their
 * tables, and the lines of an overlap count only once.
 */
public record LineTotals(
        long lines,
        long ok,
        long bad,
        long skipped,
        long dropped,
        long pruned,
        Map<String, Long> rejectsByKind,
        List<Load> lastLoads) {
    /** A run of {@code load} that read something. */
    public record Load(String startedAt, long lines, long bad, boolean finished) {}

    public static LineTotals of(Ledger ledger, int loads) {
        Map<String, Long> kinds = new LinkedHashMap<>();
        ledger.sql.forEach(
                "SELECT kind, sum(line_count) FROM rejects GROUP BY 1 ORDER BY 2 DESC, 1",
                row -> kinds.put(row.getString(1), row.getLong(2)));
        List<Load> lastLoads = ledger.sql.list(
                "SELECT started_at, lines, bad, finished_at IS NOT NULL FROM runs WHERE command = 'load' AND lines > 0 ORDER BY id DESC LIMIT ?",
                row -> new Load(row.getString(1), row.getLong(2), row.getLong(3), row.getBoolean(4)),
                loads);
        return ledger.sql
                .first(
                        "SELECT (SELECT sum(line_count) FROM sources) - sum(iif(stored_in, line_count, 0)),"
                                + " (SELECT coalesce(sum(line_count), 0) FROM logs) + sum(pruned_ok), (SELECT coalesce(sum(line_count), 0) FROM rejects) + sum(pruned_bad),"
                                + " sum(skipped), sum(dropped), sum(pruned_ok + pruned_bad) FROM blocks",
                        row -> new LineTotals(
                                row.getLong(1),
                                row.getLong(2),
                                row.getLong(3),
                                row.getLong(4),
                                row.getLong(5),
                                row.getLong(6),
                                kinds,
                                lastLoads))
                .orElseThrow();
    }
}
