package dev.logledger.parse.formats;

import dev.logledger.parse.formats.line.LineParser;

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

    LineParser newParser(FormatContext context);

    /** Whether a truncated line of {@code other} can look like a complete line of this format. */
    default boolean isStartOf(Format other) {
        return false;
    }
}
