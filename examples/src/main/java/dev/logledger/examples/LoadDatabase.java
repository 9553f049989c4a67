package dev.logledger.examples;

import dev.logledger.api.Counts;
import dev.logledger.api.Logledger;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Takes a log or a folder, and a database. Loads what is new, and asks a question. */
public final class LoadDatabase {
    private LoadDatabase() {}

    public static void main(String[] arguments) throws SQLException {
        Counts counts = Logledger.defaults().load(Path.of(arguments[1]), Path.of(arguments[0]));
        System.out.println(counts.rows() + " new rows");

        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + arguments[1]);
                Statement statement = database.createStatement();
                ResultSet missing = statement.executeQuery("SELECT count(*) FROM logs WHERE status = 404")) {
            System.out.println(missing.getLong(1) + " requests found nothing");
        }
    }
}
