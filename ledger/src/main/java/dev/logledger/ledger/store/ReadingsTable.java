package dev.logledger.ledger.store;

import dev.logledger.parse.ReadOptions;
import dev.logledger.parse.Reading;
import dev.logledger.parse.format.Profile;
import dev.logledger.parse.text.Json;
import dev.logledger.parse.text.LogledgerException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The distinct ways in which lines were read: by their block's, unless a replay made their row. */
public final class ReadingsTable {
    /** A row that a replay made of a single line, {@code byteCount} long. */
    public record Replayed(long rowId, long readingId, long byteOffset, int byteCount) {}

    private final Sql sql;
    private final Map<Reading, Long> ids = new HashMap<>();

    ReadingsTable(Sql sql) {
        this.sql = sql;
    }

    /** Stores the reading if it is new. */
    public long idOf(Reading reading) {
        return ids.computeIfAbsent(reading, key -> {
            Object[] values = {
                reading.options().toJson(),
                reading.profile().toString(),
                reading.zone().getId(),
                reading.path(),
                Json.write(reading.versions())
            };
            sql.update("INSERT OR IGNORE INTO readings VALUES (NULL, ?, ?, ?, ?, ?)", values);
            return sql.number(
                    "SELECT id FROM readings WHERE (options, profile, zone, path, format_versions) = (?, ?, ?, ?, ?)",
                    values);
        });
    }

    public Reading byId(long id) {
        return sql.first(
                        "SELECT options, profile, zone, path FROM readings WHERE id = ?",
                        row -> new Reading(
                                ReadOptions.fromJson(row.getString(1)),
                                Profile.parse(row.getString(2)),
                                ZoneId.of(row.getString(3)),
                                row.getString(4)),
                        id)
                .orElseThrow(() -> new LogledgerException(
                        "Entry " + id + " was deleted from the readings table; go back to a backup."));
    }

    /** The formats that have had a new version since they were used in this reading. */
    public Set<String> changedFormats(long id) {
        Map<String, String> then =
                Json.read(sql.first("SELECT format_versions FROM readings WHERE id = ?", row -> row.getString(1), id)
                        .orElse("{}"));
        Map<String, String> now = byId(id).versions();
        return then.keySet().stream()
                .filter(format -> !Objects.equals(then.get(format), now.get(format)))
                .collect(Collectors.toSet());
    }

    public void add(Replayed row) {
        sql.update(
                "INSERT OR REPLACE INTO replayed_rows VALUES (?, ?, ?, ?)",
                row.rowId,
                row.readingId,
                row.byteOffset,
                row.byteCount);
    }

    public List<Replayed> replayedIn(Block block) {
        return block.rowIds().ranges().stream()
                .flatMap(range -> sql
                        .list(
                                "SELECT * FROM replayed_rows WHERE id BETWEEN ? AND ?",
                                row -> new Replayed(row.getLong(1), row.getLong(2), row.getLong(3), row.getInt(4)),
                                range.first(),
                                range.last())
                        .stream())
                .toList();
    }

    /** Whether a pipeline made any of a block's rows. */
    public boolean hadPipeline(Block block) {
        return Stream.concat(
                        Stream.of(block.readingId()), replayedIn(block).stream().map(Replayed::readingId))
                .distinct()
                .anyMatch(id -> byId(id).options().hasPipelines());
    }

    public void deleteReplayed(RowIds ids) {
        ids.ranges()
                .forEach(range ->
                        sql.update("DELETE FROM replayed_rows WHERE id BETWEEN ? AND ?", range.first(), range.last()));
    }
}
