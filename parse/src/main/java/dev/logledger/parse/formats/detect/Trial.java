package dev.logledger.parse.formats.detect;

import dev.logledger.parse.formats.detect.Candidates.Candidate;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.row.Row;
import org.jspecify.annotations.Nullable;

/** One line on its way through the {@linkplain FormatChooser rules}, and what the earlier rules found out about it. */
final class Trial {
    /** Which of the catalogue's patterns are tried. There are too many to try them all on every line. */
    enum Patterns {
        /** Those that the source's first lines showed; the others if the line is no plain text. */
        SEEN_FIRST,
        /** Those that the source's first lines showed; the others if the line may be a request. */
        SEEN_UNLESS_REQUEST,
        ALL
    }

    Line line;
    Row row;
    final Patterns patterns;

    /** The format that filled the row; null until one has, and for plain text. */
    @Nullable
    Candidate taken;

    /** The failure that best explains the line. */
    Failure failure = Failure.NOT_MINE;

    /** Whether {@link #failure} rules out the formats that have not been tried. */
    boolean isSettled;

    /** Whether the source's usual format found the line to be cut or glued. */
    boolean usualIsCut;

    /** The first layout that fits the start of the line. */
    @Nullable
    Candidate shorterLayout;

    Trial(Line line, Row row, Patterns patterns) {
        this.line = line;
        this.row = row;
        this.patterns = patterns;
    }

    /** Makes this the trial of another line. */
    Trial restart(Line next, Row into) {
        line = next;
        row = into;
        taken = null;
        failure = Failure.NOT_MINE;
        isSettled = false;
        usualIsCut = false;
        shorterLayout = null;
        return this;
    }

    /** Notes the format that has filled the row. Returns true, as a rule does that has read the line. */
    boolean takenBy(Candidate candidate) {
        taken = candidate;
        return true;
    }

    /** Ends the search among the formats. Returns false, as a rule does that has not read the line. */
    boolean settle(Failure reason) {
        failure = reason;
        isSettled = true;
        return false;
    }
}
