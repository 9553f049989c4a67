package dev.logledger.parse.formats.detect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.parse.formats.DetectedFormats;
import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.FormatContext;
import dev.logledger.parse.formats.detect.Candidates.Candidate;
import dev.logledger.parse.formats.detect.Trial.Patterns;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.Failure.Cause;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.line.LineParser;
import dev.logledger.parse.formats.line.Signature;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Remark;
import dev.logledger.parse.row.Row;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Picks a format for each line, by the first of six rules that reads the line. Not thread-safe. */
final class FormatChooser implements LineParser {
    private final FormatContext context;
    private final DetectedFormats detected;
    private final Candidates candidates;
    private final Fallback fallback;

    /** A server escapes what it logs, so the lines of a known access log are searched for colours only if they fail. */
    private final boolean expectsColours;

    private final Row scratch = new Row();
    private final Trial firstTrial = new Trial(new Line(UTF_8), scratch, Patterns.SEEN_FIRST);

    FormatChooser(FormatContext context, Candidates candidates, Fallback fallback) {
        this.context = context;
        this.candidates = candidates;
        this.fallback = fallback;
        detected = context.detected;
        expectsColours = candidates.usualLayout == null || !detected.accessLog() || fallback.inEnvelope;
    }

    /** Clears and fills the row, including its format. Returns null, or the failure that best explains the line. */
    @Override
    public @Nullable Failure parse(Line line, Row row) {
        if (expectsColours) {
            removeColours(line);
        }
        return decide(firstTrial.restart(line, row));
    }

    @Nullable
    Failure decide(Trial trial) {
        return readsByFormat(trial) || textOrUnseenPattern(trial)
                ? fallback.checkExpected(trial.line, trial.row)
                : trial.failure;
    }

    /**
     * Applies the rules that try formats. Each fills the trial's row and returns true, or notes in the trial what it has learnt. They
     * run again for the patterns that the first lines did not show.
     */
    private boolean readsByFormat(Trial trial) {
        // An envelope's content may be empty, which no format but text takes.
        return !trial.line.isEmpty()
                && (usersFormat(trial)
                        || usualLayout(trial)
                        || firstFormatThatFits(trial)
                        || layoutWithValuesAfterIt(trial)
                        || layoutWithStrayQuotes(trial));
    }

    /** Rule 1: a format that the user gave, if it accounts for the whole line. */
    private boolean usersFormat(Trial trial) {
        for (Candidate candidate : candidates.users) {
            if (candidate.parse(trial.line, trial.row) == null && !trial.row.has(Remark.EXTRA_FIELDS)) {
                return trial.takenBy(candidate);
            }
        }
        return false;
    }

    /** Rule 2: the source's usual layout, or a longer format that accounts for the values after that layout's last. */
    private boolean usualLayout(Trial trial) {
        Candidate usual = candidates.usualLayout;
        if (usual == null) {
            return false;
        }
        Failure failure = usual.parse(trial.line, trial.row);
        if (failure != null) {
            trial.failure = failure;
            return false;
        }
        Candidate longer = trial.row.has(Remark.EXTRA_FIELDS) ? longerFormat(trial.line) : null;
        return longer == null ? trial.takenBy(usual) : reads(longer, trial);
    }

    private @Nullable Candidate longerFormat(Line line) {
        for (Candidate candidate : candidates.of(line, detected.width() == 0)) {
            if (candidate == candidates.usualLayout) {
                break;
            }
            boolean mayFit = candidate.isLayout
                    || (candidate.format.isPattern()
                            && candidate.format.kind() == Format.Kind.REQUESTS
                            && candidate.mayTake(line, 0));
            if (mayFit && candidate.parse(line, scratch) == null && !scratch.has(Remark.EXTRA_FIELDS)) {
                return candidate;
            }
        }
        return null;
    }

    /** Rule 3: the first format, in the catalogue's order, that accounts for the whole line. */
    private boolean firstFormatThatFits(Trial trial) {
        Line line = trial.line;
        Failure ofUsualLayout = trial.failure;
        long keys = context.json.keyBits(line);
        for (Candidate candidate : candidates.of(line, trial.patterns == Patterns.ALL, keys)) {
            Failure failure = candidate == candidates.usualLayout
                    ? ofUsualLayout
                    : candidate.mayTake(line, keys) ? candidate.parse(line, trial.row) : Failure.NOT_MINE;
            if (failure != null) {
                noteFailure(trial, candidate, failure);
            } else if (accepts(trial, candidate)) {
                return trial.takenBy(candidate);
            }
            if (trial.isSettled) {
                break;
            }
        }
        return false;
    }

    private static void noteFailure(Trial trial, Candidate candidate, Failure failure) {
        if (failure == Failure.NOT_MINE) {
            return;
        }
        if (candidate.format.isFinal(failure)) {
            trial.settle(failure);
        } else {
            trial.usualIsCut |= candidate.isUsual && isCut(failure);
            trial.failure = trial.failure.orFurther(failure);
        }
    }

    /** Whether the row that a format has filled stands. What is left of a cut line must not pass as another format. */
    private boolean accepts(Trial trial, Candidate candidate) {
        Row row = trial.row;
        if (trial.usualIsCut && candidates.usualLayout == null && !isWholeInLayout(candidate, row)) {
            return trial.settle(trial.failure);
        }
        boolean leavesValues = candidate.isLayout && row.has(Remark.EXTRA_FIELDS);
        if (leavesValues && trial.shorterLayout == null) {
            trial.shorterLayout = candidate;
        }
        return !leavesValues;
    }

    private static boolean isWholeInLayout(Candidate candidate, Row row) {
        return candidate.isLayout
                && !(row.has(Column.USER_AGENT) && row.text(Column.USER_AGENT).contains("\""));
    }

    /** Rule 4: a layout after which the line goes on. The rest becomes {@code fields.extra}. */
    private boolean layoutWithValuesAfterIt(Trial trial) {
        Candidate layout = trial.shorterLayout;
        return layout != null
                && !trial.isSettled
                && !trial.usualIsCut
                && trial.failure.cause() != Cause.DRIFT
                && reads(layout, trial);
    }

    /** Rule 5: a layout whose values hold unpaired quotes, the usual layout first. */
    private boolean layoutWithStrayQuotes(Trial trial) {
        Failure failure = trial.failure;
        return failure != Failure.NOT_MINE
                && !trial.isSettled
                && !isCut(failure)
                && failure.cause() != Cause.DRIFT
                && (trial.line.marks() & Signature.markOf('"')) != 0
                && Stream.concat(Stream.ofNullable(candidates.usualLayout), candidates.all.stream())
                        .distinct()
                        .anyMatch(
                                layout -> layout.parseWithStrayQuotes(trial.line, trial.row) && trial.takenBy(layout));
    }

    /**
     * Rule 6: plain text, where the {@link Fallback} allows it. Another program may write to the same log, so the patterns that
     * the first lines did not show are tried before a line is rejected, and on text in which they may find more.
     */
    private boolean textOrUnseenPattern(Trial trial) {
        Line line = trial.line;
        if (!fallback.mayBeText(line, trial.failure, trial.usualIsCut)) {
            removeColours(line);
            return (trial.patterns == Patterns.SEEN_FIRST || fallback.mayHidePattern(line, trial.row))
                    && tryAllPatterns(trial);
        }
        Failure asText = fallback.readAsText(line, trial.row);
        if ((asText != null || fallback.mayHidePattern(line, trial.row))
                && trial.patterns != Patterns.ALL
                && readsByFormat(new Trial(line, scratch, Patterns.ALL))) {
            return tryAllPatterns(trial);
        }
        return asText == null || trial.settle(asText);
    }

    private boolean tryAllPatterns(Trial trial) {
        Trial again = new Trial(trial.line, trial.row, Patterns.ALL);
        return trial.patterns != Patterns.ALL && (readsByFormat(again) || trial.settle(again.failure));
    }

    private static boolean reads(Candidate candidate, Trial trial) {
        Failure failure = candidate.parse(trial.line, trial.row);
        return failure == null ? trial.takenBy(candidate) : trial.settle(failure);
    }

    private static boolean isCut(Failure failure) {
        return failure.cause() == Cause.CUT || failure.cause() == Cause.GLUED;
    }

    static void removeColours(Line line) {
        if (!line.isEmpty() && line.bytes()[line.start()] != '{') {
            line.removeColours();
        }
    }
}
