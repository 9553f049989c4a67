package dev.logledger.parse.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.regex.Pattern;

/** Makes logged text safe to print, by replacing terminal control characters with visible escapes. */
public final class Printable {
    private static final Pattern FORMULA = Pattern.compile("\\s*[=+\\-@]|\\t");

    private Printable() {}

    /** As {@link #of(String)}, and puts an apostrophe before text that a spreadsheet would take for a formula. */
    public static String forSpreadsheet(String text) {
        return (isFormula(text) ? "'" : "") + of(text);
    }

    public static boolean isFormula(String text) {
        return FORMULA.matcher(text).lookingAt();
    }

    public static String of(byte[] bytes) {
        return of(new String(bytes, UTF_8));
    }

    public static String of(String text) {
        int safe = 0;
        while (safe < text.length() && !isControl(text.charAt(safe))) {
            safe++;
        }
        if (safe == text.length()) {
            return text;
        }
        StringBuilder shown = new StringBuilder(text.length()).append(text, 0, safe);
        for (int i = safe; i < text.length(); i++) {
            char character = text.charAt(i);
            if (!isControl(character)) {
                shown.append(character);
            } else if (character <= 0xff) {
                shown.append("\\x").append(HexFormat.of().toHexDigits((byte) character));
            } else {
                shown.append("\\u").append(HexFormat.of().toHexDigits(character));
            }
        }
        return shown.toString();
    }

    /** Control characters other than tab, and the marks that reverse the direction of text. */
    static boolean isControl(int character) {
        return (Character.isISOControl(character) && character != '\t')
                || (character >= 0x202a && character <= 0x202e)
                || (character >= 0x2066 && character <= 0x2069);
    }
}
