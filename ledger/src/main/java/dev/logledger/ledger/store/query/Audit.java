package dev.logledger.ledger.store.query;

import dev.logledger.ledger.store.Block;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.RowIds;
import dev.logledger.ledger.store.Sql;
import dev.logledger.parse.text.LogledgerException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The queries that {@code verify} runs on the rows and rejects. */
public final class Audit {
    private static final String IMPOSSIBLE = """
        (status NOT BETWEEN 100 AND 999 OR typeof(status) NOT IN ('integer', 'null')
          OR bytes < 0 OR typeof(bytes) NOT IN ('integer', 'null') OR length(timestamp) != 20)""";

    private static final String ODD = IMPOSSIBLE + " OR timestamp NOT BETWEEN ?3 AND ?4 OR timestamp > ?5";

    /** How many rows or rejects there are, and how many lines they have. */
    public record Count(long records, long lines) {}

    /** What is odd about a row. */
    public enum Oddity {
        IMPOSSIBLE_VALUE,
        OUTSIDE_SPAN,
        AFTER_WRITING
    }

    /** A row with an odd value. */
    public record OddRow(long id, long lineNo, @Nullable String timestamp, Oddity oddity) {}

    /**
     * What one pass finds in a range of ids.
     *
     * @param own the rows whose source and line number are those that the block reserved the id for
     * @param needsCloserLook whether there may be odd rows, or requests without a client or a status
     */
    public record Survey(Count own, boolean needsCloserLook) {}

    /** The span that is plausible for a row's time, and when its file was written. */
    public record TimeLimits(String earliest, String latest, String written) {}

    /** @param raw null if its bytes were not kept */
    public record RejectBytes(long lineNo, long byteOffset, byte @Nullable [] raw, boolean isStartOnly) {}

    private final Sql sql;
    private final String incomplete;

    public Audit(Ledger ledger) {
        sql = ledger.sql;
        incomplete = ledger.logs.isIncompleteRequest();
    }

    /**
     * Returns what SQLite's own check finds wrong with the file.
     *
     * @param comparesIndexes whether to look up each row in each index too, which is slow for an index on {@code logs}
     */
    public List<String> damage(boolean comparesIndexes) {
        List<String> findings = new ArrayList<>();
        try {
            sql.forEach(
                    comparesIndexes ? "PRAGMA main.integrity_check" : "PRAGMA main.quick_check",
                    row -> row.getString(1)
                            .lines()
                            .filter(line -> !line.equals("ok") && !line.startsWith("*** in database"))
                            .forEach(findings::add));
        } catch (LogledgerException e) {
            if (!Sql.isDamage(e)) {
                throw e;
            }
            findings.add("a page cannot be read");
        }
        return findings;
    }

    public long allRows() {
        return sql.number("SELECT count(*) FROM logs");
    }

    public long allRejects() {
        return sql.number("SELECT count(*) FROM rejects");
    }

    /** Returns the id of the next row after {@code id}, skipping {@code passedOver} rows. */
    public long idAfter(long id, long passedOver) {
        return sql.number("SELECT id FROM logs WHERE id > ? ORDER BY id LIMIT 1 OFFSET ?", id, passedOver);
    }

    /** Counts the rows in an id range whose source and line number are those that the block reserved the id for. */
    public Count rows(Block block, RowIds.Range ids) {
        return survey(block, ids, new TimeLimits("", "~", "~")).own;
    }

    /** Most ranges have only their own rows and nothing odd, which one count of such rows shows. */
    public Survey survey(Block block, RowIds.Range ids, TimeLimits times) {
        String own = "logs WHERE id BETWEEN ?1 AND ?2 AND source_id = ?6 AND id - ?1 = line_no - ?7";
        Object[] values = {
            ids.first(),
            ids.last(),
            times.earliest,
            times.latest,
            times.written,
            block.sourceId(),
            block.lineOf(ids.first())
        };
        Count plain = count(own + " AND (" + ODD + ") IS NOT 1 AND ((" + incomplete + ") IS NOT 1)", values);
        return plain.records == ids.last() - ids.first() + 1
                        || plain.records
                                == sql.number(
                                        "SELECT count(*) FROM logs WHERE id BETWEEN ? AND ?", ids.first(), ids.last())
                ? new Survey(plain, false)
                : new Survey(count(own, values), true);
    }

    public Count rejects(Block block) {
        return count(
                "rejects WHERE source_id = ? AND line_no BETWEEN ? AND ?",
                block.sourceId(),
                block.extent().firstLine(),
                block.extent().lastLine());
    }

    public List<RejectBytes> rejectBytes(Block block) {
        return sql.list(
                "SELECT line_no, byte_offset, raw, kind = 'too-long' FROM rejects WHERE source_id = ? AND line_no BETWEEN ? AND ?",
                row -> new RejectBytes(row.getLong(1), row.getLong(2), row.getBytes(3), row.getBoolean(4)),
                block.sourceId(),
                block.extent().firstLine(),
                block.extent().lastLine());
    }

    /** The rows with an impossible value, or with a time outside a span or after their file was written. */
    public List<OddRow> oddRows(RowIds.Range ids, TimeLimits times) {
        return sql.list(
                "SELECT id, line_no, timestamp, " + IMPOSSIBLE + ", timestamp NOT BETWEEN ?3 AND ?4 FROM logs"
                        + " WHERE id BETWEEN ?1 AND ?2 AND (" + ODD + ")",
                row -> new OddRow(
                        row.getLong(1),
                        row.getLong(2),
                        row.getString(3),
                        row.getBoolean(4)
                                ? Oddity.IMPOSSIBLE_VALUE
                                : row.getBoolean(5) ? Oddity.OUTSIDE_SPAN : Oddity.AFTER_WRITING),
                ids.first(),
                ids.last(),
                times.earliest,
                times.latest,
                times.written);
    }

    /** The timestamp of the first or last row that has one. */
    public Optional<String> timeAtEnd(RowIds.Range ids, boolean last) {
        return sql.first(
                "SELECT timestamp FROM logs WHERE id BETWEEN ? AND ? AND timestamp IS NOT NULL ORDER BY id"
                        + (last ? " DESC" : "") + " LIMIT 1",
                row -> row.getString(1),
                ids.first(),
                ids.last());
    }

    private Count count(String tableAndCondition, Object... values) {
        return sql.first(
                        "SELECT count(*), sum(line_count) FROM " + tableAndCondition,
                        row -> new Count(row.getLong(1), row.getLong(2)),
                        values)
                .orElseThrow();
    }
}
