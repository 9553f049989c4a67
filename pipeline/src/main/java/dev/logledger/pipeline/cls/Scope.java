package dev.logledger.pipeline.cls;

import dev.logledger.parse.formats.field.JsonPairs;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.time.Times;
import dev.logledger.parse.pipeline.Flow;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a processor sees: the record, all values so far, and those that its parent made. */
final class Scope {
    /** CLS's name for the whole record. */
    static final String CONTENT = "__CONTENT__";

    /** What the steps of one thread share. */
    record Tools(Times times, String path, JsonPairs json, Line line) {}

    final Flow flow;
    final Tools tools;

    private final Map<String, String> ofParent;

    Scope(Flow flow, Tools tools, Map<String, String> ofParent) {
        this.flow = flow;
        this.tools = tools;
        this.ofParent = ofParent;
    }

    Scope below(Map<String, String> made) {
        return new Scope(flow, tools, made);
    }

    /** Returns the key's value, or null if it is absent or has been removed. */
    @Nullable
    String find(String key) {
        if (key.equals(CONTENT) && !flow.text.isEmpty()) {
            return flow.text;
        }
        for (String name : flow.namesOf(key)) {
            if (flow.values.containsKey(name) && flow.isVerbatim(key, name)) {
                return ofParent.getOrDefault(name, flow.values.get(name));
            }
        }
        return null;
    }

    void remove(String key) {
        flow.remove(key);
    }
}
