package dev.logledger.spark.read;

import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Reject;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The columns of the two tables. */
public final class Schemas {
    /** Stands in for {@code source_id}, which only a database has. */
    public static final String FILE = "file";

    /** The UTC day of the timestamp, by which the job's output is partitioned. */
    public static final String DAY = "day";

    public static final StructType LOGS = new StructType(Column.ALL.stream()
            .filter(column -> column != Column.ID && column != Column.PROVISIONAL)
            .map(column -> column == Column.SOURCE_ID
                    ? DataTypes.createStructField(FILE, DataTypes.StringType, true)
                    : DataTypes.createStructField(column.label(), typeOf(column), true))
            .toArray(StructField[]::new));

    public static final StructType REJECTS = StructType.fromDDL(
            "file STRING, line_no BIGINT, kind STRING, reason STRING, raw BINARY, column_no BIGINT, line_count BIGINT, byte_offset BIGINT");

    private Schemas() {}

    /** In the order of {@link #REJECTS}. */
    public static List<Object> valuesOf(Reject reject, String file) {
        return List.of(
                file,
                reject.lineNo(),
                reject.kind().label(),
                reject.reason(),
                reject.raw(),
                (long) reject.column(),
                (long) reject.lineCount(),
                reject.byteOffset());
    }

    private static DataType typeOf(Column column) {
        return switch (column.type()) {
            case TEXT -> DataTypes.StringType;
            case INTEGER -> DataTypes.LongType;
            case REAL -> DataTypes.DoubleType;
        };
    }
}
