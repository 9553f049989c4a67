package dev.logledger.parse.chunks;

/**
 * A run of a source's bytes, {@code bytes[0, length())}, that can be parsed on its own.
 *
 * @param provisional whether it is the source's last record and that may yet grow
 */
public record Chunk(byte[] bytes, Position start, Position end, boolean provisional) {
    public int length() {
        return (int) (end.offset() - start.offset());
    }

    /** How many lines start in it; none in padding, or in the rest of an overlong line. */
    public int lines() {
        return (int) (end.linesBefore() - start.linesBefore());
    }

    public boolean endsInsideLongLine() {
        return end.insideLongLine();
    }
}
