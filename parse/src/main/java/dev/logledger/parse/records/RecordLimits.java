package dev.logledger.parse.records;

/** How far a record may spread. {@link Assembler} applies these, and {@link RecordBoundaries} relies on them. */
public final class RecordLimits {
    /** A record of more lines is a reject. */
    public static final int LINES_PER_RECORD = 10_000;

    /** Text that is not clearly part of a stack trace can continue an entry only within this many lines. */
    static final int LOOSE_LINES = 200;

    static final int BLANK_LINES_INSIDE = 2;
    /** A split line is taken as complete if its next piece has not come within this many lines. */
    public static final int LINES_BETWEEN_PIECES = 1000;

    /** After this many lines, where records start no longer depends on where reading began. */
    public static final int LINES_REMEMBERED = 2 * (LINES_BETWEEN_PIECES + LOOSE_LINES);

    private RecordLimits() {}
}
