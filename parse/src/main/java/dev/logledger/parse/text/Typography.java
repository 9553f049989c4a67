package dev.logledger.parse.text;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the curly quotes and no-break spaces that pasting from a web page brings. They may be intended, so they are
 * never replaced.
 */
public final class Typography {
    private static final Pattern LOOKALIKE = Pattern.compile("([\\x{2018}-\\x{201e}])|[\\x{a0}\\x{202f}]");

    private Typography() {}

    /** Describes the first such character in the text, for example "a curly quote". */
    public static Optional<String> find(String text) {
        Matcher found = LOOKALIKE.matcher(text);
        return found.find()
                ? Optional.of(found.group(1) != null ? "a curly quote" : "a no-break space")
                : Optional.empty();
    }

    /** Returns a hint to append to a config's error message, or "" if the config has no such character. */
    public static String advice(String config) {
        Matcher found = LOOKALIKE.matcher(config);
        return found.find()
                ? " (Line " + config.substring(0, found.end()).lines().count() + " has "
                        + find(found.group()).orElseThrow() + "; if it was pasted, type a plain one.)"
                : "";
    }
}
