package dev.logledger.ledger.store.account;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Calls a function again only when its argument is another object. Not thread-safe. */
final class LastResult<A, R> {
    private final Function<A, R> function;
    private @Nullable A lastArgument;
    private @Nullable R lastResult;

    LastResult(Function<A, R> function) {
        this.function = function;
    }

    R of(A argument) {
        R result = lastResult != null && argument == lastArgument ? lastResult : function.apply(argument);
        lastArgument = argument;
        lastResult = result;
        return result;
    }
}
