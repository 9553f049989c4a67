package dev.logledger.parse.formats.line;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The directives of a W3C extended log that are in force at some line. They govern how later lines are parsed. */
public record W3cHeader(String fields, String software, String date, String offset) {
    public static final W3cHeader NONE = new W3cHeader("", "", "", "");

    /** Stands in place of the offset when the header says that times are local. */
    public static final String LOCAL = "local";

    private static final Pattern DIRECTIVE = Pattern.compile(
            "(?is)#\\s?(fields|software|date|start-date|end-date|gmt-offset|time format|version|remark|subcomponent)\\s?:(.*)");
    private static final int LONGEST = 1 << 16;

    public static W3cHeader parse(String text) {
        String[] parts = text.split("\n", -1);
        return text.isEmpty() ? NONE : new W3cHeader(parts[0], parts[1], parts[2], parts[3]);
    }

    /** Returns the header as updated by this line, or null if the line is not a directive. */
    public @Nullable W3cHeader after(byte[] bytes, int from, int to) {
        if (from == to || bytes[from] != '#' || to - from > LONGEST) {
            return null;
        }
        Matcher directive = DIRECTIVE.matcher(new String(bytes, from, to - from, UTF_8));
        if (!directive.matches()) {
            return null;
        }
        String value = directive.group(2).strip();
        // A lone CR hides further lines. A leading comma means that a spreadsheet has saved the file.
        if (value.indexOf('\r') >= 0 || value.startsWith(",") || value.startsWith(";")) {
            return null;
        }
        return switch (directive.group(1).toLowerCase(Locale.ROOT)) {
            case "fields" -> new W3cHeader(value, software, date, offset);
            case "software" -> new W3cHeader(fields, value, date, offset);
            case "date", "start-date" -> new W3cHeader(fields, software, value, offset);
            case "time format" -> new W3cHeader(fields, software, date, value.equalsIgnoreCase(LOCAL) ? LOCAL : "");
            case "gmt-offset" -> new W3cHeader(fields, software, date, value);
            default -> this;
        };
    }

    @Override
    public String toString() {
        return equals(NONE) ? "" : String.join("\n", fields, software, date, offset);
    }
}
