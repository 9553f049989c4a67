package dev.logledger.pipeline.cls;

import dev.logledger.parse.pipeline.Flow;
import dev.logledger.parse.pipeline.StepException;
import dev.logledger.parse.row.Row;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs its children on the file's path, and adds their results as tags. A path that does not match gives no tags. */
final class Meta implements Processor {
    private static final String FILENAME = "FILENAME";
    private static final String TAG = "__TAG__.";
    private static final Setting<List<String>> KEYS = Setting.texts(
            "ExtractKeys", "The facts to give its children; the only one is FILENAME, the file's absolute path");

    static final ProcessorType TYPE = new ProcessorType("meta_processor", List.of(KEYS), Meta::new);

    private Meta(Detail detail) {
        for (String key : detail.get(KEYS)) {
            if (!key.equals(FILENAME)) {
                throw detail.mistake(KEYS, "there is no fact " + key + ". Did you mean " + FILENAME);
            }
        }
    }

    /** Returns the tags. They depend only on the path, so {@link Step} computes them once for all records. */
    static Map<String, String> tags(Scope.Tools tools, Flow.@Nullable Observer observer, Consumer<Scope> children) {
        Flow facts = new Flow("", Flow.ALONE, new Row(), observer);
        facts.values.put(FILENAME, tools.path());
        try {
            children.accept(new Scope(facts, tools, Map.of()));
        } catch (StepException doesNotFit) {
            return Map.of();
        }
        Map<String, String> tags = new LinkedHashMap<>();
        facts.values.forEach((key, value) -> tags.put(TAG + key, value));
        return tools.path().isEmpty() ? Map.of() : tags;
    }

    @Override
    public Map<String, String> apply(Scope scope) {
        return Map.of();
    }
}
