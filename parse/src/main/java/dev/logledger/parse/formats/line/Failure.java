package dev.logledger.parse.formats.line;

import org.jspecify.annotations.Nullable;

/**
 * Why a format did not accept a line.
 *
 * @param progress the position up to which the line matched; the failure with the most progress is reported
 * @param position where {@code expected} should have stood
 */
public record Failure(Cause cause, int progress, int position, String expected) {
    /** The line lacks the format's signature. Any other failure outranks this shared instance. */
    public static final Failure NOT_MINE = new Failure(Cause.MISMATCH, -1, -1, "a line of a known format");

    /** What went wrong. */
    public enum Cause {
        /** The line is of this format, and ends too soon. */
        CUT,
        /** The line ended before it was clear that it is of this format. */
        RAN_OUT,
        /** Another record starts inside the line. */
        GLUED,
        /** The structure matches, but a value is impossible. */
        INVALID,
        /** The line is whole, but its values show that it is in another layout. */
        DRIFT,
        /** The record is past a limit on its size or shape. */
        LIMIT,
        /** A quoted value holds bare quotes and does not end. */
        STRAY_QUOTE,
        /** The text does not match the format at this position. */
        MISMATCH
    }

    /** Returns a failure from a format that recognised its signature. It outranks all partial matches. */
    public static Failure certain(Cause cause, Line line, int position, String expected) {
        return new Failure(cause, line.end() + (cause == Cause.GLUED ? 2 : 1), position, expected);
    }

    public static Failure cut(Line line, String expected) {
        return certain(Cause.CUT, line, line.end(), expected);
    }

    /** Returns the failure with more progress, or this one in a tie. */
    public Failure orFurther(@Nullable Failure other) {
        return other != null && other.progress > progress ? other : this;
    }
}
