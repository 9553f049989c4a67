package dev.logledger.ledger.traffic;

import dev.logledger.ledger.columns.Capacity;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** Remembers a slow function's results for texts that recur, in bounded memory. It is thread-safe if the function is. */
public final class Memo<T> {
    private static final int MOST_CHARACTERS = Capacity.upTo(6_000_000);
    /** What an entry costs besides its text. */
    private static final int ENTRY_CHARACTERS = 100;

    private final Function<String, T> function;
    private final Map<String, T> results = new ConcurrentHashMap<>();
    private final AtomicLong characters = new AtomicLong();

    public Memo(Function<String, T> function) {
        this.function = function;
    }

    public T of(String text) {
        T result = results.get(text);
        if (result == null) {
            if (characters.get() > MOST_CHARACTERS) {
                results.clear();
                characters.set(0);
            }
            result = function.apply(text);
            results.put(text, result);
            characters.addAndGet(text.length() + ENTRY_CHARACTERS);
        }
        return result;
    }
}
