package dev.logledger.spark.source;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import dev.logledger.command.ReadingOptions;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.text.LogledgerException;
import dev.logledger.parse.text.Spelling;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/**
 * The options given to the data source.
 *
 * @param rejects whether to return the rejects instead of the rows
 * @param hadoop the options with a dot in their names, which go to Hadoop, such as a bucket's endpoint
 */
record SourceOptions(
        List<String> paths,
        boolean rejects,
        ReadOptions reading,
        List<String> excludes,
        boolean asNew,
        boolean ignoresCorruptFiles,
        Map<String, String> hadoop) {
    /** Maps this source's reading options to those of the {@code load} command. */
    private static final Map<String, String> READING = Stream.of(
                    "format",
                    "logFormat",
                    "pattern",
                    "formatFile",
                    "anonymizeIp",
                    "redact",
                    "serverConfig",
                    "pipeline",
                    "tz",
                    "timeZone",
                    "encoding",
                    "trustedProxy",
                    "maxLineBytes")
            .collect(Collectors.toMap(
                    name -> name,
                    name -> name.equals("timeZone")
                            ? "--tz"
                            : "--" + name.replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT)));

    private static final List<String> NAMES = Stream.concat(
                    READING.keySet().stream(),
                    Stream.of("path", "paths", "table", "exclude", "asNew", "ignoreCorruptFiles"))
            .toList();

    /** What Spark adds to the options of a table in its catalog. */
    private static final Set<String> CATALOGS_OWN =
            Set.of("owner", "provider", "location", "comment", "external", "collation", "table_type");

    static SourceOptions of(Map<String, String> given, Consumer<String> warnings) {
        Map<String, String> own = new HashMap<>();
        Map<String, String> hadoop = new HashMap<>();
        given.forEach((name, value) -> {
            if (name.contains(".")) {
                hadoop.put(name, value);
            } else if (!CATALOGS_OWN.contains(name)) {
                own.put(known(name), value);
            }
        });
        List<String> paths = Stream.concat(
                        Stream.ofNullable(own.get("path")), Stream.of(listed(own.getOrDefault("paths", "[]"))))
                .toList();
        if (paths.isEmpty()) {
            throw new LogledgerException("Name the logs to read, with load(PATH) or the option path.");
        }
        return new SourceOptions(
                paths,
                isFirst(own, "table", "rejects", "logs"),
                reading(own, warnings),
                Stream.ofNullable(own.get("exclude")).toList(),
                isFirst(own, "asNew", "true", "false"),
                isFirst(own, "ignoreCorruptFiles", "true", "false"),
                hadoop);
    }

    /**
     * Returns an option's canonical name, ignoring case, dashes and underscores. An unknown name is refused, since a
     * typo would silently change the rows.
     */
    private static String known(String name) {
        String bare = name.replaceAll("[-_]", "");
        return NAMES.stream()
                .filter(bare::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new LogledgerException("The logledger source has no option '" + name
                        + "'. Did you mean '" + Spelling.nearest(bare, NAMES) + "'?"));
    }

    private static String[] listed(String paths) {
        try {
            return new Gson().fromJson(paths, String[].class);
        } catch (JsonParseException e) {
            throw new LogledgerException("The option paths is a JSON array; load(A, B) sets it for you.", e);
        }
    }

    private static boolean isFirst(Map<String, String> options, String name, String first, String byDefault) {
        String value = options.getOrDefault(name, byDefault);
        if (!value.equalsIgnoreCase(first) && !value.equalsIgnoreCase(byDefault)) {
            throw new LogledgerException(
                    "The option " + name + " is '" + byDefault + "' or '" + first + "', not '" + value + "'.");
        }
        return value.equalsIgnoreCase(first);
    }

    private static ReadOptions reading(Map<String, String> options, Consumer<String> warnings) {
        String[] arguments = options.entrySet().stream()
                .filter(option -> READING.containsKey(option.getKey()))
                .map(option -> READING.get(option.getKey()) + "=" + option.getValue())
                .toArray(String[]::new);
        try {
            return CommandLine.populateCommand(new ReadingOptions(), arguments).toOptions(warnings);
        } catch (ParameterException e) {
            throw new LogledgerException(e.getMessage() + ".", e);
        }
    }
}
