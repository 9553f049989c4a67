package dev.logledger.ledger.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logledger.ledger.Site;
import dev.logledger.ledger.SiteTest;
import dev.logledger.ledger.store.image.RowImage;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RowImageTest extends SiteTest {
    private static final long[] EDGES = {0, 1, 127, 128, 32_767, 32_768, 1 << 23, 1L << 31, 1L << 47, Long.MAX_VALUE};

    private final Random random = new Random(7);

    @Test
    void imagesStoreWhatPreparedStatementsDo() throws IOException {
        Site plain = new Site(Files.createDirectory(site.folder.resolve("plain")));
        try (Ledger byImage = Ledger.openForWriting(site.database, () -> {});
                Ledger byStatement = Ledger.openForWriting(plain.database, () -> {})) {
            byte[] room = {};
            long id = 0;
            for (int batch = 0; batch < 40; batch++) {
                RowImage image = new RowImage(room);

                for (int rows = batch < 3 ? batch : random.nextInt(600); rows > 0; rows--) {
                    id += 1 + random.nextLong(1L << batch);
                    Row row = randomRow(id);
                    image.add(row);
                    byStatement.rowWriter().insert(row.values());
                }
                byStatement.sql.commit();
                room = image.finish();
                byImage.rowWriter().images().stage(List.of(room));
                assertThat(byImage.sql.list("PRAGMA image0.integrity_check", row -> row.getString(1)))
                        .containsExactly("ok");
                byImage.rowWriter().images().insert(room);
                byImage.commit();
            }
        }
        String everything = Column.ALL.stream()
                .map(column -> "quote(" + column.label() + ")")
                .collect(Collectors.joining(", ", "SELECT ", " FROM logs"));
        assertThat(site.sql(everything)).hasSizeGreaterThan(5000).isEqualTo(plain.sql(everything));
        assertThat(site.sql("PRAGMA integrity_check")).containsExactly("ok");
    }

    @Test
    void everySizeAroundAPageEdgeComesBackWhole() {
        try (Ledger ledger = Ledger.openForWriting(site.database, () -> {})) {
            RowImage image = new RowImage(new byte[0]);
            List<Integer> lengths = IntStream.of(65_440, 73_660, 130_960)
                    .flatMap(edge -> IntStream.range(edge, edge + 70))
                    .boxed()
                    .toList();
            for (int length : lengths) {
                Row row = new Row();
                row.setInteger(Column.ID, length);
                row.setText(Column.PATH, Bytes.of("x".repeat(length - 1) + "y"));
                image.add(row);
            }
            ledger.rowWriter().images().stage(List.of(image.finish()));
            assertThat(ledger.sql.list("PRAGMA image0.integrity_check", row -> row.getString(1)))
                    .containsExactly("ok");
            assertThat(ledger.sql.list("SELECT instr(path, 'y') FROM image0.logs", row -> row.getInt(1)))
                    .isEqualTo(lengths);
        }
    }

    private Row randomRow(long id) {
        Row row = new Row();
        for (Column column : Column.ALL) {
            if (random.nextInt(3) > 0) {
                switch (column.type()) {
                    case TEXT ->
                        row.setText(
                                column,
                                Bytes.of("é1'".repeat(random.nextInt(random.nextInt(2000) == 0 ? 50_000 : 25))));
                    case INTEGER ->
                        row.setInteger(
                                column, (EDGES[random.nextInt(EDGES.length)] - random.nextInt(2)) ^ -random.nextInt(2));
                    case REAL ->
                        row.setReal(column, random.nextBoolean() ? random.nextInt(100) : random.nextGaussian());
                }
            }
        }
        row.setInteger(Column.ID, id);
        return row;
    }
}
