package dev.logledger.parse.chunks;

import dev.logledger.parse.bytes.BufferPool;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.decoding.DamagedArchiveException;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cuts a stream into chunks of whole records. It never holds more than a chunk and the longest record allowed. */
public final class ChunkReader {
    /** Room for the bytes that a line's length excludes: a NUL of padding, a byte-order mark and the line ending. */
    private static final int FRAMING_BYTES = 8;
    /** A run of lines with no record boundary is cut at this length, which is far above a record's line limit. */
    private static final int MOST_LINES_TOGETHER = 1 << 15;

    private static final byte[] NO_BUFFER = {};

    private final ByteSource source;
    private final Boundaries boundaries;
    private final BufferPool pool;
    private final Chunking chunking;
    private final int maxLineBytes;

    /** {@code buffer[0, filled)} holds the bytes from {@code position} on, and is filled up to {@code capacity}. */
    private byte[] buffer = NO_BUFFER;

    /** Where the lines that have been found in the buffer start. */
    private int[] lineStarts = new int[256];

    private int filled;
    private int capacity;
    private Position position;
    private boolean ended;
    /** Whether the source paused twice in a row without giving any bytes. */
    private boolean idle;

    private @Nullable DamagedArchiveException damage;

    /** Each chunk's array comes from {@code pool}, and the caller must give it back. */
    public ChunkReader(
            ByteSource source,
            Position start,
            Boundaries boundaries,
            int maxLineBytes,
            Chunking chunking,
            BufferPool pool) {
        this.source = source;
        this.position = start;
        this.boundaries = boundaries;
        this.pool = pool;
        this.chunking = chunking;
        this.maxLineBytes = maxLineBytes;
        capacity = chunking.bytes();
    }

    /** Returns the next chunk, or null at the end. A damaged archive yields its whole lines before this throws. */
    public @Nullable Chunk next() throws IOException {
        while (!ended || filled > 0) {
            fill();
            Chunk chunk = filled == 0 ? null : position.insideLongLine() ? restOfLongLine() : wholeRecords();
            if (chunk != null) {
                return chunk;
            }
        }
        if (buffer != NO_BUFFER) {
            pool.giveBack(buffer);
            buffer = NO_BUFFER;
        }
        if (damage != null) {
            throw damage;
        }
        return null;
    }

    private void fill() throws IOException {
        if (buffer == NO_BUFFER) {
            buffer = pool.take(capacity);
        }
        int before = filled;
        try {
            for (int count = 1; count > 0 && !ended && filled < capacity; ) {
                count = source.read(buffer, filled, capacity - filled);
                ended = count < 0;
                filled += Math.max(count, 0);
            }
        } catch (DamagedArchiveException e) {
            damage = e;
            ended = true;
            filled = Bytes.lastIndexOf(buffer, 0, filled, '\n') + 1;
        }
        idle = !ended && filled == before && filled < capacity;
    }

    private Chunk restOfLongLine() {
        int lineFeed = Bytes.indexOf(buffer, 0, filled, '\n');
        return take(Math.min(lineFeed + 1, filled), 0, position.parserState(), false, lineFeed == filled);
    }

    private @Nullable Chunk wholeRecords() {
        boundaries.restart(position.parserState());
        int cutLength = 0;
        int cutLines = 0;
        String cutState = position.parserState();
        int length = 0;
        int lines = 0;
        boolean mayHaveNuls = false;
        while (lines < MOST_LINES_TOGETHER
                && (cutLines == 0 || (lines < chunking.lines() && length < chunking.bytes()))) {
            int lineFeed = Bytes.indexOfLineFeedOrNul(buffer, length, filled);
            if (lineFeed < filled && buffer[lineFeed] == 0) {
                mayHaveNuls = true;
                lineFeed = Bytes.indexOfFar(buffer, lineFeed, filled, '\n');
            }
            if (lineFeed == filled) {
                break;
            }
            String before = boundaries.parserState(false);
            int start = Lines.textStart(buffer, length, lineFeed);
            if (boundaries.startsRecord(buffer, start, Lines.textEnd(buffer, start, lineFeed))) {
                cutLength = length;
                cutLines = lines;
                cutState = before;
            }
            length = lineFeed + 1;
            lines++;
            lineStarts = lines < lineStarts.length ? lineStarts : Arrays.copyOf(lineStarts, 2 * lines);
            lineStarts[lines] = length;
            if (!boundaries.isOpen()) {
                cutLength = length;
                cutLines = lines;
                cutState = boundaries.parserState(false);
            }
        }
        if (cutLines == 0) {
            return openRecord(length, lines);
        }
        Chunk taken = take(cutLength, cutLines, cutState, false, false);
        return new Chunk(
                taken.bytes(),
                taken.start(),
                taken.end(),
                false,
                null,
                Arrays.copyOf(lineStarts, cutLines + 1),
                mayHaveNuls);
    }

    /**
     * Handles a buffer that holds only an unfinished record: {@code lines} whole lines in {@code length} bytes, and
     * perhaps part of another. Returns null if more input is needed.
     */
    private @Nullable Chunk openRecord(int length, int lines) {
        if (lines == MOST_LINES_TOGETHER) {
            return take(length, lines, boundaries.parserState(true), false, false);
        }
        if (filled < capacity) {
            if (ended) {
                return take(filled, lines + (length < filled ? 1 : 0), boundaries.parserState(false), true, false);
            }
            // Flush an idle live stream: the rest of a stack trace would have arrived by now.
            return idle && lines > 0 && !boundaries.isIncomplete()
                    ? take(length, lines, boundaries.parserState(false), false, false)
                    : null;
        }
        // One NUL stays behind, so that a file that ends in padding still has a last line.
        int padding = Bytes.skip(buffer, 0, filled, 0) - 1;
        if (padding > 0) {
            return take(padding, 0, position.parserState(), false, false);
        }
        int mostCapacity = (lines == 0 ? 1 : 2) * (maxLineBytes + FRAMING_BYTES);
        if (capacity < mostCapacity) {
            capacity = Math.min(2 * capacity, mostCapacity);
            buffer = buffer.length >= capacity ? buffer : Arrays.copyOf(buffer, capacity);
            return null;
        }
        return lines == 0
                ? take(filled, 1, boundaries.parserState(false), false, true)
                : take(length, lines, boundaries.parserState(true), false, false);
    }

    private Chunk take(int length, int lines, String parserState, boolean provisional, boolean insideLongLine) {
        Position end =
                new Position(position.offset() + length, position.linesBefore() + lines, insideLongLine, parserState);
        Chunk chunk = new Chunk(buffer, position, end, provisional);
        position = end;
        filled -= length;
        capacity = Math.max(chunking.bytes(), filled + 1);
        buffer = filled == 0 ? NO_BUFFER : pool.take(capacity);
        System.arraycopy(chunk.bytes(), length, buffer, 0, filled);
        return chunk;
    }
}
