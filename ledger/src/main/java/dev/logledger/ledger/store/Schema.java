package dev.logledger.ledger.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.logledger.parse.text.LogledgerException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;

/** Creates the tables, and recognises logledger databases. */
public final class Schema {

    /** The format that this program writes. */
    public static final int VERSION = 3;

    static final int BLANK = 0;

    /** "LogL". */
    private static final int APPLICATION_ID = 0x4c6f674c;

    private Schema() {}

    /** Returns the database's format, or {@link #BLANK} if it is empty. Throws if it is foreign or too new. */
    static int formatOf(Sql sql, Path path) throws IOException {
        long application = sql.number("PRAGMA application_id");
        // SQLite treats a one-byte file as empty, so that case needs its own check.
        if (application == 0 && sql.number("SELECT count(*) FROM sqlite_schema") == 0 && Files.size(path) != 1) {
            return BLANK;
        }
        int version = versionOf(sql);
        if (application != APPLICATION_ID || version < 1) {
            throw new LogledgerException("Cannot use the database " + path
                    + ": it is not a logledger database; name another file with --db.");
        }
        if (version > VERSION) {
            throw new LogledgerException("Cannot use the database " + path + ": it has format " + version
                    + " and this logledger reads formats up to " + VERSION + "; upgrade logledger.");
        }
        return version;
    }

    static int versionOf(Sql sql) {
        return (int) sql.number("PRAGMA main.user_version");
    }

    /**
     * Call this before switching to WAL mode, which freezes the page size and would keep the application id and version
     * out of the main file.
     */
    static void create(Sql sql) {
        sql.script("PRAGMA page_size = 32768; PRAGMA auto_vacuum = INCREMENTAL; BEGIN; " + LogsTable.DEFINITION + ";\n"
                + ownTables() + Views.REQUESTS + Views.script() + "PRAGMA application_id = " + APPLICATION_ID
                + "; PRAGMA user_version = " + VERSION + "; COMMIT");
    }

    /** The statements that create all tables but {@code logs}, unless they exist. */
    static String ownTables() {
        return resource("schema.sql");
    }

    static String resource(String name) {
        try {
            return IOUtils.toString(requireNonNull(Schema.class.getResource(name)), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
