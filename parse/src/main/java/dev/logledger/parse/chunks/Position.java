package dev.logledger.parse.chunks;

/**
 * A place between two chunks.
 *
 * @param linesBefore how many lines start before it
 * @param insideLongLine whether the bytes up to the next line feed belong to an overlong line that is counted already
 * @param parserState what the lines after it need to know of those before, from {@link Boundaries#parserState}
 */
public record Position(long offset, long linesBefore, boolean insideLongLine, String parserState) {
    public static final Position START = new Position(0, 0, false, "");
}
