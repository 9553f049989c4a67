package dev.logledger.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.logledger.ledger.store.account.Account;
import dev.logledger.ledger.store.account.StoredOptions;
import dev.logledger.ledger.store.image.RowImage;
import dev.logledger.ledger.store.rows.PackedRows;
import dev.logledger.ledger.store.rows.PackedValues;
import dev.logledger.ledger.store.rows.RowMover;
import dev.logledger.ledger.store.rows.RowReader;
import dev.logledger.ledger.store.rows.RowWriter;
import dev.logledger.ledger.store.rows.SegmentsTable;
import dev.logledger.ledger.store.rows.StoredRows;
import dev.logledger.ledger.store.schema.Schema;
import dev.logledger.ledger.store.sqlite.Sql;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** The batch encoder, with SQLite as the judge. */
class ImageFuzzTest {
    /** Reaches past two pages of an image. */
    private static final int LONGEST_TEXT = 140_000;

    private static final int MOST_TEXT = 1 << 20;
    private static Sql sql;
    private static RowWriter writer;
    private static RowReader reader;

    @BeforeAll
    static void open(@TempDir Path folder) throws IOException {
        sql = new Sql(Files.createFile(folder.resolve("logs.db")), "");
        Schema schema = new Schema(sql);
        schema.create();
        sql.script("PRAGMA synchronous = OFF");
        SegmentsTable segments = new SegmentsTable(sql);
        PackedRows packed = new PackedRows(sql, segments);
        Account account = new Account(sql, new StoredOptions(), packed::rebuild);
        PackedValues values = new PackedValues(packed, account);
        writer = new RowWriter(sql, segments, packed, new RowMover(sql, account, segments, packed, values));
        reader = new StoredRows(sql, schema, segments, packed, values);
    }

    @AfterAll
    static void close() {
        sql.close();
    }

    @FuzzTest
    void fuzz(FuzzedDataProvider data) {
        // A load builds in arrays that were used before.
        byte[] room = new byte[data.consumeInt(0, 5) << 16];
        Arrays.fill(room, data.consumeByte());
        RowImage image = new RowImage(room);
        List<Map<Column, Object>> added = new ArrayList<>();
        long id = 0;
        for (int text = 0; data.remainingBytes() > 0 && text < MOST_TEXT; ) {
            id += 1L << data.consumeInt(0, 43);
            Row row = row(data, id);
            image.add(row);
            added.add(row.values());
            text += row.values().toString().length();
        }

        byte[] finished = image.finish();
        writer.images().stage(List.of(finished));

        try {
            writer.images().insert(finished);
            // This checks the image as well as the table that it was copied to.
            assertEquals(List.of("ok"), sql.list("PRAGMA integrity_check", row -> row.getString(1)));
            assertEquals(added.size(), sql.number("SELECT count(*) FROM main.logs"));
            added.forEach(row -> assertEquals(Optional.of(row), reader.row((Long) row.get(Column.ID))));
        } finally {
            sql.script("DELETE FROM main.logs");
            sql.commit();
        }
    }

    private static Row row(FuzzedDataProvider data, long id) {
        Row row = new Row();
        int present = data.consumeInt();
        for (Column column : Column.ALL) {
            if ((present >> column.ordinal() & 1) != 0) {
                switch (column.type()) {
                    case TEXT -> row.setText(column, text(data));
                    case INTEGER -> row.setInteger(column, data.consumeLong() >> data.consumeInt(0, 63));
                    case REAL -> row.setReal(column, data.consumeRegularDouble());
                }
            }
        }
        row.setInteger(Column.ID, id);
        return row;
    }

    private static byte[] text(FuzzedDataProvider data) {
        int padding = data.consumeInt(0, 7) == 7 ? data.consumeInt(0, LONGEST_TEXT) : 0;
        return ("abcdefg".repeat(padding / 7 + 1).substring(0, padding) + data.consumeString(8)).getBytes(UTF_8);
    }
}
