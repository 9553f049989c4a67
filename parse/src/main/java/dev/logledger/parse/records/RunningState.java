package dev.logledger.parse.records;

import dev.logledger.parse.formats.line.W3cHeader;
import dev.logledger.parse.formats.time.RepeatedHour;
import java.time.ZoneId;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What earlier lines say about the current one: the W3C header in force, and where the clock is in a repeated hour. Not thread-safe. */
public final class RunningState {
    private final @Nullable RepeatedHour clock;
    private W3cHeader header = W3cHeader.NONE;
    private @Nullable String text = "";

    /** @param localZone the zone of the source's times that name none; null if all name one */
    public RunningState(@Nullable ZoneId localZone) {
        clock = localZone == null || localZone.getRules().isFixedOffset() ? null : new RepeatedHour(localZone);
    }

    public void restore(ParserState state) {
        header = state.header();
        if (clock != null) {
            clock.restore(state.clock());
        }
        text = null;
    }

    /** Takes the next line, and returns whether it is a directive of the header. */
    public boolean advance(byte[] bytes, int from, int to) {
        W3cHeader changed = header.after(bytes, from, to);
        if (changed != null) {
            header = changed;
            text = null;
        } else if (clock != null && clock.advance(bytes, from, to)) {
            text = null;
        }
        return changed != null;
    }

    /** Returns the {@link ParserState} between two records, as text. */
    public String betweenRecords() {
        if (text == null) {
            text = with(Set.of()).toString();
        }
        return text;
    }

    ParserState with(Set<String> overflowing) {
        return new ParserState(header, overflowing, clock == null ? "" : clock.state());
    }

    W3cHeader header() {
        return header;
    }

    boolean isSecondPass() {
        return clock != null && clock.isSecondPass();
    }
}
