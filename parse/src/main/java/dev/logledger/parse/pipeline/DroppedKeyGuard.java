package dev.logledger.parse.pipeline;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Fails a line of plain text that holds a dropped key's value, as a truncated JSON line may. */
public final class DroppedKeyGuard {
    private final Pattern inText;
    private final Pattern inPair;

    /** @param keys at least one */
    public DroppedKeyGuard(List<String> keys) {
        String key = keys.stream().map(Pattern::quote).collect(Collectors.joining("|", "(?<![\\w.-])(?:", ")"));
        inText = Pattern.compile(key + "(?:\\\\?\"\\s*:|=)");
        inPair = Pattern.compile(key + "(?:\\\\?\"\\s*:|[=:])");
    }

    /**
     * @param isPair whether the line is {@code name:value}, so that a second pair may hide in its value
     * @throws StepException if a value holds a dropped key
     */
    public void check(Stream<String> values, boolean isPair) {
        if (values.anyMatch((isPair ? inPair : inText).asPredicate())) {
            throw new StepException("it is plain text that holds a key which the pipeline drops");
        }
    }
}
