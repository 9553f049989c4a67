package dev.logledger.ledger.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.logledger.parse.text.LogledgerException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Creates our tables, and tells our databases from all others. */
final class Schema {
    /** "LogL". */
    private static final int APPLICATION_ID = 0x4c6f674c;

    private static final int VERSION = 1;

    private Schema() {}

    /** Whether the file holds nothing yet. Refuses one that holds anything other than a ledger we can read. */
    static boolean isBlank(Sql sql, Path path) throws IOException {
        long application = sql.number("PRAGMA application_id");
        // SQLite takes a file of one byte for an empty one.
        if (application == 0 && sql.number("SELECT count(*) FROM sqlite_schema") == 0 && Files.size(path) != 1) {
            return true;
        }
        if (application != APPLICATION_ID) {
            throw new LogledgerException("Cannot use the database " + path
                    + ": it is not a logledger database; name another file with --db.");
        }
        long version = sql.number("PRAGMA user_version");
        if (version != VERSION) {
            throw new LogledgerException("Cannot use the database " + path + ": it has format " + version
                    + " and this logledger reads format " + VERSION + "; upgrade logledger.");
        }
        return false;
    }

    /** Done before the switch to WAL, which fixes the page size and would keep the marks out of the main file. */
    static void create(Sql sql) throws IOException {
        try (InputStream tables = requireNonNull(Schema.class.getResourceAsStream("schema.sql"))) {
            sql.script("PRAGMA page_size = 32768; PRAGMA auto_vacuum = INCREMENTAL; BEGIN; " + LogsTable.DEFINITION
                    + ";\n"
                    + new String(tables.readAllBytes(), UTF_8)
                    + Traffic.views() + "PRAGMA application_id = " + APPLICATION_ID + "; PRAGMA user_version = "
                    + VERSION + "; COMMIT");
        }
    }
}
