package dev.logledger.ledger.store.query;

import dev.logledger.ledger.store.Ledger;
import java.util.HashMap;
import java.util.Map;

/**
 * Where a row comes from.
 *
 * @param path where its source was last seen
 * @param log the path that the source was written at, which a log's rotations share
 * @param origin the label of its host, or empty
 */
public record LogFile(String path, String log, String origin) {
    public static final LogFile UNKNOWN = new LogFile("", "", "");

    public static Map<Long, LogFile> bySourceId(Ledger ledger) {
        Map<Long, LogFile> files = new HashMap<>();
        ledger.sql.forEach(
                "SELECT id, path, log, origin FROM sources",
                row -> files.put(row.getLong(1), new LogFile(row.getString(2), row.getString(3), row.getString(4))));
        return files;
    }

    /** Returns the path's last part. */
    public static String nameOf(String path) {
        return path.equals("-") ? "stdin" : path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
    }
}
