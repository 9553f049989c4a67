package dev.logledger.parse.chunks;

/** Finds record boundaries, so that no chunk ends inside a record. It is given a chunk's lines in order. */
public interface Boundaries {
    /** Starts a chunk with the parser state that the previous chunk ended in. */
    void restart(String parserState);

    /** Takes the next line, and says whether it certainly starts a record. */
    boolean startsRecord(byte[] bytes, int from, int to);

    /** Whether a later line could still belong to the last record. */
    boolean isOpen();

    /** Whether a line has said that more of its record will follow, as a piece of a container's split line does. */
    default boolean isIncomplete() {
        return false;
    }

    /**
     * Returns the state that the next chunk needs in order to be parsed on its own.
     *
     * @param insideRecord whether the chunk has to end inside a record that is too long
     */
    String parserState(boolean insideRecord);
}
