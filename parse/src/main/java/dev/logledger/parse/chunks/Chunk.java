package dev.logledger.parse.chunks;

/**
 * A run of a source's bytes, {@code bytes[0, length())}, that can be parsed on its own.
 *
 * @param provisional whether the chunk is the source's last record, which may still grow
 */
public record Chunk(byte[] bytes, Position start, Position end, boolean provisional) {
    public int length() {
        return (int) (end.offset() - start.offset());
    }

    /** The number of lines that start in this chunk; 0 for NUL padding or the rest of an overlong line. */
    public int lines() {
        return (int) (end.linesBefore() - start.linesBefore());
    }

    public boolean endsInsideLongLine() {
        return end.insideLongLine();
    }
}
