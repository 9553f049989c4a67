package dev.logledger.ledger.store.rows;

import dev.logledger.ledger.store.account.Block;
import dev.logledger.ledger.store.account.RowIds;
import dev.logledger.ledger.store.schema.SegmentSchema;
import dev.logledger.ledger.store.schema.UsersTriggers;
import dev.logledger.ledger.store.sqlite.Sql;
import dev.logledger.parse.row.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Inserts, changes and deletes rows. Only the package {@code write} may use it, which keeps the account in step. */
public final class RowWriter {

    private static final int ROWS_BEFORE_SUSPENDING_TRIGGER = 500;

    private final Sql sql;
    private final TableRows table;
    private final SegmentsTable segments;
    private final PackedRows packed;
    private final RowMover mover;
    private final StagedImages images;
    private long plainInserts;
    private long edits;

    public RowWriter(Sql sql, SegmentsTable segments, PackedRows packed, RowMover mover) {
        this.sql = sql;
        this.segments = segments;
        this.packed = packed;
        this.mover = mover;
        table = new TableRows(sql);
        images = new StagedImages(sql);
    }

    /** Returns the means to pack and unpack rows. */
    public RowMover packing() {
        return mover;
    }

    /** Returns the means to insert many rows quickly. */
    public StagedImages images() {
        return images;
    }

    /** Whether new rows must pass through the table, for a user's triggers to see them. */
    public boolean hasUsersTriggers() {
        return UsersTriggers.existIn(sql);
    }

    /** Inserts rows that have no image. */
    public void insertAll(List<Map<Column, Object>> rows) {
        for (Map<Column, Object> row : rows) {
            if (++plainInserts % ROWS_BEFORE_SUSPENDING_TRIGGER == 0) {
                SegmentSchema.suspendInsertTriggers(sql);
            }
            insert(row);
        }
    }

    public void insert(Map<Column, Object> row) {
        table.insert(row);
    }

    /** Prepares ids for new rows, and returns those that rows have. Until the next commit, no other program can take another. */
    public List<Long> claim(RowIds ids) {
        sql.begin();
        mover.makeRoomFor(ids);
        List<Long> taken = new ArrayList<>();
        ids.ranges()
                .forEach(range -> taken.addAll(sql.list(
                        "SELECT id FROM main.logs WHERE id BETWEEN ? AND ?",
                        row -> row.getLong(1),
                        range.first(),
                        range.last())));
        return taken;
    }

    /** Sets some columns of a row that is not packed. */
    public void update(long id, Map<Column, @Nullable Object> values) {
        beginEdit();
        values.forEach((column, value) ->
                sql.update("UPDATE main.logs SET " + column.label() + " = ? WHERE id = ?", value, id));
    }

    /** Replaces the hash of each of a block's rows. */
    public void rehash(Block block, UnaryOperator<String> change) {
        beginEdit();
        mover.unpack(block, block.rowIds());
        BlockRows.select(
                        sql,
                        block,
                        "id, raw_line_hash",
                        " AND length(raw_line_hash) = 64",
                        row -> Map.entry(row.getLong(1), row.getString(2)))
                .forEach(row -> sql.update(
                        "UPDATE main.logs SET raw_line_hash = ? WHERE id = ?",
                        change.apply(row.getValue()),
                        row.getKey()));
    }

    /** Afterwards the block's rows are not packed, until the next packing. */
    public void clearHashes(Block block) {
        beginEdit();
        mover.unpack(block, block.rowIds());
        change("UPDATE main.logs SET raw_line_hash = NULL", block, block.rowIds());
    }

    /** Deletes the block's rows among these ids, and returns their number. */
    public long delete(Block block, RowIds ids) {
        beginEdit();
        if (!packed.ids.among(ids).ranges().isEmpty() && hasUsersTriggers()) {
            // A trigger may keep a copy of the text, as for a full-text index, and must see the rows go.
            mover.unpack(block, ids);
        }
        return change("DELETE FROM main.logs", block, ids) + mover.delete(block, ids);
    }

    /** Deletes all the block's rows. That counts as no edit, since no summary holds a provisional row. */
    public void deleteProvisional(Block block) {
        change("DELETE FROM main.logs", block, block.rowIds());
    }

    /** Makes the segments read these rows again, as they do after a change. */
    public void markChanged(RowIds ids) {
        beginEdit();
        segments.markChanged(ids);
    }

    /** Returns an empty holder for the values of user-added columns, for use while rows are replaced. It ends the use of any earlier holder. */
    public UsersColumns keepUsersColumns() {
        return new UsersColumns(sql).startKeeping();
    }

    /** How often this connection has changed or deleted rows. */
    long edits() {
        return edits;
    }

    /** An edit makes the summarizer give up the rows that it has in memory, so packed ones among them are stored first. */
    private void beginEdit() {
        packed.storeGathered();
        edits++;
    }

    private long change(String statement, Block block, RowIds ids) {
        return ids.ranges().stream()
                .mapToLong(range ->
                        sql.update(statement + " WHERE " + BlockRows.CONDITION, BlockRows.values(block, range)))
                .sum();
    }
}
