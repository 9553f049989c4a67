package dev.logledger.ledger.identity;

import dev.logledger.ledger.source.InputText;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.time.Times;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Reads from an input's text when its lines were written.
 *
 * @param start the offset before which the text cannot be read
 * @param timeBeforeStart the last timestamp before that offset
 */
record TextTimeline(InputText text, ZoneId zone, long start, Optional<String> timeBeforeStart) implements Timeline {

    private static final int BYTES_SEARCHED = 1 << 16;

    @Override
    public Instant modifiedAtEndOf(SharedRun run) {
        return text.modifiedAt(run.end().offset());
    }

    @Override
    public Optional<String> timeBefore(SharedRun run) {
        long from = Math.max(start, run.start().offset() - BYTES_SEARCHED);
        byte[] bytes;
        try {
            bytes = text.read(from, (int) (run.start().offset() - from));
        } catch (IOException readAgainWhenItIsLoaded) {
            return Optional.empty();
        }
        Times times = new Times(zone, modifiedAtEndOf(run));
        for (int end = bytes.length - 1; end > 0; ) {
            int lineStart = Bytes.lastIndexOf(bytes, 0, end, '\n') + 1;
            OptionalLong second = times.find(bytes, lineStart, end);
            if (second.isPresent()) {
                return Optional.of(Times.format(second.getAsLong()));
            }
            end = lineStart - 1;
        }
        return from == start ? timeBeforeStart : Optional.empty();
    }
}
