package dev.logledger.ledger.columns;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.bytes.TextBuffer;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import dev.logledger.parse.text.LogledgerException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BatchTest {
    private static final List<Long> EDGES =
            List.of(Batch.ABSENT, Long.MIN_VALUE + 1, -1L, 0L, 254L, 255L, 256L, 65_535L, Long.MAX_VALUE);

    @Test
    void anyColumnDecodesToWhatWasEncoded() {
        Random random = new Random(1);
        Batch decoded = new Batch();
        for (int round = 0; round < 500; round++) {
            List<Long> values = random.ints(1 + random.nextInt(3), 0, EDGES.size())
                    .mapToObj(EDGES::get)
                    .toList();
            Batch batch = new Batch();
            for (int count = random.nextInt(300); count > 0; count--) {
                int row = batch.size();
                batch.add(new Row(), false);
                Batch.NUMBERS.forEach(column -> batch.numbers(column)[row] = values.get(random.nextInt(values.size())));
                byte[] text = Bytes.of("\u00e9".repeat(random.nextInt(300)));
                batch.texts(Column.PATH).set(row, text, 0, text.length);
            }

            Rows rows = decoded.decode(
                            batch.size(),
                            new StreamSource(
                                    batch.encode(Compression.DENSE)::get, () -> new LogledgerException("damaged")))
                    .rows();

            for (Column column : List.of(Column.ID, Column.STATUS)) {
                assertThat(rows.valuesOf(column)).isEqualTo(batch.rows().valuesOf(column));
            }
            assertThat(rows.hashesOf(Column.PATH)).isEqualTo(batch.rows().hashesOf(Column.PATH));
        }
    }

    @Test
    void aVeryLongKeyIsNotRepeatedForEachValueUnderIt() {
        String json = "{\"" + "k".repeat(40_000) + "\":{\"a\":1,\"b\":2,\"c\":3}}";
        byte[] bytes = Bytes.of(json);
        Row row = new Row();
        row.setText(Column.FIELDS, bytes, 0, bytes.length);
        Batch batch = new Batch();

        batch.add(row, false);

        assertThat(batch.textBytes()).isLessThan(3L * json.length());
        assertThat(batch.fields.cursor().write(0, new TextBuffer())).hasToString(json);
    }

    @Test
    void textsSortByTheirBytes() {
        Dictionary dictionary = new Dictionary();
        Random random = new Random(2);
        for (int i = 0; i < 20_000; i++) {
            byte[] text = Bytes.of((i % 4 == 0 ? "" : "example.com")
                    + random.ints(random.nextInt(14), 0, 3)
                            .mapToObj(List.of("/", "a", "\u00e9")::get)
                            .collect(Collectors.joining()));
            dictionary.codeOf(text, 0, text.length);
        }

        TextOrder order = new TextOrder(dictionary.texts);
        assertThat(Stream.generate(() -> order.next(700))
                        .takeWhile(codes -> codes.length > 0)
                        .flatMapToInt(IntStream::of)
                        .mapToObj(dictionary.texts::text)
                        .toList())
                .hasSize(dictionary.texts.size())
                .isSorted();
    }
}
