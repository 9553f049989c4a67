package dev.logledger.ledger.store.query;

import dev.logledger.ledger.store.Ledger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A reject with its source's path and length. {@code raw} is null if its bytes were not kept. */
public record StoredReject(
        long sourceId,
        String path,
        long sourceLines,
        long lineNo,
        long lineCount,
        String kind,
        String reason,
        int column,
        byte @Nullable [] raw) {
    /** Visits all rejects, ordered by source and line. */
    public static void forEach(Ledger ledger, Consumer<StoredReject> visitor) {
        ledger.sql.forEach(
                "SELECT source_id, path, sources.line_count, line_no, rejects.line_count, kind, reason, column_no, raw"
                        + " FROM rejects JOIN sources ON sources.id = source_id ORDER BY source_id, line_no",
                row -> visitor.accept(new StoredReject(
                        row.getLong(1),
                        row.getString(2),
                        row.getLong(3),
                        row.getLong(4),
                        row.getLong(5),
                        row.getString(6),
                        row.getString(7),
                        row.getInt(8),
                        row.getBytes(9))));
    }

    public String place() {
        return "line " + lineNo + " of " + (path.equals("-") ? "standard input" : path);
    }

    public boolean isAtAnEnd() {
        return lineNo == 1 || lineNo + lineCount > sourceLines;
    }
}
