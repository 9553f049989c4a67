package dev.logledger.parse.chunks;

/** Knows which lines belong together, so that a chunk never ends between them. It sees a chunk's lines in order. */
public interface Boundaries {
    /** Starts a chunk, with what the one before it left. */
    void restart(String parserState);

    /** Takes the next line, and says whether it certainly starts a record. */
    boolean startsRecord(byte[] bytes, int from, int to);

    /** Whether a line to come could belong to the last record. */
    boolean isOpen();

    /**
     * What the next chunk needs to know of the lines so far.
     *
     * @param insideRecord whether the chunk has to end inside a record, because that is too long
     */
    String parserState(boolean insideRecord);
}
