package dev.logledger.pipeline.benthos;

import dev.logledger.bloblang.Mapping;
import dev.logledger.bloblang.syntax.SyntaxException;
import dev.logledger.parse.text.LogledgerException;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** A parsed config, whose sections are either at the top level or under Expanso's {@code config} key. */
record Config(Yaml root, Yaml sections, boolean isLenient) {
    /** Appended to a stored config if the part that made it lenient is not stored. */
    private static final String LENIENT_MARK = "\n# Read by the rules for Expanso.\n";

    private static final List<String> HOLD_BLOBLANG =
            List.of("mapping", "bloblang", "mutation", "check", "fields_mapping");
    /** Sections for Bento's own monitoring, shutdown and tests. They affect no message. */
    private static final List<String> IGNORED =
            List.of("http", "logger", "metrics", "tracer", "shutdown_delay", "shutdown_timeout", "tests");

    static Config parse(String text) {
        Yaml root = Yaml.parse(text);
        if (!root.isObject()) {
            throw root.mistake(
                    "expected a Benthos config in YAML, with input, pipeline or output; or a CLS config in JSON.");
        }
        boolean isWrapped = root.members().containsKey("config");
        boolean isLenient = isWrapped
                || text.endsWith(LENIENT_MARK)
                || root.descendants().stream().anyMatch(Config::hasSingleQuotes);
        return new Config(root, isWrapped ? root.get("config") : root, isLenient);
    }

    /** Returns the text with all but the processors set to null, since inputs and outputs may hold passwords. */
    static String processorsOf(String text, boolean lenient) {
        String shielded = Environment.shield(text);
        Config config = parse(shielded);
        NavigableMap<Integer, Integer> spans = new TreeMap<>(config.root.spansBesides("config", "input", "pipeline"));
        spans.putAll(config.sections.spansBesides("input", "pipeline"));
        spans.putAll(config.sections.get("input").spansBesides("processors"));
        StringBuilder kept = new StringBuilder(shielded);
        spans.descendingMap().forEach((from, to) -> {
            int start = shielded.offsetByCodePoints(0, from);
            kept.replace(
                    start,
                    start
                            + shielded.substring(start, shielded.offsetByCodePoints(0, to))
                                    .stripTrailing()
                                    .length(),
                    ": null");
        });
        Config stored = parseKept(kept.toString());
        return Environment.unshield(kept.toString()) + (lenient && !stored.isLenient ? LENIENT_MARK : "");
    }

    private static Config parseKept(String kept) {
        try {
            return parse(kept);
        } catch (LogledgerException e) {
            throw new LogledgerException(
                    "line 1: only the processors are stored, and they cannot be read without the rest; move any anchor that they use under pipeline, or remove the other sections.",
                    e);
        }
    }

    private static boolean hasSingleQuotes(Yaml value) {
        try {
            return HOLD_BLOBLANG.contains(value.name())
                    && value.text().contains("'")
                    && Mapping.compile(value.text()).hasSingleQuotes();
        } catch (SyntaxException | LogledgerException reportedIfItIsUsed) {
            return false;
        }
    }

    /** Returns the input's processors, then the pipeline's. */
    List<Yaml> processors() {
        return Stream.of(sections.get("input"), sections.get("pipeline").allowing("processors", "threads"))
                .flatMap(section -> section.get("processors").elements().stream())
                .toList();
    }

    /** Refuses unsupported sections, and returns a warning for each section that is safely ignored. */
    List<String> checkSections() {
        sections.allowing(Stream.concat(Stream.of("input", "pipeline", "output"), IGNORED.stream())
                .toArray(String[]::new));
        return sections.members().keySet().stream()
                .filter(IGNORED::contains)
                .map(name -> "the section " + name + " is ignored")
                .toList();
    }

    /** Builds with Bento's semantics, or leniently if the config uses syntax that Bento would refuse. */
    <T> T build(Consumer<String> log, Function<Builder, T> parts) {
        Builder builder = new Builder(isLenient, log);
        T built = parts.apply(builder);
        return builder.hasSingleQuotes() && !isLenient ? parts.apply(new Builder(true, log)) : built;
    }
}
