package dev.logledger.ledger.store;

import dev.logledger.parse.row.Column;
import java.util.Set;
import java.util.stream.Collectors;

/** Preserves the values of user-added columns of {@code logs} when rows are replaced. */
public final class UsersColumns {

    private final Sql sql;

    /** The user's column names, quoted and comma-separated; empty if there are none. */
    private final String names;

    UsersColumns(Sql sql) {
        this.sql = sql;
        Set<String> own = Column.ALL.stream().map(Column::label).collect(Collectors.toSet());
        names = sql.list("SELECT name FROM pragma_table_info('logs', 'main')", row -> row.getString(1)).stream()
                .filter(name -> !own.contains(name))
                .map(name -> '"' + name.replace("\"", "\"\"") + '"')
                .collect(Collectors.joining(", "));
        if (!names.isEmpty()) {
            sql.script(
                    "DROP TABLE IF EXISTS temp.kept_values; CREATE TEMP TABLE kept_values (line_no INTEGER PRIMARY KEY, "
                            + names + ")");
        }
    }

    /** Saves the values of the block's rows. Call this before the rows are deleted. */
    public void save(Block block) {
        forEachRange(
                block,
                "INSERT OR REPLACE INTO temp.kept_values SELECT line_no, " + names
                        + " FROM main.logs WHERE id BETWEEN ? AND ?");
    }

    /** Gives each of the block's rows the values of the saved row that started at the same line. */
    public void restore(Block block) {
        forEachRange(
                block,
                "UPDATE main.logs SET (" + names + ") = (SELECT " + names
                        + " FROM temp.kept_values AS kept WHERE kept.line_no = logs.line_no)"
                        + " WHERE id BETWEEN ? AND ? AND line_no IN (SELECT line_no FROM temp.kept_values)");
    }

    private void forEachRange(Block block, String statement) {
        if (!names.isEmpty()) {
            block.rowIds().ranges().forEach(range -> sql.update(statement, range.first(), range.last()));
        }
    }
}
