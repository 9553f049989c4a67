package dev.logledger.ledger.store;

import dev.logledger.parse.format.Profile;
import dev.logledger.parse.input.OpeningKey;
import dev.logledger.parse.text.LogledgerException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The sources. */
public final class SourcesTable {
    private final Sql sql;

    SourcesTable(Sql sql) {
        this.sql = sql;
    }

    public List<Source> all() {
        return sql.list("SELECT * FROM sources ORDER BY id", SourcesTable::read);
    }

    /** @param id null for all */
    public List<Source> allOrOne(@Nullable Long id) {
        return id == null
                ? all()
                : List.of(byId(id).orElseThrow(
                                () -> new LogledgerException("There is no source " + id + "; verify lists them.")));
    }

    public Optional<Source> byId(long id) {
        return sql.first("SELECT * FROM sources WHERE id = ?", SourcesTable::read, id);
    }

    /** The sources whose opening key starts with this one, or is a start of it. */
    public List<Source> relatedTo(String origin, byte[] key) {
        byte[] pastAllExtensions = Arrays.copyOf(key, OpeningKey.LONGEST + 1);
        Arrays.fill(pastAllExtensions, key.length, pastAllExtensions.length, (byte) 0xff);
        List<Source> related = between(origin, key, pastAllExtensions);
        // Any shorter start of the key sorts before it, and is also a start of each key in between.
        byte[] bound = key;
        for (byte[] before = keyBefore(origin, bound); before != null; before = keyBefore(origin, bound)) {
            bound = Arrays.copyOf(key, Arrays.mismatch(before, key));
            related.addAll(between(origin, bound, bound));
        }
        return related;
    }

    public void put(Source source) {
        sql.update(
                "INSERT OR REPLACE INTO sources VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                source.id(),
                source.path(),
                source.origin(),
                source.lineCount(),
                source.byteCount(),
                source.checksum(),
                source.settings().options().toJson(),
                source.settings().raw().name(),
                source.profile().toString(),
                source.openingComplete(),
                source.openingKey());
    }

    public void setPath(long id, String path) {
        sql.update("UPDATE sources SET path = ? WHERE id = ?", path, id);
    }

    /** The opening is closed with this: parsing it afresh would apply the new options to old lines. */
    public void setSettings(long id, Settings settings) {
        sql.update(
                "UPDATE sources SET options = ?, keeps = ?, opening_complete = 1 WHERE id = ?",
                settings.options().toJson(),
                settings.raw().name(),
                id);
    }

    /** Keeps a short source from being parsed afresh as it grows. */
    public void closeOpening(long id) {
        sql.update("UPDATE sources SET opening_complete = 1 WHERE id = ?", id);
    }

    public void delete(long id) {
        sql.update("DELETE FROM sources WHERE id = ?", id);
    }

    private List<Source> between(String origin, byte[] lowest, byte[] highest) {
        return sql.list(
                "SELECT * FROM sources WHERE origin = ? AND opening_key BETWEEN ? AND ?",
                SourcesTable::read,
                origin,
                lowest,
                highest);
    }

    private byte @Nullable [] keyBefore(String origin, byte[] key) {
        return sql.first(
                        "SELECT opening_key FROM sources WHERE origin = ? AND opening_key < ? ORDER BY opening_key DESC LIMIT 1",
                        SourcesTable::key,
                        origin,
                        key)
                .orElse(null);
    }

    private static byte[] key(ResultSet row) throws SQLException {
        return Objects.requireNonNullElse(row.getBytes("opening_key"), new byte[0]);
    }

    private static Source read(ResultSet row) throws SQLException {
        return new Source(
                row.getLong("id"),
                row.getString("path"),
                row.getString("origin"),
                row.getLong("line_count"),
                row.getLong("byte_count"),
                row.getString("checksum"),
                Settings.read(row),
                Profile.parse(row.getString("profile")),
                row.getBoolean("opening_complete"),
                key(row));
    }
}
