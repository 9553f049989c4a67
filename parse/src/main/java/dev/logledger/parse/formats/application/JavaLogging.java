package dev.logledger.parse.formats.application;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.field.Levels;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.FormatId;
import dev.logledger.parse.row.Row;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** java.util.logging's default layout, which has the time and the caller on one line, and the level and message on the next. */
public final class JavaLogging {
    private static final Pattern CALLER = Pattern.compile("[\\w$]++(?:\\.[\\w$]++)*+(?: [\\w$<>]++)?");
    private static final List<String> LEVELS =
            List.of("SEVERE", "WARNING", "INFO", "CONFIG", "FINE", "FINER", "FINEST");
    private static final int LONGEST_LEVEL = 7;

    private JavaLogging() {}

    public static boolean isFirstLine(Row row) {
        return row.format().innermost().equals(FormatId.TEXT)
                && row.has(Column.TIMESTAMP)
                && !Levels.isKnown(row)
                && CALLER.matcher(row.text(Column.MESSAGE)).matches();
    }

    public static boolean isSecondLine(byte[] bytes, int from, int to) {
        int colon = Bytes.indexOf(bytes, from, Math.min(to, from + LONGEST_LEVEL + 1), ':');
        return colon + 1 < to
                && bytes[colon] == ':'
                && bytes[colon + 1] == ' '
                && LEVELS.contains(new String(bytes, from, colon - from, ISO_8859_1));
    }

    /** Completes the row of a first line from the lines after it. Returns false if they do not start with a second line. */
    public static boolean complete(Row row, Line rest) {
        int from = rest.origin() + 1;
        if (!isSecondLine(rest.bytes(), from, rest.end()) || !isFirstLine(row)) {
            return false;
        }
        int colon = Bytes.indexOf(rest.bytes(), from, rest.end(), ':');
        row.fields().put("caller", Bytes.of(row.text(Column.MESSAGE)));
        row.setText(Column.LEVEL, Bytes.of(rest.text(from, colon).toLowerCase(Locale.ROOT)));
        row.setText(Column.MESSAGE, Bytes.of(rest.text(colon + 2, rest.end())));
        return true;
    }
}
