package dev.logledger.parse.chunks;

/**
 * A position between two chunks.
 *
 * @param linesBefore how many lines start before this position
 * @param insideLongLine whether the bytes up to the next line feed belong to an overlong line that is already counted
 * @param parserState the state needed to parse the lines that follow, from {@link Boundaries#parserState}
 */
public record Position(long offset, long linesBefore, boolean insideLongLine, String parserState) {
    public static final Position START = new Position(0, 0, false, "");
}
