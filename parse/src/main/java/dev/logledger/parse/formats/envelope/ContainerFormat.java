package dev.logledger.parse.formats.envelope;

import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.FormatContext;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.LineParser;
import dev.logledger.parse.formats.line.Signature;
import org.jspecify.annotations.Nullable;

/**
 * A container runtime's log. Runtimes split long lines, so these envelopes are opened during record assembly, and the
 * line parser accepts nothing.
 */
public interface ContainerFormat extends Format {
    /**
     * One unwrapped line of a container's log. The content is {@code bytes[from, to)}, without its line ending.
     *
     * @param decoded whether the content has already been converted from the file's encoding to UTF-8
     * @param partial whether the content continues in the next line of the same stream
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

    /** Unwraps container lines. Not thread-safe. */
    interface Opener {
        /** Returns the unwrapped line, or null if the line is not of this format. */
        @Nullable
        ContainerLine open(byte[] bytes, int from, int to);
    }

    Opener newOpener();

    @Override
    default Signature signature() {
        return Signature.startingWith("");
    }

    @Override
    default LineParser newParser(FormatContext context) {
        return (line, row) -> Failure.NOT_MINE;
    }
}
