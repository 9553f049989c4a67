package dev.logledger.parse.formats.field;

import dev.logledger.parse.formats.time.Strftime;
import dev.logledger.parse.row.Column;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One named value of a format: how it ends, and where it goes.
 *
 * @param description what a reject's reason says was expected
 * @param column the main column that it fills, or null if it goes to {@code fields}
 * @param pattern how a {@link Shape#TIME} is written; null for any of the usual ways
 */
public record Variable(
        Shape shape,
        String description,
        @Nullable Column column,
        Filler filler,
        @Nullable Strftime pattern) {
    /** How the end of a value is found in a layout, unless it stands between quotes. */
    public enum Shape {
        /** Has no spaces. */
        WORD,
        /** Words joined by ", " or " : ", as nginx lists the upstream servers that it tried. */
        LIST,
        /** Ends where a time does. */
        TIME,
        /** Anything, up to the layout's next literal. */
        TEXT
    }

    /** The outcome of filling one value. The row is unchanged unless it is {@link #FILLED} or {@link #DERIVED}. */
    public enum FillResult {
        FILLED,
        /** A column was filled from the value, which belongs in {@code fields} as well. */
        DERIVED,
        /** The value is invalid for this field. */
        IMPOSSIBLE,
        /** The value seems to belong to another field. */
        MISPLACED,
        /** The value is truncated. */
        CUT;

        static FillResult of(boolean possible) {
            return possible ? FILLED : IMPOSSIBLE;
        }
    }

    /** Checks a value and puts it into the row. */
    public interface Filler {
        FillResult fill(Filling filling, int from, int to);
    }

    public Variable(Shape shape, String description, @Nullable Column column, Filler filler) {
        this(shape, description, column, filler, null);
    }

    /** Tests a slice of bytes. */
    public interface Check {
        boolean test(byte[] bytes, int from, int to);
    }

    /** Returns this variable, but for which a value that fails the check, and is not absent, means something else. */
    public Variable onlyIf(Check check) {
        return new Variable(
                shape,
                description,
                column,
                (filling, from, to) -> filling.isAbsent(from, to) || check.test(filling.bytes(), from, to)
                        ? filler.fill(filling, from, to)
                        : FillResult.MISPLACED,
                pattern);
    }

    /** Returns all columns that the variable fills: four for a whole request line, and two for a path with a query. */
    public Set<Column> columns() {
        if (column == Column.METHOD && shape == Shape.TEXT) {
            return EnumSet.of(Column.METHOD, Column.PATH, Column.QUERY, Column.PROTOCOL);
        }
        return column == null
                ? Set.of()
                : column == Column.PATH && description.equals(Variables.TARGET.description)
                        ? EnumSet.of(Column.PATH, Column.QUERY)
                        : Set.of(column);
    }
}
