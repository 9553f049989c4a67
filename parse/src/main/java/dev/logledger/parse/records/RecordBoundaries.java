package dev.logledger.parse.records;

import dev.logledger.parse.chunks.Boundaries;
import dev.logledger.parse.formats.DetectedFormats;
import dev.logledger.parse.formats.SourceTraits;
import dev.logledger.parse.formats.envelope.ContainerFormat.ContainerLine;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Says where a chunk may end without splitting a record. It runs on the one reading thread and parses nothing, so it errs
 * on the side of keeping lines together; the {@link Assembler} then joins only those that belong together.
 */
public final class RecordBoundaries implements Boundaries {
    /** Docker's stream is any JSON text, and another name could be misread in a stored {@link ParserState}. */
    private static final Pattern STORABLE_STREAM = Pattern.compile("\\w{1,32}");

    private final Containers containers;
    private final Supplier<DetectedFormats> detected;
    private final ZoneId zone;
    /** For each stream with an unfinished split line, the number of lines since its last piece. */
    private final Map<String, Integer> partial = new HashMap<>();

    private SourceTraits traits = SourceTraits.NONE;
    private RunningState state;
    private boolean joining;
    /** Whether the entry so far could take another line. */
    private boolean open;

    private int linesSinceStart;
    private int blankLines;
    private LineRole previous = LineRole.BLANK;

    /** @param zone the zone of times that name none */
    public RecordBoundaries(Containers containers, Supplier<DetectedFormats> detected, ZoneId zone) {
        this.containers = containers;
        this.detected = detected;
        this.zone = zone;
        state = new RunningState(traits, zone);
    }

    @Override
    public void restart(String before) {
        ParserState parsed = ParserState.parse(before);
        DetectedFormats formats = detected.get();
        if (!traits.equals(formats.traits())) {
            traits = formats.traits();
            state = new RunningState(traits, zone);
        }
        state.restore(parsed);
        joining = formats.joinsTraces();
        partial.clear();
        parsed.unfinishedStreams().forEach(stream -> partial.put(stream, 0));
        open = parsed.overflowing().contains(ParserState.ENTRY);
        linesSinceStart = RecordLimits.LOOSE_LINES;
        blankLines = 0;
        previous = LineRole.FRAME;
    }

    @Override
    public boolean startsRecord(byte[] bytes, int from, int to) {
        state.advance(bytes, from, to);
        ContainerLine piece = containers.open(bytes, from, to);
        if (piece == null && partial.isEmpty()) {
            return !joining || startsEntry(LineRole.of(bytes, from, to), LineRole.isStructured(bytes, from, to), false);
        }
        boolean between = partial.isEmpty();
        boolean continues = piece != null && partial.remove(piece.stream()) != null;
        partial.replaceAll((stream, lines) -> lines + 1);
        partial.values().removeIf(lines -> lines > RecordLimits.LINES_BETWEEN_PIECES);
        if (piece != null && piece.partial()) {
            partial.put(piece.stream(), 0);
        }
        boolean starts = !joining
                || continues
                || (piece == null
                        ? startsEntry(LineRole.of(bytes, from, to), LineRole.isStructured(bytes, from, to), false)
                        : startsEntry(piece));
        return between && starts;
    }

    @Override
    public boolean isOpen() {
        return open || !partial.isEmpty();
    }

    @Override
    public boolean isIncomplete() {
        return !partial.isEmpty();
    }

    @Override
    public String parserState(boolean insideRecord) {
        if (!insideRecord && partial.isEmpty()) {
            return state.betweenRecords();
        }
        Set<String> overflowing = new HashSet<>(partial.keySet());
        overflowing.removeIf(STORABLE_STREAM.asMatchPredicate().negate());
        if (insideRecord && open) {
            overflowing.add(ParserState.ENTRY);
        }
        return state.with(overflowing).toString();
    }

    private boolean startsEntry(ContainerLine piece) {
        boolean structured = LineRole.isStructured(piece.bytes(), piece.from(), piece.to());
        if (!piece.partial() || structured || piece.to() - piece.from() > LineRole.INSPECTED_BYTES) {
            return startsEntry(LineRole.of(piece.bytes(), piece.from(), piece.to()), structured, true);
        }
        // The role of a line depends on its later pieces, so a short first piece may both continue an entry and start
        // one.
        boolean starts = startsEntry(LineRole.FRAME, false, true);
        linesSinceStart = 0;
        return starts;
    }

    private boolean startsEntry(LineRole role, boolean structured, boolean inContainer) {
        boolean loose = ++linesSinceStart <= RecordLimits.LOOSE_LINES;
        blankLines = role == LineRole.BLANK ? blankLines + 1 : 0;
        boolean mayContinue = switch (role) {
            case BLANK -> blankLines <= RecordLimits.BLANK_LINES_INSIDE;
            case START -> false;
            case LEVEL -> linesSinceStart == 1 && previous != LineRole.LEVEL;
            case FRAME -> true;
            case EXCEPTION -> loose || previous == LineRole.FRAME;
            case PLAIN -> loose && !inContainer;
        };
        boolean starts = !(open && mayContinue);
        linesSinceStart = role == LineRole.START || role == LineRole.LEVEL
                ? 0
                : Math.min(linesSinceStart, RecordLimits.LOOSE_LINES);
        open = role == LineRole.BLANK ? !starts : !structured;
        previous = role == LineRole.BLANK ? previous : role;
        return starts;
    }
}
