package dev.logledger.ledger.store.query;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** Remembers a slow function's results for texts that recur, in bounded memory. Not thread-safe. */
public final class Memo<T> {
    private static final int MOST_CHARACTERS = 6_000_000;
    /** What an entry costs besides its text. */
    private static final int ENTRY_CHARACTERS = 100;

    private final Function<String, T> function;
    private final Map<String, T> results = new HashMap<>();
    private long characters;

    public Memo(Function<String, T> function) {
        this.function = function;
    }

    public T of(String text) {
        T result = results.get(text);
        if (result == null) {
            if (characters > MOST_CHARACTERS) {
                results.clear();
                characters = 0;
            }
            result = function.apply(text);
            results.put(text, result);
            characters += text.length() + ENTRY_CHARACTERS;
        }
        return result;
    }
}
