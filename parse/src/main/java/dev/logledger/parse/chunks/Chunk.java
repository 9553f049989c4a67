package dev.logledger.parse.chunks;

import dev.logledger.parse.bytes.Bytes;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A run of a source's bytes, {@code bytes[0, length())}, that can be parsed on its own.
 *
 * @param provisional whether the chunk is the source's last record, which may still grow
 * @param rewrite null if the bytes are the source's own
 * @param knownLineStarts what {@link #lineStarts} gives, if the reader has found that already
 * @param mayHaveNuls false if the reader has seen that it has none
 */
public record Chunk(
        byte[] bytes,
        Position start,
        Position end,
        boolean provisional,
        @Nullable Rewrite rewrite,
        int @Nullable [] knownLineStarts,
        boolean mayHaveNuls) {
    private static final byte[] LINE_FEED = {'\n'};

    public Chunk(byte[] bytes, Position start, Position end, boolean provisional) {
        this(bytes, start, end, provisional, null);
    }

    public Chunk(byte[] bytes, Position start, Position end, boolean provisional, @Nullable Rewrite rewrite) {
        this(bytes, start, end, provisional, rewrite, null, true);
    }

    /** Returns a whole text as one chunk. */
    public static Chunk of(byte[] text) {
        return new Chunk(
                text, Position.START, new Position(text.length, Lines.count(text, text.length), false, ""), false);
    }

    public int length() {
        return rewrite != null ? rewrite.length() : (int) (end.offset() - start.offset());
    }

    /** The number of lines that start in this chunk; 0 for NUL padding or the rest of an overlong line. */
    public int lines() {
        return (int) (end.linesBefore() - start.linesBefore());
    }

    public boolean endsInsideLongLine() {
        return end.insideLongLine();
    }

    /** Returns where each line starts in the bytes, and lastly their end. Do not change the array. */
    public int[] lineStarts() {
        if (knownLineStarts != null) {
            return knownLineStarts;
        }
        int[] starts = new int[lines() + 1];
        for (int line = 0; line < lines(); line++) {
            starts[line + 1] = Math.min(length(), Bytes.indexOfFar(bytes, starts[line], length(), '\n') + 1);
        }
        return starts;
    }

    /** Returns the length of each line in the source, with its line ending. */
    public int[] sourceLengths() {
        return rewrite != null ? rewrite.sourceLengths() : lengthsBetween(lineStarts());
    }

    /** Returns the chunk with a {@link Rewrite}, so that its text can be edited without a search for its lines. */
    public Chunk measured(int[] lineStarts) {
        return rewrite != null
                ? this
                : new Chunk(
                        bytes,
                        start,
                        end,
                        provisional,
                        new Rewrite(length(), lengthsBetween(lineStarts), new BitSet()));
    }

    private static int[] lengthsBetween(int[] starts) {
        int[] lengths = new int[starts.length - 1];
        Arrays.setAll(lengths, line -> starts[line + 1] - starts[line]);
        return lengths;
    }

    public BitSet erasedLines() {
        return rewrite == null ? new BitSet() : (BitSet) rewrite.erased().clone();
    }

    /** Returns where the text of a line is in the bytes, or -1 if the chunk has no such line. */
    public int indexOfLine(long lineNo, int[] lineStarts) {
        long line = lineNo - start.linesBefore() - 1;
        return line < 0 || line >= lines()
                ? -1
                : Lines.textStart(bytes, lineStarts[(int) line], lineStarts[(int) line + 1]);
    }

    /** Returns the chunk with these lines, counted from 0, made empty. */
    public Chunk erasing(BitSet lines, int[] starts) {
        Edits edits = new Edits();
        lines.stream().forEach(line -> edits.replace(starts[line], starts[line + 1], LINE_FEED));
        BitSet erased = erasedLines();
        erased.or(lines);
        int[] lengths = measured(starts).sourceLengths();
        return edits.applyTo(new Chunk(bytes, start, end, provisional, new Rewrite(length(), lengths, erased)));
    }

    /** For a later part of an overlong line: returns the chunk with no text but the line's end. */
    public Chunk emptied() {
        Edits edits = new Edits();
        edits.replace(0, Bytes.indexOf(bytes, 0, length(), '\n'), new byte[0]);
        return edits.applyTo(this);
    }

    /** For a later part of an erased line, whose line feed is in its first part: returns the chunk with no text. */
    public Chunk withoutText() {
        return new Chunk(new byte[0], start, end, provisional, new Rewrite(0, new int[0], new BitSet()));
    }

    /** Returns the text without the erased lines. */
    public byte[] survivingText() {
        if (rewrite == null || rewrite.erased().isEmpty()) {
            return bytes.length == length() ? bytes : Arrays.copyOf(bytes, length());
        }
        int[] starts = lineStarts();
        ByteArrayOutputStream text = new ByteArrayOutputStream(length());
        IntStream.range(0, lines())
                .filter(line -> !rewrite.erased().get(line))
                .forEach(line -> text.write(bytes, starts[line], starts[line + 1] - starts[line]));
        return text.toByteArray();
    }

    /** Returns the lines {@code [from, to)}, counted from 0, as a chunk that lies between these positions. */
    public Chunk slice(int from, int to, int[] lineStarts, Position first, Position last) {
        byte[] text = Arrays.copyOfRange(bytes, lineStarts[from], lineStarts[to]);
        return new Chunk(
                text,
                first,
                last,
                provisional && to == lines(),
                rewrite == null
                        ? null
                        : new Rewrite(
                                text.length,
                                Arrays.copyOfRange(rewrite.sourceLengths(), from, to),
                                rewrite.erased().get(from, to)));
    }

    /** Joins consecutive chunks of whole lines. */
    public static Chunk join(List<Chunk> chunks) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        BitSet erased = new BitSet();
        Position start = chunks.get(0).start;
        for (Chunk chunk : chunks) {
            text.write(chunk.bytes, 0, chunk.length());
            chunk.erasedLines().stream()
                    .forEach(line -> erased.set((int) (chunk.start.linesBefore() - start.linesBefore()) + line));
        }
        Rewrite rewrite = chunks.stream().allMatch(chunk -> chunk.rewrite == null)
                ? null
                : new Rewrite(
                        text.size(),
                        chunks.stream()
                                .flatMapToInt(chunk -> IntStream.of(chunk.sourceLengths()))
                                .toArray(),
                        erased);
        return new Chunk(text.toByteArray(), start, chunks.get(chunks.size() - 1).end, false, rewrite);
    }
}
