package dev.logledger.pipeline.benthos;

import dev.logledger.parse.text.LogledgerException;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Sets all of a config to null but its processors and the resources that they use, since the rest may hold passwords. */
final class StoredConfig {
    private StoredConfig() {}

    /** @param built the builder that has built the config's processors */
    static String of(String text, Builder built) {
        String shielded = Environment.shield(text);
        StringBuilder kept = new StringBuilder(shielded);
        unusedSpans(Config.parse(shielded), built).descendingMap().forEach((from, to) -> {
            int start = shielded.offsetByCodePoints(0, from);
            String unused = shielded.substring(start, shielded.offsetByCodePoints(0, to));
            kept.replace(start, start + unused.stripTrailing().length(), ": null");
        });
        Config stored = parseKept(kept.toString());
        return Environment.unshield(kept.toString())
                + (built.lenient && !stored.isLenient() ? Config.LENIENT_MARK : "");
    }

    private static NavigableMap<Integer, Integer> unusedSpans(Config config, Builder built) {
        Yaml sections = config.sections();
        NavigableMap<Integer, Integer> spans = new TreeMap<>(
                sections.spansBesides("input", "pipeline", built.processors.section(), built.caches.section()));
        if (!sections.equals(config.root())) {
            spans.putAll(config.root().spansBesides("config"));
        }
        spans.putAll(sections.get("input").spansBesides("processors"));
        for (Resources<?> resources : List.of(built.processors, built.caches)) {
            Yaml section = sections.get(resources.section());
            List<Yaml> items = section.elements();
            for (int i = 0; i < items.size(); i++) {
                // An item that starts above its section is an alias, and its text belongs to the anchor.
                if (!resources.isUsed(i) && items.get(i).line() >= section.line()) {
                    spans.putAll(items.get(i).spansBesides());
                }
            }
        }
        return spans;
    }

    private static Config parseKept(String kept) {
        try {
            return Config.parse(kept);
        } catch (LogledgerException e) {
            throw new LogledgerException(
                    "line 1: only the processors are stored, and they cannot be read without the rest; move any anchor that they use under pipeline, or remove the other sections.",
                    e);
        }
    }
}
