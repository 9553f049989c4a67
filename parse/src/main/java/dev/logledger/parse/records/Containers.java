package dev.logledger.parse.records;

import dev.logledger.parse.chunks.Chunk;
import dev.logledger.parse.chunks.Lines;
import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.envelope.ContainerFormat;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Unwraps the lines of any container runtime. Not thread-safe. */
public final class Containers {
    private final ContainerFormat.Opener[] openers;

    public Containers(List<Format> formats) {
        openers = formats.stream()
                .filter(ContainerFormat.class::isInstance)
                .map(format -> ((ContainerFormat) format).newOpener())
                .toArray(ContainerFormat.Opener[]::new);
    }

    /** Returns the number of the first line that each of these streams has in the chunk, in order. */
    public List<Long> firstLinesOf(Set<String> streams, Chunk chunk) {
        Set<String> awaited = new HashSet<>(streams);
        List<Long> numbers = new ArrayList<>();
        for (Lines lines = new Lines(chunk); !awaited.isEmpty() && lines.advance(); ) {
            ContainerFormat.ContainerLine piece = open(lines.bytes(), lines.start(), lines.end());
            if (piece != null && awaited.remove(piece.stream())) {
                numbers.add(lines.number());
            }
        }
        return List.copyOf(numbers);
    }

    ContainerFormat.@Nullable ContainerLine open(byte[] bytes, int from, int to) {
        for (ContainerFormat.Opener opener : openers) {
            ContainerFormat.ContainerLine piece = opener.open(bytes, from, to);
            if (piece != null) {
                return piece;
            }
        }
        return null;
    }
}
