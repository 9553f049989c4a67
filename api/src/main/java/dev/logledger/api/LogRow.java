package dev.logledger.api;

import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One parsed record, with the columns of the {@code logs} table. A value that was not logged is null.
 *
 * @param timestamp includes the fraction of a second, if one was logged
 * @param wasJson whether an application's entry was JSON; null for a request
 * @param fields a JSON object of everything that has no column
 * @param rawLineHash null with a pipeline, since the hash could confirm a guess at the data that it removed
 */
public record LogRow(
        @Nullable String ip,
        @Nullable Instant timestamp,
        @Nullable String method,
        @Nullable String path,
        @Nullable String query,
        @Nullable String protocol,
        @Nullable String host,
        @Nullable String user,
        @Nullable Integer status,
        @Nullable Long bytes,
        @Nullable String userAgent,
        @Nullable String referrer,
        @Nullable Double durationMs,
        @Nullable String level,
        @Nullable String message,
        @Nullable Boolean wasJson,
        @Nullable String fields,
        String format,
        @Nullable String rawLineHash,
        long lineNo,
        int lineCount,
        long byteOffset,
        boolean isRequest,
        @Nullable String severity) {
    static LogRow of(Row row) {
        return new LogRow(
                text(row, Column.IP),
                row.has(Column.TIMESTAMP)
                        ? Instant.ofEpochSecond(
                                row.epochSecond(), row.has(Column.NANOS) ? row.integer(Column.NANOS) : 0)
                        : null,
                text(row, Column.METHOD),
                text(row, Column.PATH),
                text(row, Column.QUERY),
                text(row, Column.PROTOCOL),
                text(row, Column.HOST),
                text(row, Column.USER),
                row.has(Column.STATUS) ? Integer.valueOf((int) row.integer(Column.STATUS)) : null,
                row.has(Column.BYTES) ? Long.valueOf(row.integer(Column.BYTES)) : null,
                text(row, Column.USER_AGENT),
                text(row, Column.REFERRER),
                row.has(Column.DURATION_MS) ? Double.valueOf(row.real(Column.DURATION_MS)) : null,
                text(row, Column.LEVEL),
                text(row, Column.MESSAGE),
                row.has(Column.WAS_JSON) ? Boolean.valueOf(row.integer(Column.WAS_JSON) == 1) : null,
                text(row, Column.FIELDS),
                row.format().label(),
                text(row, Column.RAW_LINE_HASH),
                row.integer(Column.LINE_NO),
                (int) row.integer(Column.LINE_COUNT),
                row.integer(Column.BYTE_OFFSET),
                row.isRequest(),
                text(row, Column.SEVERITY));
    }

    private static @Nullable String text(Row row, Column column) {
        return row.has(column) ? row.text(column) : null;
    }
}
