package dev.logledger.ledger.residue;

import dev.logledger.ledger.columns.Compression;
import dev.logledger.ledger.columns.NumberCodes;
import dev.logledger.parse.bytes.BufferPool;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.chunks.Chunk;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Makes the residue of one block's text. A value is taken out only where the text has just its bytes, so whatever is not
 * found stays, and any text comes back exactly.
 */
public final class ResidueWriter {
    /** The next piece of a value is sought no further off than an escape or a container's prefix would put it. */
    private static final int MOST_BYTES_BETWEEN_PIECES = 160;

    private static final long HIGH_BITS = 0x8080808080808080L;

    private final byte[] text;
    private final int length;
    private final BufferPool scratch;
    private final int[] lineStarts;

    private final NumberCodes shapes = new NumberCodes();
    private final List<ValueOrder> orders = new ArrayList<>();

    private byte[] residue;
    private int written;
    /** The text up to here is in the residue. */
    private int done;

    private int lastLine;

    public ResidueWriter(Chunk chunk, BufferPool scratch) {
        this.scratch = scratch;
        text = chunk.bytes();
        length = chunk.length();
        lineStarts = chunk.lineStarts();
        residue = scratch.take(length / 2 + 64);
    }

    /** Takes out the values of the next row, which starts at a line that is counted from the block's first. */
    public void takeOut(SpelledValues row, int line, long lineCount) {
        int end = lineStarts[(int) Math.min(lineStarts.length - 1, line + Math.max(1, Math.min(lineCount, length)))];
        copyUpTo(Math.max(done, lineStarts[line]));
        mark(Codes.ROW);
        for (; line - lastLine >= Codes.MARK; lastLine += Codes.MARK) {
            put(Codes.MARK);
        }
        put(line - lastLine);
        lastLine = line;

        int shape = shapes.codeOf(row.shape());
        int doneBefore = done;
        int writtenBefore = written;
        if (shape == orders.size() || !takeOut(row, orders.get(shape), end)) {
            done = doneBefore;
            written = writtenBefore;
            ValueOrder order = ValueOrder.in(text, done, end, row);
            takeOut(row, order, end);
            remember(shape, order);
        }
    }

    /** Returns the compressed residue. */
    public byte[] finish() {
        copyUpTo(length);
        byte[] room = scratch.take(Compression.roomFor(written));
        byte[] compressed = Compression.DENSE.compress(residue, written, room);
        scratch.giveBack(room);
        scratch.giveBack(residue);
        return compressed;
    }

    /** An odd line, in which fewer values are found, must not hide those values in the lines after it. */
    private void remember(int shape, ValueOrder order) {
        if (shape == orders.size()) {
            orders.add(order);
        } else if (order.codes().length >= orders.get(shape).codes().length) {
            orders.set(shape, order);
        }
    }

    /** Returns whether all values were found. */
    private boolean takeOut(SpelledValues row, ValueOrder order, int end) {
        boolean isComplete = true;
        int[] codes = order.codes();
        int[] gaps = order.gaps();
        for (int i = 0; i < codes.length; i++) {
            if (row.select(codes[i])) {
                int at = placeOf(row, gaps[i], end);
                if (at >= 0) {
                    gaps[i] = at - done;
                    replace(at, row.to - row.from, codes[i]);
                } else {
                    isComplete &= takeOutPieces(row, codes[i], end);
                }
            }
        }
        return isComplete;
    }

    /** Returns where the selected value next is, or -1. A parser mostly points to where it found a value. */
    private int placeOf(SpelledValues row, int usualGap, int end) {
        if (row.bytes == text && row.from >= done && row.to <= end) {
            return row.from;
        }
        return Occurrences.isAt(text, done + usualGap, end, row.bytes, row.from, row.to)
                ? done + usualGap
                : Occurrences.next(text, done, end, row.bytes, row.from, row.to);
    }

    /** Returns false if not even the value's first piece is there. */
    private boolean takeOutPieces(SpelledValues row, int code, int end) {
        byte[] value = row.bytes;
        int start = Codes.startOfPiece(value, row.from, row.to);
        int first = start == row.to
                ? -1
                : Occurrences.next(text, done, end, value, start, Codes.endOfPiece(value, start, row.to));
        if (first < 0) {
            return false;
        }
        copyUpTo(first);
        mark(Codes.IN_PIECES);
        put(code);
        while (start < row.to) {
            int pieceEnd = Codes.endOfPiece(value, start, row.to);
            int limit = Math.min(end, done + MOST_BYTES_BETWEEN_PIECES + pieceEnd - start);
            int at = Occurrences.next(text, done, limit, value, start, pieceEnd);
            if (at >= 0) {
                replace(at, pieceEnd - start, Codes.NEXT_PIECE);
            } else {
                mark(Codes.SKIP_PIECE);
            }
            start = Codes.startOfPiece(value, pieceEnd, row.to);
        }
        return true;
    }

    private void replace(int at, int count, int code) {
        int gap = at - done;
        // Two values mostly have just a blank or a quote between them, which then fits in a word with the next one's
        // mark.
        if (gap <= Long.BYTES - 2 && done + Long.BYTES <= text.length && written + Long.BYTES <= residue.length) {
            long between = Bytes.word(text, done) & Bytes.maskOf(gap);
            if ((between & HIGH_BITS) == 0) {
                Bytes.putWord(residue, written, between | (long) (code << Byte.SIZE | Codes.MARK) << Byte.SIZE * gap);
                written += gap + 2;
                done = at + count;
                return;
            }
        }
        copyUpTo(at);
        mark(code);
        done += count;
    }

    private void copyUpTo(int end) {
        int count = end - done;
        reserve(2 * count + Long.BYTES);
        // Most of what is left is a few bytes of ASCII, which has no mark in it.
        boolean isAscii = end + Long.BYTES <= text.length;
        long bits = 0;
        for (int i = 0; isAscii && i < count; i += Long.BYTES) {
            long word = Bytes.word(text, done + i);
            Bytes.putWord(residue, written + i, word);
            bits |= word;
        }
        if (isAscii && (bits & HIGH_BITS) == 0) {
            written += count;
        } else {
            copyWithEscapes(end);
        }
        done = end;
    }

    private void copyWithEscapes(int end) {
        for (int at = done; at < end; at++) {
            residue[written++] = text[at];
            if (text[at] == (byte) Codes.MARK) {
                residue[written++] = Codes.LITERAL_MARK;
            }
        }
    }

    private void mark(int code) {
        reserve(2);
        residue[written] = (byte) Codes.MARK;
        residue[written + 1] = (byte) code;
        written += 2;
    }

    private void put(int value) {
        reserve(1);
        residue[written++] = (byte) value;
    }

    private void reserve(int more) {
        if (written + more > residue.length) {
            residue = Arrays.copyOf(residue, 2 * written + more);
        }
    }
}
