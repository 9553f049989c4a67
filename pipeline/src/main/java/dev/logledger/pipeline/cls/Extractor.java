package dev.logledger.pipeline.cls;

import dev.logledger.parse.pipeline.StepException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** A processor that extracts values from one text. This base class handles SourceKey and KeepSource. */
abstract class Extractor implements Processor {
    private final String sourceKey;
    private final boolean keepsSource;

    Extractor(Detail detail) {
        Optional<String> named = detail.find(Setting.SOURCE_KEY).filter(key -> !key.isEmpty());
        sourceKey = named.orElse(Scope.CONTENT);
        keepsSource = detail.find(Setting.KEEP_SOURCE).orElse(named.isPresent());
    }

    /** @throws StepException with the cause */
    abstract void extract(String text, Scope.Tools tools, BiConsumer<String, String> values);

    @Override
    public final Map<String, String> apply(Scope scope) {
        String text = scope.find(sourceKey);
        if (text == null) {
            throw new StepException("there is no field " + sourceKey);
        }
        Map<String, String> made = new LinkedHashMap<>();
        extract(text, scope.tools, (key, value) -> {
            if (!key.isEmpty()) {
                made.put(key, value);
            }
        });
        if (!keepsSource) {
            scope.remove(sourceKey);
        } else if (readsRecord()) {
            scope.flow.values.put(sourceKey, text);
        }
        scope.flow.values.putAll(made);
        return made;
    }

    @Override
    public final boolean readsRecord() {
        return sourceKey.equals(Scope.CONTENT);
    }
}
