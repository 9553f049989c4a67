package dev.logledger.ledger.store.rows;

import static java.util.Objects.requireNonNull;

import dev.logledger.ledger.store.image.RowImage;
import dev.logledger.ledger.store.schema.LogsSchema;
import dev.logledger.ledger.store.schema.SegmentSchema;
import dev.logledger.ledger.store.schema.UsersTriggers;
import dev.logledger.ledger.store.sqlite.Sql;
import dev.logledger.parse.row.Column;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Copies the rows of {@link RowImage}s into {@code logs}. After an image is attached, SQLite must prepare all statements again, so
 * several are attached at once.
 */
public final class StagedImages {
    private static final int MOST_IMAGES = 4;

    /** SQLite keeps a copy of each, and their rows should fit in its cache until the commit. */
    private static final int MOST_BYTES = 12 << 20;

    private final Sql sql;

    /** The schemas of the images that have not been inserted yet. */
    private final Map<byte[], String> schemas = new IdentityHashMap<>();

    private int attachedSchemas;

    StagedImages(Sql sql) {
        this.sql = sql;
    }

    /** Returns how many more images of about this one's size may be staged with it. */
    public static int roomBeside(byte[] image) {
        return Math.max(1, Math.min(MOST_IMAGES, MOST_BYTES / image.length)) - 1;
    }

    /** Attaches images, and begins a transaction. None may be open. Earlier images can no longer be inserted. */
    public void stage(List<byte[]> images) {
        schemas.clear();
        for (int slot = 0; slot < images.size(); slot++) {
            String schema = "image" + slot;
            if (slot == attachedSchemas) {
                sql.script("ATTACH ':memory:' AS " + schema);
                attachedSchemas++;
            }
            sql.deserialize(schema, images.get(slot));
            schemas.put(images.get(slot), schema);
        }
        sql.begin();
        // Dropping a trigger also makes SQLite prepare all statements again, so it is done before any of them is run.
        SegmentSchema.suspendInsertTriggers(sql);
    }

    public boolean isStaged(byte[] image) {
        return schemas.containsKey(image);
    }

    /** Inserts the rows of a staged image. Its array may then be used for another. */
    public void insert(byte[] image) {
        String schema = requireNonNull(schemas.remove(image));
        SegmentSchema.suspendInsertTriggers(sql);
        boolean hasOnlyOurColumns = hasOnlyOurColumns();
        // To be able to undo this statement alone, SQLite would copy the pages that it changes to a temporary file.
        // Only a user's column, trigger or index can refuse a row, and OR ROLLBACK would override their own conflict
        // clauses.
        String onConflict = hasOnlyOurColumns && !UsersTriggers.existIn(sql) && !hasUniqueIndex() ? "OR ROLLBACK" : "";
        sql.update("INSERT " + onConflict + " INTO main.logs "
                + (hasOnlyOurColumns ? "" : "(" + LogsSchema.COLUMNS + ")") + " SELECT * FROM " + schema + ".logs");
    }

    /** As {@link #insert}, for rows that were packed, and so are not new. */
    public void unpack(byte[] image) {
        UsersTriggers.suspendDuring(sql, () -> insert(image));
    }

    /** Whether the user has added no column, so that SQLite can copy an image's rows as they are. */
    private boolean hasOnlyOurColumns() {
        return sql.number("SELECT count(*) FROM pragma_table_xinfo('logs', 'main')") == Column.ALL.size();
    }

    private boolean hasUniqueIndex() {
        return sql.number("SELECT 1 FROM pragma_index_list('logs', 'main') WHERE \"unique\"") == 1;
    }
}
