package dev.logledger.parse.formats;

import dev.logledger.parse.formats.line.LineParser;

/** A way of writing log lines. Implementations are immutable. */
public interface Format {
    /** What a format's lines hold. */
    enum Kind {
        REQUESTS,
        APPLICATION,
        /** Another line, with facts about where it was written. */
        ENVELOPE
    }

    /**
     * What users see of a format.
     *
     * @param name for {@code --format} and the {@code format} column
     * @param version rises when a line that was a row would give another
     * @param sample a line of it, after any header lines that it needs
     */
    record About(String name, int version, Kind kind, String title, String sample) {}

    About about();

    default String name() {
        return about().name();
    }

    LineParser newParser(FormatContext context);

    /** Whether a cut line of the other format can pass for a whole one of this. */
    default boolean isStartOf(Format other) {
        return false;
    }
}
