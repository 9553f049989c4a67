package dev.logledger.pipeline.cls;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One CLS processor. It only changes values or fails; {@link Step} labels its failures and runs its children.
 * Immutable.
 */
interface Processor {
    /**
     * Returns the values that this processor made, which take precedence in its children's lookups.
     *
     * @throws StepException if the record cannot be processed
     */
    Map<String, String> apply(Scope scope);

    /** Whether the processor reads the whole record's text, and not a field. */
    default boolean readsRecord() {
        return false;
    }

    /** The regex for the first line of a multi-line record, or null if the processor joins no lines. */
    default @Nullable UserRegex beginRegex() {
        return null;
    }
}
