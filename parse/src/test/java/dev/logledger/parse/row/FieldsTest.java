package dev.logledger.parse.row;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logledger.parse.bytes.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FieldsTest {
    private final Row row = new Row();

    @Test
    void aNameThatIsTakenIsRenamed() {
        assertThat(fill(row, List.of("a", "b", "a", "a"))).isEqualTo("{\"a\":0,\"b\":1,\"_a\":2,\"a_3\":3}");
    }

    /** A row keeps the names of the one before, which must not show. */
    @Test
    void aReusedRowGivesWhatANewOneDoes() {
        Random random = new Random(1);
        List<String> names = new ArrayList<>(List.of("first"));
        Object key = null;
        for (int i = 0; i < 3000; i++) {
            List<String> before = List.copyOf(names);
            if (random.nextBoolean()) {
                names.subList(1 + random.nextInt(names.size()), names.size()).clear();
                random.ints(random.nextInt(40), 0, 60).forEach(name -> names.add("k\"" + name));
            }

            assertThat(fill(row, names)).isEqualTo(fill(new Row(), names));
            Object previousKey = key;
            key = row.fields().flatNamesKey(row.textArray(Column.FIELDS));
            assertThat(key == previousKey).isEqualTo(i > 0 && names.equals(before));
        }
    }

    @Test
    void theBoundsAreThoseOfTheValues() {
        row.fields().put("text", Bytes.of("a\"b"));
        row.fields().putJson("list", Bytes.of("[1,{}]"), 0, 6);
        row.finish();

        int[] bounds = row.fields().valueBounds();
        assertThat(row.fields().finishedSize()).isEqualTo(2);
        assertThat(row.text(Column.FIELDS).substring(bounds[0], bounds[1])).isEqualTo("\"a\\\"b\"");
        assertThat(row.text(Column.FIELDS).substring(bounds[2], bounds[3])).isEqualTo("[1,{}]");
    }

    private static String fill(Row target, List<String> names) {
        target.clear();
        for (int i = 0; i < names.size(); i++) {
            byte[] value = Bytes.of(Integer.toString(i));
            target.fields().putJson(names.get(i), value, 0, value.length);
        }
        target.finish();
        return target.text(Column.FIELDS);
    }
}
