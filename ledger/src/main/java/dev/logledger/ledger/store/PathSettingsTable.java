package dev.logledger.ledger.store;

import dev.logledger.parse.options.OptionsJson;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** The settings that each file and folder was last loaded with, which apply to new files there after a rotation. */
public final class PathSettingsTable {

    /** @param id increases with each change, so it tells which of two entries is newer */
    public record PathSettings(long id, String path, String origin, Settings settings) {

        public boolean hasPipeline() {
            return settings.options().hasPipelines();
        }
    }

    private final Sql sql;
    private final StoredOptions options;

    PathSettingsTable(Sql sql, StoredOptions options) {
        this.sql = sql;
        this.options = options;
    }

    /** Returns the path's entries, one for each origin, the latest first. */
    public List<PathSettings> at(String path) {
        return sql.list("SELECT * FROM path_settings WHERE path = ? ORDER BY id DESC", this::read, path);
    }

    public List<String> pathsWithPipeline() {
        return sql.list("SELECT path FROM path_settings WHERE has_pipeline", row -> row.getString(1));
    }

    public List<PathSettings> all() {
        return sql.list("SELECT * FROM path_settings", this::read);
    }

    public void put(String path, String origin, Settings settings) {
        sql.update(
                "INSERT OR REPLACE INTO path_settings VALUES ((SELECT max(id) + 1 FROM path_settings), ?, ?, ?, ?, ?)",
                path,
                origin,
                OptionsJson.write(settings.options()),
                settings.raw().name(),
                settings.options().hasPipelines());
    }

    public void delete(PathSettings entry) {
        sql.update("DELETE FROM path_settings WHERE id = ?", entry.id);
    }

    private PathSettings read(ResultSet row) throws SQLException {
        return new PathSettings(
                row.getLong("id"), row.getString("path"), row.getString("origin"), options.settings(row));
    }
}
