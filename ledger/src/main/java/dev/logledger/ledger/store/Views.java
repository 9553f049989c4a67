package dev.logledger.ledger.store;

import dev.logledger.ledger.columns.Batch;
import dev.logledger.ledger.traffic.Machines;
import dev.logledger.ledger.traffic.PageViews;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.row.Column;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** Creates the views and the summaries' tables, and replaces them when a release has others. */
public final class Views {
    static final String REQUESTS = requests("main", Column.IS_REQUEST.label());

    private static final String INSERT_TRIGGER = "logledger_on_insert";

    private static final String CHECKSUM = "views_checksum";
    private static final Pattern CREATED = Pattern.compile("CREATE (TABLE|VIEW) schema\\.(\\w+)");
    private static final Pattern BY_PERSON = Pattern.compile("\\$by_person\\((\\w+)\\)");

    /**
     * Each distinct agent is tested once; {@code LIMIT -1} keeps SQLite from working out its forms again for each use. At
     * each byte offset, the next three bytes are a prefix lookup among the listed texts, which are ASCII and have a tab,
     * {@code char(9)}, after those three. SQLite copies the agent for each lookup, so a long one is simply scanned.
     */
    private static final String IS_PERSON = """
            (user_agent IS NULL OR user_agent NOT IN (
                SELECT agent FROM (
                  SELECT agent, lower(agent) AS small, CAST('^' || agent || '$' AS BLOB) AS framed
                  FROM (SELECT DISTINCT user_agent AS agent FROM %s WHERE user_agent IS NOT NULL) LIMIT -1)
                WHERE %s OR CASE WHEN length(framed) > 2000
                  THEN EXISTS (SELECT 1 FROM logledger_agents WHERE instr(framed, CAST(replace(spaced_text, char(9), '') AS BLOB)))
                  ELSE EXISTS (
                    WITH RECURSIVE places(at) AS (SELECT 1 UNION ALL SELECT at + 1 FROM places WHERE at + 2 < length(framed))
                    SELECT 1 FROM places CROSS JOIN logledger_agents
                    ON spaced_text BETWEEN CAST(substr(framed, at, 3) AS TEXT) AND substr(framed, at, 3) || char(10)
                    WHERE instr(substr(framed, at, length(spaced_text)), CAST(replace(spaced_text, char(9), '') AS BLOB))) END))""";

    /** Raise it when {@link Batch#encode} gives other bytes. */
    private static final int SEGMENT_LAYOUT = 1;

    /**
     * A trigger that could fail would make SQLite keep a statement journal, a temporary file with the very text that is
     * being deleted; hence OR IGNORE. A condition in WHEN costs far less than one in a SELECT.
     */
    private static final String TRIGGERS = """
            DROP TRIGGER IF EXISTS logledger_on_insert;
            DROP TRIGGER IF EXISTS logledger_on_delete;
            DROP TRIGGER IF EXISTS logledger_on_update;
            CREATE TRIGGER logledger_on_insert AFTER INSERT ON logs WHEN %2$s
            BEGIN INSERT OR IGNORE INTO logledger_loose_rows VALUES (new.id, 1); END;
            CREATE TRIGGER logledger_on_delete AFTER DELETE ON logs WHEN %1$s
            BEGIN INSERT OR IGNORE INTO logledger_loose_rows VALUES (old.id, 1); END;
            CREATE TRIGGER logledger_on_update AFTER UPDATE OF %3$s ON logs BEGIN
              INSERT OR IGNORE INTO logledger_loose_rows SELECT old.id, 1 WHERE %1$s;
              INSERT OR IGNORE INTO logledger_loose_rows SELECT new.id, 1 WHERE %2$s;
            END;
            """;

    private static final String IS_SUMMARIZED = "%1$s BETWEEN 1 AND (SELECT max(last_id) FROM logledger_segments)"
            + " AND %1$s NOT IN (SELECT id FROM logledger_loose_rows)";

    private static final List<String> OWN_OBJECTS = Stream.concat(
                    CREATED.matcher(template()).results().map(made -> made.group(2)),
                    Stream.of("requests", INSERT_TRIGGER, "logledger_on_delete", "logledger_on_update"))
            .toList();
    private static final long OWN_CHECKSUM = checksum();

    private Views() {}

    /**
     * With a trigger on INSERT, SQLite journals each statement and inserts an image row by row. So a large write drops the
     * trigger until it commits. No other program ever sees it missing, unless a user has dropped it.
     */
    static void suspendInsertTrigger(Sql sql) {
        sql.begin();
        sql.first("SELECT sql FROM sqlite_schema WHERE name = ?", row -> row.getString(1), INSERT_TRIGGER)
                .ifPresent(definition -> {
                    sql.update("DROP TRIGGER " + INSERT_TRIGGER);
                    sql.beforeCommit(definition.replaceFirst("TRIGGER", "TRIGGER IF NOT EXISTS"));
                });
    }

    /** Whether the database has this release's views, summaries and list of machines, and the triggers that keep them. */
    public static boolean areCurrent(Ledger ledger) {
        return ledger.state.number(CHECKSUM) == OWN_CHECKSUM
                && ledger.sql.number("SELECT count(*) FROM sqlite_schema WHERE name IN ('"
                                + String.join("', '", OWN_OBJECTS) + "')")
                        == OWN_OBJECTS.size();
    }

    /** Replaces the stored views by this release's, with empty summaries. Call it within {@link Ledger#takeTurn}. */
    public static void renew(Ledger ledger) {
        // DROP TABLE would copy all that a table holds to a temporary file.
        OWN_OBJECTS.stream()
                .filter(name -> name.startsWith("logledger_"))
                .filter(name ->
                        ledger.sql.number("SELECT 1 FROM sqlite_schema WHERE type = 'table' AND name = ?", name) == 1)
                .forEach(name -> ledger.sql.update("DELETE FROM " + name));
        ledger.sql.begin();
        ledger.sql.script(REQUESTS + script());
    }

    /** Shadows outdated or missing views with temporary ones and empty summaries, so that a reader answers without writing. */
    static void shadow(Ledger ledger) {
        if (ledger.sql.number("SELECT 1 FROM sqlite_schema WHERE name = 'requests'") == 0) {
            ledger.sql.script(requests("temp", ledger.logs.valueOf(Column.IS_REQUEST)));
        }
        ledger.sql.script(definitions("temp"));
    }

    /** The statements that store the views but {@code requests}, and note their checksum. */
    static String script() {
        return definitions("main") + triggers() + "INSERT OR REPLACE INTO state VALUES ('" + CHECKSUM + "', "
                + OWN_CHECKSUM + ");";
    }

    /** The statements that create or replace the views but {@code requests}, and the tables that they need. */
    static String definitions(String schema) {
        String template = template();
        String removal = CREATED.matcher(template)
                .results()
                .map(made -> "DROP " + made.group(1) + " IF EXISTS " + schema + "." + made.group(2) + ";")
                .collect(Collectors.joining());
        return removal
                + BY_PERSON
                        .matcher(template.replace("schema.", schema + ".")
                                .replace("$fetches_page", PageViews.fetchesPageInSql()))
                        .replaceAll(use -> Matcher.quoteReplacement(
                                IS_PERSON.formatted(use.group(1), Machines.hasBotWordInSql("small"))))
                + Machines.signs().stream()
                        .map(sign ->
                                "('" + sign.text().replaceAll("...", "$0\t").replace("'", "''") + "', '"
                                        + sign.kind().label() + "')")
                        .collect(Collectors.joining(
                                ", ", "INSERT OR IGNORE INTO " + schema + ".logledger_agents VALUES ", ";"));
    }

    private static String requests(String schema, String condition) {
        return "CREATE VIEW IF NOT EXISTS " + schema + ".requests AS SELECT * FROM logs WHERE " + condition + ";";
    }

    private static String template() {
        return Schema.resource("summaries.sql") + Schema.resource("views.sql");
    }

    private static String triggers() {
        return TRIGGERS.formatted(
                IS_SUMMARIZED.formatted("old.id"),
                IS_SUMMARIZED.formatted("new.id"),
                Stream.of(Batch.NUMBERS, Batch.TEXTS, Batch.NOTED)
                        .flatMap(List::stream)
                        .map(Column::label)
                        .collect(Collectors.joining(", ")));
    }

    private static long checksum() {
        CRC32 crc = new CRC32();
        crc.update(Bytes.of(String.join(
                "",
                template(),
                IS_PERSON,
                triggers(),
                SEGMENT_LAYOUT + " " + Batch.STORED + Batch.NOTED,
                PageViews.fetchesPageInSql(),
                Machines.hasBotWordInSql(""),
                Machines.lists())));
        return crc.getValue();
    }
}
