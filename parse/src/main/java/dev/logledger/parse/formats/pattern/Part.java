package dev.logledger.parse.formats.pattern;

import dev.logledger.parse.formats.field.Variable;
import org.jspecify.annotations.Nullable;

/** One element of a {@link LinePattern}. */
sealed interface Part {
    record Literal(byte[] text) implements Part {}

    /** A run of spaces and tabs. */
    record Blanks() implements Part {}

    /** The start of a group that may be missing. {@code end} is the index of the part after it. */
    record OptionalGroup(int end) implements Part {}

    /** @param variable null for a value that is not kept */
    record Value(String name, ValueType type, @Nullable Variable variable) implements Part {}
}
