package dev.logledger.spark.read;

import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.apache.spark.sql.types.StructType;

/** Copies some of a row's columns into Spark's own layout, without making strings of them. */
public final class RowEncoder {
    private static final int DAY_LENGTH = "2024-05-12".length();

    private final Column[] columns;
    private final int dayIndex;
    private final UnsafeRowWriter out;

    /** @param schema any of the columns of {@link Schemas#LOGS}, and {@link Schemas#DAY} */
    public RowEncoder(StructType schema) {
        List<String> names = List.of(schema.fieldNames());
        columns = names.stream().map(RowEncoder::columnOf).toArray(Column[]::new);
        dayIndex = names.indexOf(Schemas.DAY);
        out = new UnsafeRowWriter(columns.length, 1024);
    }

    public InternalRow encode(Row row, byte[] file) {
        out.reset();
        out.zeroOutNullBytes();
        for (int i = 0; i < columns.length; i++) {
            Column column = columns[i];
            if (column == Column.SOURCE_ID) {
                out.write(i, file);
            } else if (!row.has(column)) {
                out.setNullAt(i);
            } else if (column.type() == Column.Type.TEXT) {
                out.write(
                        i,
                        row.textArray(column),
                        row.textStart(column),
                        i == dayIndex ? DAY_LENGTH : row.textLength(column));
            } else if (column.type() == Column.Type.REAL) {
                out.write(i, row.real(column));
            } else {
                out.write(i, row.integer(column));
            }
        }
        return out.getRow().copy();
    }

    private static Column columnOf(String name) {
        return switch (name) {
            case Schemas.FILE -> Column.SOURCE_ID;
            case Schemas.DAY -> Column.TIMESTAMP;
            default -> Column.valueOf(name.toUpperCase(Locale.ROOT));
        };
    }
}
