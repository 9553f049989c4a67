package dev.logledger.ledger.store.account;

import dev.logledger.ledger.store.key.LineMarks;
import dev.logledger.ledger.store.sqlite.Sql;
import dev.logledger.parse.formats.DetectedFormats;
import dev.logledger.parse.formats.Profile;
import dev.logledger.parse.options.OptionsJson;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.text.LogledgerException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The sources and their landmarks: the marks by which an input that shares lines with a source can find it. */
public final class SourcesTable {

    /** Many sources may start or end with the same line, such as a banner. Only the latest few are compared. */
    private static final int MOST_PER_LANDMARK = 8;

    /** A source's first or last timestamped line. */
    public record Landmark(int mark, long lineNo) {}

    private final Sql sql;
    private final StoredOptions options;

    /** A source is stored again with each block, and these seldom change. */
    private final LastResult<ReadOptions, String> optionsText = new LastResult<>(OptionsJson::write);

    private final LastResult<DetectedFormats, String> profileText = new LastResult<>(Profile::write);

    SourcesTable(Sql sql, StoredOptions options) {
        this.sql = sql;
        this.options = options;
    }

    public List<Source> all() {
        return sql.list("SELECT * FROM sources ORDER BY id", this::read);
    }

    /** Returns the source with this id, or all sources if {@code id} is null. */
    public List<Source> allOrOne(@Nullable Long id) {
        return id == null
                ? all()
                : List.of(byId(id).orElseThrow(
                                () -> new LogledgerException("There is no source " + id + "; verify lists them.")));
    }

    public Optional<Source> byId(long id) {
        return sql.first("SELECT * FROM sources WHERE id = ?", this::read, id);
    }

    /** Returns where the rows of each source come from, by its id. */
    public Map<Long, LogFile> logFiles() {
        Map<Long, LogFile> files = new HashMap<>();
        sql.forEach(
                "SELECT id, path, log, origin FROM sources",
                row -> files.put(row.getLong(1), new LogFile(row.getString(2), row.getString(3), row.getString(4))));
        return files;
    }

    public long highestId() {
        return sql.number("SELECT max(id) FROM sources");
    }

    /** Returns the source that preceded this one in the same log, as before a rotation. */
    public Optional<Source> previous(Source source) {
        return sql.first(
                "SELECT * FROM sources WHERE log = ? AND origin = ? AND id < ? ORDER BY id DESC LIMIT 1",
                this::read,
                source.log(),
                source.origin(),
                source.id());
    }

    /** Returns a log's newest source, of any origin. */
    public Optional<Source> latestOf(String log) {
        return sql.first(
                "SELECT * FROM sources WHERE id = (SELECT max(+id) FROM sources WHERE log = ?)", this::read, log);
    }

    /** Returns the latest sources whose first line has this mark. */
    public List<Source> startingWith(int mark) {
        return sql.list(
                "SELECT * FROM sources WHERE id IN (SELECT source_id FROM blocks WHERE first_line = 1"
                        + " AND substr(line_marks, 1, 4) = ? ORDER BY source_id DESC LIMIT ?) ORDER BY id DESC",
                this::read,
                LineMarks.pack(mark),
                MOST_PER_LANDMARK);
    }

    /** Returns the latest sources whose first line is still being written. */
    public List<Source> withHalfALine() {
        return sql.list(
                "SELECT * FROM sources WHERE line_count = 1 AND open_bytes > 0 ORDER BY id DESC LIMIT ?",
                this::read,
                MOST_PER_LANDMARK);
    }

    /** Returns how many lines, such as a banner, come before the source's first timestamped line; 0 if it has none. */
    public long linesBeforeFirstTime(long id) {
        return sql.number("SELECT coalesce(head_line, 1) - 1 FROM sources WHERE id = ?", id);
    }

    /** Returns the position just before each landmark that has this mark. */
    public List<SourceLine> atLandmark(int mark) {
        return sql.list(
                "SELECT * FROM (SELECT id, head_line FROM sources WHERE head_mark = ?1 ORDER BY id DESC LIMIT ?2)"
                        + " UNION ALL SELECT * FROM (SELECT id, tail_line FROM sources WHERE tail_mark = ?1 ORDER BY id DESC LIMIT ?2)",
                row -> new SourceLine(row.getLong(1), row.getLong(2) - 1),
                mark,
                MOST_PER_LANDMARK);
    }

    public IntStream landmarksOf(long id) {
        return sql.first(
                        "SELECT head_mark, tail_mark FROM sources WHERE id = ? AND head_mark IS NOT NULL",
                        row -> IntStream.of(row.getInt(1), row.getInt(2)),
                        id)
                .orElseGet(IntStream::empty);
    }

    public void forEachLandmark(IntConsumer marks) {
        sql.forEach("SELECT head_mark, tail_mark FROM sources WHERE head_mark IS NOT NULL", row -> {
            marks.accept(row.getInt(1));
            marks.accept(row.getInt(2));
        });
    }

    /** Updates a source's landmarks from a block. An earlier head landmark and a later tail landmark are kept. */
    public void addLandmarks(long id, Landmark head, Landmark tail) {
        sql.update(
                "UPDATE sources SET head_mark = ?1, head_line = ?2 WHERE id = ?3 AND coalesce(head_line, ?2) >= ?2",
                head.mark,
                head.lineNo,
                id);
        sql.update(
                "UPDATE sources SET tail_mark = ?1, tail_line = ?2 WHERE id = ?3 AND coalesce(tail_line, ?2) <= ?2",
                tail.mark,
                tail.lineNo,
                id);
    }

    public void clearLandmarks(long id) {
        sql.update(
                "UPDATE sources SET (head_mark, head_line, tail_mark, tail_line) = (NULL, NULL, NULL, NULL) WHERE id = ?",
                id);
    }

    /** Inserts or updates a source. An update skips the indexed columns, so that no index page is rewritten. */
    public void put(Source source) {
        sql.update(
                "INSERT INTO sources (id, origin, log, path, line_count, byte_count, open_bytes, options, keeps, profile, opening_complete, checksum)"
                        + " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, '') ON CONFLICT (id) DO UPDATE SET path = ?4, line_count = ?5,"
                        + " byte_count = ?6, open_bytes = ?7, options = ?8, keeps = ?9, profile = ?10, opening_complete = ?11",
                source.id(),
                source.origin(),
                source.log(),
                source.path(),
                source.lineCount(),
                source.byteCount(),
                source.end().openBytes(),
                optionsText.of(source.settings().options()),
                source.settings().raw().name(),
                profileText.of(source.detected()),
                source.detectionIsFinal());
    }

    public String checksum(long id) {
        return sql.first("SELECT checksum FROM sources WHERE id = ?", row -> row.getString(1), id)
                .orElse("");
    }

    public void setPath(long id, String path) {
        sql.update("UPDATE sources SET path = ? WHERE id = ?", path, id);
    }

    public void setLog(long id, String log) {
        sql.update("UPDATE sources SET log = ? WHERE id = ?", log, id);
    }

    public void setOrigin(long id, String origin) {
        sql.update("UPDATE sources SET origin = ? WHERE id = ?", origin, id);
    }

    public void setChecksum(long id, String checksum) {
        sql.update("UPDATE sources SET checksum = ? WHERE id = ?", checksum, id);
    }

    /**
     * Stores the settings and freezes format detection, since detecting again would reparse old lines with the new
     * options.
     */
    public void setSettings(long id, Settings settings) {
        sql.update(
                "UPDATE sources SET options = ?, keeps = ?, opening_complete = 1 WHERE id = ?",
                OptionsJson.write(settings.options()),
                settings.raw().name(),
                id);
    }

    /** Makes the detected formats final, so that a short source is not parsed again as it grows. */
    public void freezeDetection(long id) {
        sql.update("UPDATE sources SET opening_complete = 1 WHERE id = ?", id);
    }

    public PrunedLines prunedLines(long id) {
        return sql.first(
                        "SELECT gone_through_line, gone_before, gone_dated_line FROM sources WHERE id = ?",
                        row -> new PrunedLines(row.getLong(1), row.getLong(2), row.getLong(3)),
                        id)
                .orElse(PrunedLines.NONE);
    }

    public void setPrunedLines(long id, PrunedLines pruned) {
        sql.update(
                "UPDATE sources SET gone_through_line = ?, gone_before = ?, gone_dated_line = ? WHERE id = ?",
                pruned.throughLine(),
                pruned.before(),
                pruned.datedThroughLine(),
                id);
    }

    public void delete(long id) {
        sql.update("DELETE FROM sources WHERE id = ?", id);
    }

    private Source read(ResultSet row) throws SQLException {
        return new Source(
                row.getLong("id"),
                row.getString("path"),
                row.getString("origin"),
                row.getString("log"),
                new Source.End(row.getLong("line_count"), row.getLong("byte_count"), row.getLong("open_bytes")),
                options.settings(row),
                Profile.read(row.getString("profile")),
                row.getBoolean("opening_complete"));
    }
}
