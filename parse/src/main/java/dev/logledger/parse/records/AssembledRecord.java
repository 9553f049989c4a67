package dev.logledger.parse.records;

import dev.logledger.parse.chunks.Lines;
import dev.logledger.parse.formats.envelope.ContainerFormat.ContainerLine;
import dev.logledger.parse.formats.line.FileHeader;
import dev.logledger.parse.row.Row;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The lines of one record, as assembled so far. It is reused for a later record once it has been delivered. */
public final class AssembledRecord {
    public long lineNo;
    public long offset;
    /** The container envelope of the first line, or null. */
    public @Nullable ContainerLine envelope;
    /** Whether the line was erased. It is empty now, but still parts the records around it. */
    public boolean isErased;

    /** Whether the first line is part of a header. */
    public boolean isHeader;
    /** The reject reason if the record exceeds a size limit, or null. */
    public @Nullable String excess;
    /** The reject reason if the record is only a part of a line that a container runtime split, or null. */
    public @Nullable String missingPiece;
    /** Why a pipeline's rule could not tell whether the record starts here, or null. */
    public @Nullable String failure;

    /** The first line, unwrapped from any envelope and with split pieces joined: {@code text[from, to)}. */
    public byte[] text = {};

    public int from;
    public int to;
    public boolean plain;

    public int lineCount;
    /** The source offset just past the last line. */
    public long end;
    /** The header in force at the first line. */
    public FileHeader header = FileHeader.NONE;

    /** Whether the record is in the second occurrence of the hour that repeats when clocks go back. */
    public boolean isSecondPass;

    private byte[] chunk = {};
    private int rawStart;
    private int rawEnd;
    private int nextLine;
    /** The raw bytes of all lines but the last; null for a single line. Copied, as the lines need not be adjacent. */
    private @Nullable ByteArrayOutputStream earlierLines;

    private int lastLineStart;
    private @Nullable ByteArrayOutputStream pieces;
    private @Nullable ByteArrayOutputStream continuation;

    AssembledRecord() {}

    /** Makes it the record of just the current line. */
    AssembledRecord start(Lines lines, @Nullable ContainerLine envelope) {
        this.envelope = envelope;
        excess = null;
        missingPiece = null;
        failure = null;
        isHeader = false;
        header = FileHeader.NONE;
        isSecondPass = false;
        earlierLines = null;
        pieces = null;
        continuation = null;
        lineCount = 1;
        lineNo = lines.number();
        offset = lines.offset();
        end = lines.nextOffset();
        chunk = lines.bytes();
        rawStart = lines.start();
        lastLineStart = rawStart;
        rawEnd = lines.end();
        nextLine = lines.next();
        isErased = lines.isErased();
        text = envelope == null ? chunk : envelope.bytes();
        from = envelope == null ? rawStart : envelope.from();
        to = envelope == null ? rawEnd : envelope.to();
        plain = envelope == null && lines.isPlain();
        return this;
    }

    /** Adds the rest of a line that the runtime split. */
    void addPiece(AssembledRecord next) {
        if (pieces == null) {
            pieces = new ByteArrayOutputStream();
            pieces.write(text, from, to - from);
        }
        pieces.write(next.text, next.from, next.to - next.from);
        addLines(next);
    }

    void endPieces() {
        if (pieces != null) {
            text = pieces.toByteArray();
            from = 0;
            to = text.length;
            pieces = null;
        }
    }

    /** Adds a further line of the message. */
    void addContinuation(AssembledRecord next) {
        continuation = continuation != null ? continuation : new ByteArrayOutputStream();
        continuation.write('\n');
        continuation.write(next.text, next.from, next.to - next.from);
        addLines(next);
    }

    /** The further lines of the message, each after a line feed; null if there are none. */
    public byte @Nullable [] continuation() {
        return continuation == null ? null : continuation.toByteArray();
    }

    /** Returns the first line followed by the continuation lines. */
    public byte[] wholeText() {
        byte[] rest = continuation == null ? new byte[0] : continuation.toByteArray();
        byte[] whole = Arrays.copyOfRange(text, from, to + rest.length);
        System.arraycopy(rest, 0, whole, to - from, rest.length);
        return whole;
    }

    /** Whether the record is no entry whatever its text says, so that it neither continues an entry nor is continued. */
    boolean standsApart() {
        return isHeader || isErased || excess != null || missingPiece != null;
    }

    void checkSize(int maxBytes) {
        if (excess == null && lineCount > RecordLimits.LINES_PER_RECORD) {
            excess = "expected a record of at most " + RecordLimits.LINES_PER_RECORD + " lines";
        } else if (rawLength() > maxBytes) {
            markTooLong(maxBytes);
        }
    }

    void markTooLong(int maxBytes) {
        excess =
                excess != null ? excess : "expected the record to end by column " + maxBytes + "; see --max-line-bytes";
    }

    public int rawLength() {
        return (earlierLines == null ? 0 : earlierLines.size()) + rawEnd - lastLineStart;
    }

    /** Returns the record's lines as they are in the source, without the last line ending. */
    public byte[] raw() {
        byte[] raw =
                earlierLines == null ? new byte[rawLength()] : Arrays.copyOf(earlierLines.toByteArray(), rawLength());
        System.arraycopy(chunk, lastLineStart, raw, raw.length - (rawEnd - lastLineStart), rawEnd - lastLineStart);
        return raw;
    }

    /** Sets the row's raw bytes to {@link #raw}, without copying if the record is a single line. */
    public void lendRaw(Row row) {
        if (earlierLines == null) {
            row.setRaw(chunk, rawStart, rawEnd);
        } else {
            row.setRaw(raw(), 0, rawLength());
        }
    }

    private void addLines(AssembledRecord next) {
        earlierLines = earlierLines != null ? earlierLines : new ByteArrayOutputStream();
        earlierLines.write(chunk, lastLineStart, nextLine - lastLineStart);
        if (next.earlierLines != null) {
            earlierLines.writeBytes(next.earlierLines.toByteArray());
        }
        lastLineStart = next.lastLineStart;
        rawEnd = next.rawEnd;
        nextLine = next.nextLine;
        lineCount += next.lineCount;
        end = next.end;
        excess = excess != null ? excess : next.excess;
    }
}
