package dev.logledger.ledger.store.rows;

import static java.util.Objects.requireNonNull;

import dev.logledger.ledger.store.image.RowImage;
import dev.logledger.ledger.store.schema.LogsSchema;
import dev.logledger.ledger.store.schema.SegmentSchema;
import dev.logledger.ledger.store.schema.UsersTriggers;
import dev.logledger.ledger.store.sqlite.Sql;
import dev.logledger.parse.row.Column;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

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

    /**
     * Returns an image, and as many of the next ones as may be staged with it.
     *
     * @param upcoming given a limit, waits for the images that will be inserted next
     */
    public static List<byte[]> groupOf(byte[] image, IntFunction<List<byte[]>> upcoming) {
        int likelyToFit = Math.max(1, Math.min(MOST_IMAGES, MOST_BYTES / image.length));
        List<byte[]> group = new ArrayList<>(List.of(image));
        long bytes = image.length;
        for (byte[] next : upcoming.apply(likelyToFit - 1)) {
            bytes += next.length;
            if (bytes <= MOST_BYTES) {
                group.add(next);
            }
        }
        return group;
    }

    /** Attaches images, and begins a transaction. No transaction may be open. Earlier images can no longer be inserted. */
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
        // OR ROLLBACK spares SQLite the temporary file with which it could undo this statement alone. It would override
        // the conflict clauses of a user's column, trigger or index, which are all that can refuse a row.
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
