package dev.logledger.parse.records;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.chunks.Chunk;
import dev.logledger.parse.chunks.Lines;
import dev.logledger.parse.formats.DetectedFormats;
import dev.logledger.parse.formats.application.Crashes;
import dev.logledger.parse.formats.envelope.ContainerFormat.ContainerLine;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Puts a chunk's lines together into records: first the pieces of lines that a container runtime split, then stack traces.
 * Records come out in the order of their first lines.
 */
public final class Assembler {
    /** Which kinds of line may continue an entry. This is known only after parsing its first line. */
    public enum AllowedContinuation {
        NOTHING,
        /** The frames of a stack trace. */
        FRAMES,
        /** Frames, and the line that names the exception. */
        TRACES,
        /** Any line that is not the start of another entry. */
        ANY_TEXT,
        /** Any text, and first of all a line with the level and message. */
        LEVEL_LINE
    }

    /** Receives the records. */
    public interface Receiver {
        AllowedContinuation allowedContinuation(AssembledRecord record);

        /** Whether the entry that was last asked about reports no trouble, so that a crash after it is not its own. */
        boolean isRoutine();

        /** Whether a line without a time or level is a record all the same, such as a request. */
        boolean standsAlone(AssembledRecord record);

        /** The object is reused once this returns. */
        void accept(AssembledRecord record);
    }

    /** A split container line that is waiting for its remaining pieces. */
    private static final class PartialLine {
        final AssembledRecord record;
        int otherLines;

        PartialLine(AssembledRecord record) {
            this.record = record;
        }
    }

    private static final byte[] PYTHON_FRAME = Bytes.of("  File \"");

    private static final String LACKS_START =
            "expected the start of this split line, but it is in the log's previous file";
    private static final String LACKS_END = "expected the rest of this split line, but the file ends";

    private final Containers containers;
    private final boolean joinsTraces;
    private final List<Long> orphanLines;
    private final int maxBytes;
    private final Receiver receiver;

    private final Map<String, PartialLine> partialLines = new HashMap<>();
    /** Lines held back, to keep their order, until an earlier split line is complete. */
    private final Deque<AssembledRecord> queue = new ArrayDeque<>();

    private final Set<String> overflowing = new HashSet<>();
    private final RunningState state;

    /** A record that has been delivered. Making a new one for each line would stall the processor on its earlier writes. */
    private @Nullable AssembledRecord spare;

    private @Nullable AssembledRecord current;
    private @Nullable AllowedContinuation allowedContinuation;
    private final List<AssembledRecord> blanks = new ArrayList<>();
    private LineRole firstRole = LineRole.BLANK;
    private LineRole lastRole = LineRole.BLANK;
    private boolean python;

    public Assembler(
            Containers containers, RunningState state, DetectedFormats detected, int maxBytes, Receiver receiver) {
        this.containers = containers;
        this.state = state;
        joinsTraces = detected.joinsTraces();
        orphanLines = detected.orphanLines().numbers();
        this.maxBytes = maxBytes;
        this.receiver = receiver;
    }

    public void assemble(Chunk chunk) {
        ParserState parserState = ParserState.parse(chunk.start().parserState());
        state.restore(parserState);
        overflowing.addAll(parserState.overflowing());
        Lines lines = new Lines(chunk);
        while (lines.advance()) {
            boolean tooLong = lines.end() - lines.start() > maxBytes || chunk.endsInsideLongLine();
            add(lines, tooLong ? null : containers.open(lines.bytes(), lines.start(), lines.end()), tooLong);
        }
        // A sample or a single line may end anywhere. Only a chunk that a reader cut names its unfinished streams.
        for (String stream : ParserState.parse(chunk.end().parserState()).unfinishedStreams()) {
            PartialLine unfinished = partialLines.get(stream);
            if (unfinished != null) {
                unfinished.record.missingPiece = LACKS_END;
            }
        }
        partialLines.clear();
        drain();
        endEntry();
        overflowing.clear();
    }

    private void add(Lines lines, @Nullable ContainerLine piece, boolean tooLong) {
        AssembledRecord record = (spare != null ? spare : new AssembledRecord()).start(lines, piece);
        spare = null;
        record.isHeader = state.advance(lines.bytes(), lines.start(), lines.end());
        record.header = state.header();
        record.isSecondPass = state.isSecondPass();
        if (tooLong) {
            record.markTooLong(maxBytes);
        }
        if (piece == null && queue.isEmpty()) {
            addWholeLine(record);
            return;
        }
        PartialLine partialLine = piece == null ? null : partialLines.remove(piece.stream());
        partialLines.values().removeIf(other -> ++other.otherLines > RecordLimits.LINES_BETWEEN_PIECES);
        if (partialLine != null) {
            partialLine.record.addPiece(record);
            partialLine.record.checkSize(maxBytes);
        } else {
            queue.add(record);
            record.missingPiece = orphanLines.contains(record.lineNo) ? LACKS_START : null;
            if (piece != null && overflowing.remove(piece.stream())) {
                record.markTooLong(maxBytes);
            }
        }
        if (piece != null && piece.partial()) {
            partialLines.put(piece.stream(), new PartialLine(partialLine != null ? partialLine.record : record));
        }
        drain();
    }

    private void drain() {
        while (!queue.isEmpty()
                && partialLines.values().stream().noneMatch(partialLine -> partialLine.record == queue.peek())) {
            AssembledRecord record = queue.remove();
            record.endPieces();
            addWholeLine(record);
        }
    }

    private void addWholeLine(AssembledRecord record) {
        if (!joinsTraces) {
            deliver(record);
            return;
        }
        LineRole role = record.standsApart() ? LineRole.START : LineRole.of(record.text, record.from, record.to);
        if (current != null
                && role == LineRole.BLANK
                && isSameStream(current.envelope, record.envelope)
                && blanks.size() < RecordLimits.BLANK_LINES_INSIDE) {
            blanks.add(record);
            return;
        }
        if (current != null && continues(current, record, role)) {
            blanks.forEach(current::addContinuation);
            blanks.clear();
            current.addContinuation(record);
            current.checkSize(maxBytes);
        } else {
            startEntry(record, role);
        }
        lastRole = role;
        python |= Bytes.startsWith(record.text, record.from, record.to, PYTHON_FRAME);
    }

    private void startEntry(AssembledRecord record, LineRole role) {
        endEntry();
        current = record;
        firstRole = role == LineRole.LEVEL ? LineRole.START : role;
        if (!overflowing.isEmpty()
                && overflowing.remove(ParserState.ENTRY)
                && role == LineRole.FRAME
                && receiver.allowedContinuation(record) != AllowedContinuation.NOTHING) {
            allowedContinuation = AllowedContinuation.FRAMES;
            record.markTooLong(maxBytes);
        }
    }

    private boolean continues(AssembledRecord record, AssembledRecord next, LineRole role) {
        if (role == LineRole.START
                || role == LineRole.BLANK
                || firstRole == LineRole.BLANK
                || !isSameStream(record.envelope, next.envelope)) {
            return false;
        }
        if (allowedContinuation == null) {
            allowedContinuation = record.standsApart() || LineRole.isStructured(record.text, record.from, record.to)
                    ? AllowedContinuation.NOTHING
                    : receiver.allowedContinuation(record);
        }
        boolean loose = firstRole == LineRole.START && record.lineCount + blanks.size() < RecordLimits.LOOSE_LINES;
        return switch (role) {
            case LEVEL ->
                loose
                        && allowedContinuation == AllowedContinuation.LEVEL_LINE
                        && record.lineCount == 1
                        && lastRole != LineRole.LEVEL
                        && blanks.isEmpty();
            case EXCEPTION ->
                (loose && allowedContinuation.compareTo(AllowedContinuation.TRACES) >= 0 && !isCrash(next))
                        || (python && lastRole == LineRole.FRAME && allowedContinuation != AllowedContinuation.NOTHING);
            case PLAIN ->
                loose
                        && allowedContinuation.compareTo(AllowedContinuation.ANY_TEXT) >= 0
                        && next.envelope == null
                        && !receiver.standsAlone(next);
            default -> allowedContinuation != AllowedContinuation.NOTHING;
        };
    }

    private boolean isCrash(AssembledRecord next) {
        return !python && receiver.isRoutine() && Crashes.isUnhandled(next.text, next.from, next.to);
    }

    private void deliver(AssembledRecord record) {
        receiver.accept(record);
        spare = record;
    }

    private static boolean isSameStream(@Nullable ContainerLine one, @Nullable ContainerLine other) {
        return one == null || other == null ? one == other : one.stream().equals(other.stream());
    }

    private void endEntry() {
        if (current != null) {
            deliver(current);
        }
        if (!blanks.isEmpty()) {
            blanks.forEach(receiver::accept);
            blanks.clear();
        }
        current = null;
        allowedContinuation = null;
        python = false;
    }
}
