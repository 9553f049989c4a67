package dev.logledger.pipeline.benthos;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces {@code ${NAME}} and {@code ${NAME:default}} in a config's text. */
final class Environment {
    private static final Pattern USE =
            Pattern.compile("\\$\\{([\\w.]+)(?::((?:\\$\\{[^}]+}|[^}])*+))?}|\\$\\{(\\{[\\w.]+(?::[^}]*)?})}");
    /** The placeholder for an unset variable. It is plain text anywhere in YAML. */
    private static final Pattern UNSET = Pattern.compile("__unset__([\\w.]+?)__unset__");

    private static final Pattern SHIELDED = Pattern.compile("__use__((?:\\p{XDigit}{2})++)__");

    private Environment() {}

    /** Expands variables. An unset one becomes a placeholder, which is an error only if its value is used. */
    static String substitute(String config, Map<String, String> variables) {
        return USE.matcher(config).replaceAll(use -> Matcher.quoteReplacement(valueOf(use, variables)));
    }

    /** Encodes each variable reference as a plain word, so that the text parses as YAML without being expanded. */
    static String shield(String config) {
        return USE.matcher(config)
                .replaceAll(
                        use -> "__use__" + HexFormat.of().formatHex(use.group().getBytes(UTF_8)) + "__");
    }

    static String unshield(String config) {
        return SHIELDED.matcher(config)
                .replaceAll(word ->
                        Matcher.quoteReplacement(new String(HexFormat.of().parseHex(word.group(1)), UTF_8)));
    }

    /** Returns the values of the variables that the config refers to, with "" for an unset one. */
    static Map<String, String> usedIn(String config, Map<String, String> variables) {
        Map<String, String> used = new TreeMap<>();
        USE.matcher(config)
                .results()
                .map(use -> use.group(1))
                .filter(Objects::nonNull)
                .forEach(name -> used.put(name, variables.getOrDefault(name, "")));
        return used;
    }

    /** Hides variables' values in a message behind their names, except values too short to tell from other text. */
    static String conceal(String text, Map<String, String> used) {
        String concealed = text;
        for (Map.Entry<String, String> variable : used.entrySet()) {
            concealed = variable.getValue().length() < 3
                    ? concealed
                    : concealed.replace(variable.getValue(), "${" + variable.getKey() + "}");
        }
        return concealed;
    }

    static Optional<String> unsetIn(String text) {
        return UNSET.matcher(text).results().map(mark -> mark.group(1)).findFirst();
    }

    private static String valueOf(MatchResult use, Map<String, String> variables) {
        if (use.group(1) == null) {
            return "$" + use.group(3);
        }
        String value = variables.get(use.group(1));
        if (use.group(2) != null && (value == null || value.isEmpty())) {
            return use.group(2);
        }
        return value == null ? "__unset__" + use.group(1) + "__unset__" : value.replace("\n", "\\n");
    }
}
