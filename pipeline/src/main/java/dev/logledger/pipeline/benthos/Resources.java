package dev.logledger.pipeline.benthos;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** The labelled components of one section, such as {@code cache_resources}. Each is built once, when it is first used. */
final class Resources<T> {
    private static final int DEEPEST = 20;
    /** Resources that each use the next one twice would otherwise cost exponential time for each message. */
    private static final int MOST_USES = 10_000;

    /** @param uses how many uses of resources one use of this one amounts to */
    private record Built<T>(T component, int uses) {}

    private final Yaml section;
    private final List<Yaml> items;
    private final Function<Yaml, T> factory;
    private final Map<String, Integer> indexes = new TreeMap<>();
    private final Map<Integer, Built<T>> built = new LinkedHashMap<>();
    private final Set<Integer> underWay = new HashSet<>();
    private int uses;

    Resources(Yaml section, Function<Yaml, T> factory) {
        this.section = section;
        this.factory = factory;
        items = section.elements();
        for (int i = 0; i < items.size(); i++) {
            Yaml label = items.get(i).get("label");
            if (!label.isAbsent() && indexes.put(label.text(), i) != null) {
                throw label.mistake("the label " + label.text() + " is given twice in " + section() + "; rename one.");
            }
        }
    }

    T get(Yaml label) {
        Integer index = indexes.get(label.text());
        if (index == null) {
            throw label.mistake("nothing in " + section() + " has the label " + label.text()
                    + (indexes.isEmpty()
                            ? "; add it there."
                            : "; there are " + String.join(", ", indexes.keySet()) + "."));
        }
        Built<T> resource = built.get(index);
        if (resource == null) {
            resource = build(index, label);
        } else {
            uses += resource.uses;
        }
        if (uses > MOST_USES) {
            throw label.mistake("resources are used more than " + MOST_USES + " times through one another; use fewer.");
        }
        return resource.component;
    }

    private Built<T> build(int index, Yaml label) {
        if (!underWay.add(index)) {
            throw label.mistake("the resource " + label.text() + " uses itself; remove this reference.");
        } else if (underWay.size() > DEEPEST) {
            throw label.mistake(
                    "resources nest deeper than the limit of " + DEEPEST + "; write some of them in place.");
        }
        int before = uses++;
        T component = factory.apply(items.get(index));
        Built<T> resource = new Built<>(component, uses - before);
        underWay.remove(index);
        built.put(index, resource);
        return resource;
    }

    String section() {
        return section.name();
    }

    boolean isUsed(int index) {
        return built.containsKey(index);
    }

    List<T> used() {
        return built.values().stream().map(Built::component).toList();
    }
}
