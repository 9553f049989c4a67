package dev.logledger.bench;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;

/** The fastest peer: DuckDB's CSV reader, into its own format. It hashes nothing, keeps no raw bytes and leaves escapes in. */
final class DuckDbLoader {
    private static final String LOAD = """
            CREATE TABLE logs AS
            SELECT ip, usr, strptime(time || zone, '[%%d/%%b/%%Y:%%H:%%M:%%S%%z]') AS timestamp, request, status, bytes, referrer, user_agent
            FROM read_csv('%s', delim = ' ', quote = '"', escape = '"', header = false, auto_detect = false, store_rejects = true, columns = {
              ip: 'TEXT', ident: 'TEXT', usr: 'TEXT', time: 'TEXT', zone: 'TEXT', request: 'TEXT', status: 'INTEGER', bytes: 'BIGINT',
              referrer: 'TEXT', user_agent: 'TEXT'})
            """;

    private DuckDbLoader() {}

    /** Takes the log and the database. */
    public static void main(String[] arguments) throws SQLException {
        Properties offline = new Properties();
        offline.put("autoinstall_known_extensions", "false");
        try (Connection database = DriverManager.getConnection("jdbc:duckdb:" + arguments[1], offline);
                Statement statement = database.createStatement()) {
            statement.execute(LOAD.formatted(arguments[0].replace("'", "''")));
        }
    }
}
