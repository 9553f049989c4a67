package dev.logledger.fuzz;

import java.util.regex.Pattern;

/** Tells the configs that could read this machine's files or environment, which are never compiled. */
final class Confinement {
    private static final Pattern BLOBLANG = Pattern.compile("file|env|hostname|import|from(?![_(])|pattern_paths");

    /** Variables, and the escapes with which YAML could spell any word. */
    private static final Pattern YAML = Pattern.compile("\\$\\{(?!!)|\\\\[xuU\\v]");

    private static final Pattern SERVER = Pattern.compile("(?iu)include|serverroot");
    private static final Pattern SERVER_QUOTING = Pattern.compile("[\\\\\"'\\r\\n]");

    private Confinement() {}

    static boolean allowsMapping(String mapping) {
        return !BLOBLANG.matcher(mapping).find();
    }

    static boolean allowsPipeline(String config) {
        return allowsMapping(config) && !YAML.matcher(config).find();
    }

    static boolean allowsServerConfig(String config) {
        return !SERVER.matcher(SERVER_QUOTING.matcher(config).replaceAll("")).find();
    }
}
