package dev.logledger.parse.records;

import dev.logledger.parse.chunks.Boundaries;
import dev.logledger.parse.formats.envelope.ContainerFormat.ContainerLine;
import dev.logledger.parse.formats.line.W3cHeader;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * Says where a chunk may end without splitting a record. It runs on the one reading thread and parses nothing, so it errs
 * on the side of keeping lines together; the {@link Assembler} then joins only those that belong together.
 */
public final class RecordBoundaries implements Boundaries {
    private final Containers containers;
    private final BooleanSupplier joinsTraces;
    /** For each stream with an unfinished split line, the number of lines since its last piece. */
    private final Map<String, Integer> partial = new HashMap<>();

    private W3cHeader header = W3cHeader.NONE;
    private String parserState = "";
    private boolean joining;
    /** Whether the entry so far could take another line. */
    private boolean open;

    private int linesSinceStart;
    private int blankLines;
    private LineRole previous = LineRole.BLANK;

    /** @param joinsTraces whether the source is an application's log */
    public RecordBoundaries(Containers containers, BooleanSupplier joinsTraces) {
        this.containers = containers;
        this.joinsTraces = joinsTraces;
    }

    @Override
    public void restart(String before) {
        ParserState parsed = ParserState.parse(before);
        header = parsed.header();
        parserState = new ParserState(header, Set.of()).toString();
        joining = joinsTraces.getAsBoolean();
        partial.clear();
        parsed.overflowing().stream()
                .filter(stream -> !stream.equals(ParserState.ENTRY))
                .forEach(stream -> partial.put(stream, 0));
        open = parsed.overflowing().contains(ParserState.ENTRY);
        linesSinceStart = RecordLimits.LOOSE_LINES;
        blankLines = 0;
        previous = LineRole.FRAME;
    }

    @Override
    public boolean startsRecord(byte[] bytes, int from, int to) {
        W3cHeader changed = header.after(bytes, from, to);
        if (changed != null) {
            header = changed;
            parserState = new ParserState(header, Set.of()).toString();
        }
        ContainerLine piece = containers.open(bytes, from, to);
        if (piece == null && partial.isEmpty()) {
            return !joining || startsEntry(bytes, from, to, false);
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
                        ? startsEntry(bytes, from, to, false)
                        : startsEntry(piece.bytes(), piece.from(), piece.to(), true));
        return between && starts;
    }

    @Override
    public boolean isOpen() {
        return open || !partial.isEmpty();
    }

    @Override
    public String parserState(boolean insideRecord) {
        if (!insideRecord) {
            return parserState;
        }
        Set<String> overflowing = new HashSet<>(partial.keySet());
        if (open) {
            overflowing.add(ParserState.ENTRY);
        }
        return new ParserState(header, overflowing).toString();
    }

    private boolean startsEntry(byte[] bytes, int from, int to, boolean inContainer) {
        LineRole role = LineRole.of(bytes, from, to);
        boolean loose = ++linesSinceStart <= RecordLimits.LOOSE_LINES;
        blankLines = role == LineRole.BLANK ? blankLines + 1 : 0;
        boolean mayContinue = switch (role) {
            case BLANK -> !inContainer && blankLines <= RecordLimits.BLANK_LINES_INSIDE;
            case START -> false;
            case FRAME -> true;
            case EXCEPTION -> loose || previous == LineRole.FRAME;
            case PLAIN -> loose && !inContainer;
        };
        boolean starts = !(open && mayContinue);
        linesSinceStart = role == LineRole.START ? 0 : Math.min(linesSinceStart, RecordLimits.LOOSE_LINES);
        open = role == LineRole.BLANK ? !starts : !LineRole.isStructured(bytes, from, to);
        previous = role == LineRole.BLANK ? previous : role;
        return starts;
    }
}
