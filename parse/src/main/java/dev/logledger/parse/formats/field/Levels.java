package dev.logledger.parse.formats.field;

import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import dev.logledger.parse.row.Severity;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names of log levels. */
public final class Levels {
    public static final String UNKNOWN = "unknown";

    private static final List<String> SYSLOG =
            List.of("emerg", "alert", "crit", "error", "warning", "notice", "info", "debug");

    /** These are levels only where a format says so: in free text they are mostly ordinary words. */
    private static final Set<String> ORDINARY_WORDS = Set.of("note", "config", "success", "fail");

    private Levels() {}

    /** Returns the level of a syslog severity, or null if the number is not from 0 to 7. */
    public static @Nullable String ofSyslog(long severity) {
        return severity >= 0 && severity < SYSLOG.size() ? SYSLOG.get((int) severity) : null;
    }

    /** Whether a word, in any letter case, can be a level in free text. */
    public static boolean isName(String word) {
        String name = word.toLowerCase(Locale.ROOT);
        return Severity.ofLevel(name) != null && !ORDINARY_WORDS.contains(name);
    }

    public static boolean isKnown(Row row) {
        return row.has(Column.LEVEL) && !row.text(Column.LEVEL).equals(UNKNOWN);
    }
}
