package dev.logledger.pipeline.cls;

import dev.logledger.parse.pipeline.Flow;
import dev.logledger.parse.pipeline.StepException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A processor at its position in a config, with its children.
 *
 * @param label the name shown to the user, such as {@code processor_json (step 1.2)}
 */
record Step(String label, int depth, Processor processor, List<Step> children) {
    /** Returns a runner for this step and its children, for use on one thread. */
    Consumer<Scope> prepare(Scope.Tools tools) {
        Consumer<Scope> below = prepareAll(children, tools);
        if (processor instanceof Meta) {
            Map<String, String> tags = Meta.tags(tools, null, below);
            return scope -> {
                scope.flow.values.putAll(tags);
                report(scope.flow);
                if (scope.flow.observer != null) {
                    Meta.tags(tools, scope.flow.observer, below);
                }
            };
        }
        return scope -> {
            Map<String, String> made = apply(scope);
            report(scope.flow);
            if (!children.isEmpty()) {
                below.accept(scope.below(made));
            }
        };
    }

    static Consumer<Scope> prepareAll(List<Step> steps, Scope.Tools tools) {
        List<Consumer<Scope>> prepared =
                steps.stream().map(step -> step.prepare(tools)).toList();
        return scope -> {
            for (Consumer<Scope> step : prepared) {
                step.accept(scope);
            }
        };
    }

    /** Returns the keys that this step and its children drop. A meta processor's children do not touch the record. */
    Stream<String> droppedKeys() {
        return processor instanceof Drop drop
                ? drop.keys().stream()
                : processor instanceof Meta ? Stream.empty() : children.stream().flatMap(Step::droppedKeys);
    }

    /** Whether this step or a child reads the whole record. A meta processor's children read only the path. */
    boolean readsRecord() {
        return processor.readsRecord()
                || (!(processor instanceof Meta) && children.stream().anyMatch(Step::readsRecord));
    }

    /** Whether this step or a child makes fields from the record or from another field. */
    boolean extracts() {
        return processor instanceof Extractor
                || (!(processor instanceof Meta) && children.stream().anyMatch(Step::extracts));
    }

    private Map<String, String> apply(Scope scope) {
        try {
            return processor.apply(scope);
        } catch (StepException failure) {
            if (scope.flow.observer != null) {
                scope.flow.observer.step(depth, label + " failed: " + failure.getMessage(), Map.of());
            }
            throw new StepException(label + ": " + failure.getMessage());
        }
    }

    private void report(Flow flow) {
        if (flow.observer != null) {
            flow.observer.step(depth, label, flow.values);
        }
    }
}
