package dev.logledger.parse.formats;

import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.line.LineParser;
import dev.logledger.parse.formats.line.Signature;

/** A way of writing log lines. Implementations are immutable. */
public interface Format {
    /** What a format's lines hold. */
    enum Kind {
        REQUESTS,
        APPLICATION,
        /** Another line, wrapped with metadata about where it was written. */
        ENVELOPE
    }

    /**
     * A format's user-visible description.
     *
     * @param name for {@code --format} and the {@code format} column
     * @param version is raised whenever an accepted line would now give a different row
     * @param sample an example line, after any header lines that it needs
     */
    record About(String name, int version, Kind kind, String title, String sample) {}

    About about();

    default String name() {
        return about().name();
    }

    default Kind kind() {
        return about().kind();
    }

    default int version() {
        return about().version();
    }

    /** Returns what all of the format's lines have. The parser is not tried on others, unless the source is in the format. */
    default Signature signature() {
        return Signature.ANY;
    }

    /** Whether the program writes its requests between its other entries, as development servers do. */
    default boolean isAmongEntries() {
        return false;
    }

    /** Whether the format is one of the many patterns, which are too costly to try on every line unless a source's first lines show them. */
    default boolean isPattern() {
        return false;
    }

    /** Whether the user defined the format, so that it is trusted to match the source. */
    default boolean isUsers() {
        return false;
    }

    /** Whether the failure ends the search for a format: a record that its own format finds invalid must not pass as a more general one. */
    default boolean isFinal(Failure failure) {
        return failure.cause() == Failure.Cause.INVALID || failure.cause() == Failure.Cause.LIMIT;
    }

    LineParser newParser(FormatContext context);

    /** Whether a truncated line of {@code other} can look like a complete line of this format. */
    default boolean isStartOf(Format other) {
        return false;
    }

    /**
     * Whether a line under no W3C header, which the context has read as a JSON object, may be of this format. The answer is
     * kept for the lines that differ only in their scalars, so it must be false only if the parser would decline them all.
     */
    default boolean mayTakeJson(Line line, FormatContext context) {
        return true;
    }
}
