package dev.logledger.parse.formats.envelope;

import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.FormatContext;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.LineParser;
import org.jspecify.annotations.Nullable;

/**
 * A container runtime's log. A runtime splits long lines, so these are opened while records are put together, and their
 * line parser takes nothing.
 */
public interface ContainerFormat extends Format {
    /**
     * One line of a container's log, opened. The content is {@code bytes[from, to)}, without its line ending.
     *
     * @param decoded whether the content is UTF-8 already, and no longer in the file's encoding
     * @param partial whether the stream's next line goes on where this one stops
     * @param attributes JSON to keep in {@code fields}, or null
     */
    record ContainerLine(
            String format,
            String stream,
            byte[] time,
            byte[] bytes,
            int from,
            int to,
            boolean decoded,
            boolean partial,
            byte @Nullable [] attributes) {}

    /** Opens lines for one thread. */
    interface Opener {
        /** Null if the line is not of this format. */
        @Nullable
        ContainerLine open(byte[] bytes, int from, int to);
    }

    Opener newOpener();

    @Override
    default LineParser newParser(FormatContext context) {
        return (line, row) -> Failure.NOT_MINE;
    }
}
