package dev.logledger.parse.pipeline;

import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.FormatId;
import dev.logledger.parse.row.Row;
import dev.logledger.parse.row.Severity;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a plain line such as {@code user:ann} as one value. */
public final class NameValueLine {
    private static final Pattern PAIR = Pattern.compile("\\s*+([\\p{L}_][\\p{L}\\w.-]{0,99}+):(.*)", Pattern.DOTALL);

    private NameValueLine() {}

    /**
     * Replaces the values that the flow took from a row of plain text by the line's pair, and returns whether it has one.
     */
    public static boolean read(Row row, Flow flow, List<String> droppedKeys) {
        if (!row.format().equals(FormatId.TEXT) || row.has(Column.TIMESTAMP) || dropsMessage(flow, droppedKeys)) {
            return false;
        }
        Matcher pair = PAIR.matcher(row.text(Column.MESSAGE));
        if (!pair.matches() || (isProse(pair.group(1), pair.group(2)) && !droppedKeys.contains(pair.group(1)))) {
            return false;
        }
        flow.values.clear();
        flow.values.put(pair.group(1), pair.group(2));
        return true;
    }

    /** A config that drops the message must remove all plain text, whatever it looks like. */
    private static boolean dropsMessage(Flow flow, List<String> droppedKeys) {
        return droppedKeys.stream().anyMatch(key -> flow.namesOf(key).contains(Column.MESSAGE.label()));
    }

    /** Whether the line is like {@code Note: disk full}, {@code https://example.com} or Python's {@code ERROR:root:failed}. */
    private static boolean isProse(String name, String value) {
        return value.startsWith(" ")
                || value.startsWith("//")
                || Severity.ofLevel(name.toLowerCase(Locale.ROOT)) != null;
    }
}
