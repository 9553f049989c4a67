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

    /** What a filler made of a value. Unless it is {@link #FILLED}, the row is as it was. */
    public enum FillResult {
        FILLED,
        /** No server writes this here. */
        IMPOSSIBLE,
        /** It seems to be something else. */
        MISPLACED,
        /** It is only the start of what stands here. */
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

    /** A method that is free text is a whole request line, and a path may come with its query. */
    public Set<Column> columns() {
        if (column == Column.METHOD && shape == Shape.TEXT) {
            return EnumSet.of(Column.METHOD, Column.PATH, Column.QUERY, Column.PROTOCOL);
        }
        return column == null
                ? Set.of()
                : this == Variables.TARGET || this == Variables.TARGET_OR_DASH
                        ? EnumSet.of(Column.PATH, Column.QUERY)
                        : Set.of(column);
    }
}
