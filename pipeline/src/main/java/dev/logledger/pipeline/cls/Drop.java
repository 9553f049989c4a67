package dev.logledger.pipeline.cls;

import java.util.List;
import java.util.Map;

/** Removes values. */
record Drop(List<String> keys) implements Processor {
    private static final Setting<List<String>> KEYS =
            Setting.texts("SourceKey", "The field to remove, or a list of them; one that is absent is no failure");

    static final ProcessorType TYPE =
            new ProcessorType("processor_drop", List.of(KEYS), detail -> new Drop(detail.get(KEYS)));

    @Override
    public Map<String, String> apply(Scope scope) {
        for (String key : keys) {
            int before = scope.flow.values.size();
            scope.remove(key);
            if (scope.flow.values.size() < before) {
                scope.flow.droppedKeys.add(key);
            }
        }
        return Map.of();
    }
}
