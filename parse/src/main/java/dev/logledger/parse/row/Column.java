package dev.logledger.parse.row;

import java.util.List;
import java.util.Locale;

/**
 * The values that a row can have. The {@code logs} table, the JSON of {@code parse} and Spark's schema each derive their own
 * form from this list. Add a new one at the end, as a migration does.
 */
public enum Column {
    ID(Type.INTEGER),
    IP(Type.TEXT),
    TIMESTAMP(Type.TEXT),
    METHOD(Type.TEXT),
    PATH(Type.TEXT),
    STATUS(Type.INTEGER),
    BYTES(Type.INTEGER),
    USER_AGENT(Type.TEXT),
    REFERRER(Type.TEXT),
    RAW_LINE_HASH(Type.TEXT),
    QUERY(Type.TEXT),
    PROTOCOL(Type.TEXT),
    HOST(Type.TEXT),
    USER(Type.TEXT),
    NANOS(Type.INTEGER),
    DURATION_MS(Type.REAL),
    LEVEL(Type.TEXT),
    MESSAGE(Type.TEXT),
    WAS_JSON(Type.INTEGER),
    FIELDS(Type.TEXT),
    FORMAT(Type.TEXT),
    SOURCE_ID(Type.INTEGER),
    LINE_NO(Type.INTEGER),
    LINE_COUNT(Type.INTEGER),
    BYTE_OFFSET(Type.INTEGER),
    PROVISIONAL(Type.INTEGER),
    IS_REQUEST(Type.INTEGER),
    SEVERITY(Type.TEXT);

    public static final List<Column> ALL = List.of(values());

    /** A column's Java type: String, Long or Double. */
    public enum Type {
        TEXT,
        INTEGER,
        REAL
    }

    private final Type type;
    private final String label = name().toLowerCase(Locale.ROOT);

    Column(Type type) {
        if (ordinal() >= Long.SIZE) {
            throw new IllegalStateException("a row has one bit of a long for each column");
        }
        this.type = type;
    }

    public Type type() {
        return type;
    }

    /** The name that users see. */
    public String label() {
        return label;
    }

    /** Whether the database fills this column, and not the parser. */
    public boolean isBookkeeping() {
        return this == ID || this == SOURCE_ID || this == PROVISIONAL;
    }

    /** This column's bit in {@link Row#presentColumns}. */
    public long bit() {
        return 1L << ordinal();
    }
}
