package dev.logledger.cli;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads tables from a database or from JSON, each row as its values joined by {@code |}. */
final class Tables {
    private Tables() {}

    /** Uses a plain connection, which has none of logledger's functions. */
    static List<String> sql(Object database, String query, String... values) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + database);
                PreparedStatement statement = connection.prepareStatement(query)) {
            for (int i = 0; i < values.length; i++) {
                statement.setString(i + 1, values[i]);
            }
            List<String> rows = new ArrayList<>();
            for (ResultSet result = statement.execute() ? statement.getResultSet() : null;
                    result != null && result.next(); ) {
                StringJoiner row = new StringJoiner("|");
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(result.getString(i));
                }
                rows.add(row.toString());
            }
            return rows;
        }
    }

    /** Some members of the object, or of each object in the array, at a path such as {@code $.totals}. */
    static List<String> members(String json, String path, String names) throws SQLException {
        String values = Stream.of(names.split(" "))
                .map(name -> "value ->> '" + name + "'")
                .collect(Collectors.joining(", "));
        return sql(
                ":memory:",
                "SELECT " + values
                        + " FROM json_each(iif(json_type(?1, ?2) = 'object', json_array(?1 -> ?2), ?1 -> ?2))",
                json,
                path);
    }
}
