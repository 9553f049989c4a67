package dev.logledger.examples;

import dev.logledger.api.Counts;
import dev.logledger.api.Logledger;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Takes a database, and a log or a folder. Loads what is new, and asks a question. */
public final class LoadDatabase {
    private LoadDatabase() {}

    public static void main(String[] arguments) throws SQLException {
        Counts counts = Logledger.defaults().load(Path.of(arguments[0]), Path.of(arguments[1]));
        System.out.println(counts.rows() + " new rows");

        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + arguments[0]);
                Statement statement = database.createStatement();
                ResultSet missing = statement.executeQuery("SELECT count(*) FROM logs WHERE status = 404")) {
            System.out.println(missing.getLong(1) + " requests found nothing");
        }
    }
}
