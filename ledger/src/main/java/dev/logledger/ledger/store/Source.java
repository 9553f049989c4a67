package dev.logledger.ledger.store;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.chunks.Chunk;
import dev.logledger.parse.formats.DetectedFormats;

/**
 * One log from its first line to its rotation, whatever files have held it. It only ever grows.
 *
 * @param path where it was last seen, or {@code -} for standard input
 * @param log the path that it was written at, which a log's rotations share
 * @param detected what its opening lines show
 * @param detectionIsFinal whether {@code detected} is final
 */
public record Source(
        long id,
        String path,
        String origin,
        String log,
        End end,
        Settings settings,
        DetectedFormats detected,
        boolean detectionIsFinal) {

    public static final String STANDARD_INPUT = "-";

    /**
     * How far it has been stored.
     *
     * @param openBytes the length of a last line that has no line feed yet, else 0
     */
    public record End(long lines, long bytes, long openBytes) {
        public static final End EMPTY = new End(0, 0, 0);

        /** The end once a chunk that starts here is stored. */
        public End after(Chunk chunk) {
            int lastLine = Bytes.lastIndexOf(chunk.bytes(), 0, chunk.length(), '\n') + 1;
            long open = lastLine == 0 && chunk.start().insideLongLine()
                    ? openBytes + chunk.length()
                    : chunk.length() - Bytes.skip(chunk.bytes(), lastLine, chunk.length(), 0);
            return new End(chunk.end().linesBefore(), chunk.end().offset(), open);
        }
    }

    public static Source empty(long id, String path, String origin, String log, Settings settings) {
        return new Source(id, path, origin, log, End.EMPTY, settings, DetectedFormats.UNSEEN, false);
    }

    public long lineCount() {
        return end.lines;
    }

    public long byteCount() {
        return end.bytes;
    }

    /** How many lines have their line feed. */
    public long wholeLines() {
        return end.lines - (end.openBytes > 0 ? 1 : 0);
    }

    public Source endingAt(End newEnd) {
        return new Source(id, path, origin, log, newEnd, settings, detected, detectionIsFinal);
    }

    public Source seenAt(String newPath) {
        return new Source(id, newPath, origin, log, end, settings, detected, detectionIsFinal);
    }

    public Source readWith(Settings newSettings, DetectedFormats newDetected, boolean complete) {
        return new Source(id, path, origin, log, end, newSettings, newDetected, complete);
    }

    /** For messages. */
    public String describe() {
        return "source " + id + " (" + (path.equals(STANDARD_INPUT) ? "standard input" : path)
                + (origin.isEmpty() ? "" : ", from " + origin) + ")";
    }
}
