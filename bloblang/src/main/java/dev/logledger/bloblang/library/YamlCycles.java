package dev.logledger.bloblang.library;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;

/** Finds YAML that holds itself. The library would merge such a mapping into itself for ever, so it must not see one. */
public final class YamlCycles {
    private YamlCycles() {}

    /** Whether an alias stands inside the value that it names. */
    public static boolean existIn(Iterable<Event> events) {
        Map<Anchor, Event> anchored = new HashMap<>();
        Deque<Event> open = new ArrayDeque<>();
        for (Event event : events) {
            if (event instanceof AliasEvent alias) {
                if (open.contains(anchored.get(alias.getAlias()))) {
                    return true;
                }
            } else if (event instanceof NodeEvent node) {
                node.getAnchor().ifPresent(anchor -> anchored.put(anchor, node));
            }
            if (event instanceof CollectionStartEvent) {
                open.push(event);
            } else if (event instanceof CollectionEndEvent) {
                open.pop();
            }
        }
        return false;
    }
}
