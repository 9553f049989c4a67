package dev.logledger.ledger.store;

import dev.logledger.parse.bytes.Bytes;
import java.util.stream.Collectors;
import java.util.zip.CRC32;

/** The views, and the table of machines that they use. They need only built-in functions, so any client can query them. */
public final class Views {
    static final String REQUESTS = "CREATE VIEW requests AS SELECT * FROM logs WHERE is_request;";

    private static final String CHECKSUM = "views_checksum";

    /**
     * The agents are made distinct first, as comparing each row with the whole list would take hours. The list is stored
     * in hex, so that someone who searches the file for a removed word does not find it in a bot's name. A match counts
     * only at an odd position, where a byte starts.
     */
    private static final String DEFINITIONS = """
            CREATE TABLE %1$s.machine_agents (text_hex TEXT NOT NULL, kind TEXT NOT NULL);
            CREATE VIEW %1$s.page_views AS SELECT * FROM requests
              WHERE %2$s
              AND (user_agent IS NULL OR user_agent NOT IN (
                SELECT agent FROM (
                  SELECT agent, lower(agent) AS small, hex('^' || agent || '$') AS framed
                  FROM (SELECT DISTINCT user_agent AS agent FROM logs WHERE user_agent IS NOT NULL) LIMIT -1)
                WHERE %3$s
                  OR EXISTS (SELECT 1 FROM machine_agents WHERE instr(framed, text_hex) & 1)));
            CREATE VIEW %1$s.error_rates AS
              SELECT substr(timestamp, 1, 13) || ':00:00Z' AS hour, count(*) AS requests,
                count(CASE WHEN status BETWEEN 500 AND 599 THEN 1 END) AS server_errors,
                count(CASE WHEN status BETWEEN 400 AND 499 THEN 1 END) AS client_errors,
                1.0 * count(CASE WHEN status BETWEEN 500 AND 599 THEN 1 END) / count(*) AS server_error_rate
              FROM requests WHERE timestamp IS NOT NULL GROUP BY 1 ORDER BY 1;
            CREATE VIEW %1$s.top_pages AS
              SELECT host, path, count(*) AS requests, CAST(total(bytes) AS INTEGER) AS bytes FROM page_views GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2;
            CREATE VIEW %1$s.daily_visitors AS
              SELECT day, count(*) AS visitors, sum(views) AS page_views
              FROM (SELECT substr(timestamp, 1, 10) AS day, count(*) AS views FROM page_views
                    WHERE timestamp IS NOT NULL GROUP BY 1, ip, user_agent)
              GROUP BY 1 ORDER BY 1;
            """;

    private static final String REMOVAL = """
            DROP TABLE IF EXISTS %1$s.machine_agents; DROP VIEW IF EXISTS %1$s.page_views; DROP VIEW IF EXISTS %1$s.error_rates;
            DROP VIEW IF EXISTS %1$s.top_pages; DROP VIEW IF EXISTS %1$s.daily_visitors;
            """;

    private Views() {}

    /** Whether the database has this release's views and list of machines. */
    public static boolean areCurrent(Ledger ledger) {
        return ledger.state.number(CHECKSUM) == checksum();
    }

    /** Replaces the stored views by this release's. Call it within {@link Ledger#takeTurn}. */
    public static void renew(Ledger ledger) {
        ledger.sql.begin();
        ledger.sql.script(script());
    }

    /** Shadows older views with temporary ones, so that a reader gets this release's answers without writing. */
    public static void presentAsCurrent(Ledger ledger) {
        if (!areCurrent(ledger)) {
            ledger.sql.script("PRAGMA query_only = OFF; " + definitions("temp") + "PRAGMA query_only = ON");
        }
    }

    /** The statements that store the views but {@code requests}, and note their checksum. */
    static String script() {
        return definitions("main") + "INSERT OR REPLACE INTO state VALUES ('" + CHECKSUM + "', " + checksum() + ");";
    }

    /** The statements that create or replace the views but {@code requests}. */
    static String definitions(String schema) {
        return REMOVAL.formatted(schema)
                + DEFINITIONS.formatted(schema, Traffic.FETCHES_PAGE, Machines.hasBotWordInSql("small"))
                + Machines.signs().stream()
                        .map(sign -> "(hex('" + sign.text().replace("'", "''") + "'), '"
                                + sign.kind().label() + "')")
                        .collect(Collectors.joining(", ", "INSERT INTO " + schema + ".machine_agents VALUES ", ";"));
    }

    private static long checksum() {
        CRC32 crc = new CRC32();
        crc.update(Bytes.of(DEFINITIONS + Traffic.FETCHES_PAGE + Machines.hasBotWordInSql("") + Machines.lists()));
        return crc.getValue();
    }
}
