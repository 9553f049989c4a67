package dev.logledger.pipeline.benthos;

import dev.logledger.bloblang.Mapping;
import dev.logledger.bloblang.value.MappingException;
import dev.logledger.bloblang.value.Message;
import dev.logledger.bloblang.value.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Removes each message whose key is in a cache, and adds the keys of the others. */
record DedupeProcessor(MemoryCache cache, Mapping key, boolean keepsLast) implements Processor {
    static Processor of(Yaml options, Builder builder) {
        // A memory cache never fails, so drop_on_err has nothing to decide.
        options.allowing("cache", "key", "drop_on_err", "strategy");
        if (options.get("key").text("").isEmpty()) {
            throw options.mistake("dedupe needs a key, such as ${! this.id }.");
        }
        return new DedupeProcessor(
                builder.caches.get(options.get("cache")),
                builder.interpolation(options.get("key")),
                options.get("strategy").choice("FIFO", "LIFO").equals("LIFO"));
    }

    @Override
    public List<Message> process(List<Message> batch) {
        List<Message> kept = new ArrayList<>();
        for (int i = 0; i < batch.size(); i++) {
            int index = keepsLast ? batch.size() - 1 - i : i;
            try {
                if (cache.add(Values.string(key.evaluate(batch, index)))) {
                    kept.add(batch.get(index));
                }
            } catch (MappingException e) {
                kept.add(batch.get(index).withError(e.getMessage()));
            }
        }
        if (keepsLast) {
            Collections.reverse(kept);
        }
        return kept;
    }
}
