package dev.logledger.parse.text;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds what web pages and word processors put in place of plain quotes and spaces. It may be meant, so it is never replaced. */
public final class Typography {
    private static final Pattern LOOKALIKE = Pattern.compile("([\\x{2018}-\\x{201e}])|[\\x{a0}\\x{202f}]");

    private Typography() {}

    /** Names the first one, as in "a curly quote". */
    public static Optional<String> find(String text) {
        Matcher found = LOOKALIKE.matcher(text);
        return found.find()
                ? Optional.of(found.group(1) != null ? "a curly quote" : "a no-break space")
                : Optional.empty();
    }

    /** A sentence to put after the message that refuses a config; empty as a rule. */
    public static String advice(String config) {
        Matcher found = LOOKALIKE.matcher(config);
        return found.find()
                ? " (Line " + config.substring(0, found.end()).lines().count() + " has "
                        + find(found.group()).orElseThrow() + "; if it was pasted, type a plain one.)"
                : "";
    }
}
