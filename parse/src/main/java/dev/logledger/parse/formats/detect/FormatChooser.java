package dev.logledger.parse.formats.detect;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.DetectedFormats;
import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.FormatContext;
import dev.logledger.parse.formats.detect.Candidates.Candidate;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.Failure.Cause;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.line.LineParser;
import dev.logledger.parse.formats.line.Signature;
import dev.logledger.parse.formats.request.Csv;
import dev.logledger.parse.formats.request.W3c;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Remark;
import dev.logledger.parse.row.Row;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Picks a format for each line: the first that matches the whole line, else the first that matches its start. Not thread-safe. */
public final class FormatChooser implements LineParser {
    private static final int MOST_ENVELOPES = 3;

    private final FormatContext context;
    private final DetectedFormats detected;
    private final boolean inEnvelope;
    private final Candidates candidates;

    /** The user's formats at the head of the candidates, which are tried first. */
    private final Candidate[] users;

    /** The source's usual layout, tried next for speed. No earlier built-in format fully matches the same lines. */
    private final @Nullable Candidate usual;

    /** During detection, the commonest format of all. Trying it first saves compiling patterns for most sources. */
    private final @Nullable Candidate firstGuess;

    private final Fallback fallback;
    private final PatternMisses misses = new PatternMisses();
    private final Row scratch = new Row();

    /** Whether the source's usual format found the line last parsed to be damaged. */
    private boolean usualIsCut;

    private boolean tookPattern;

    private FormatChooser(FormatContext context, List<Format> envelopes, int depth) {
        this.context = context;
        detected = context.detected;
        inEnvelope = depth > 0;
        candidates = new Candidates(
                context,
                Stream.concat(context.formats.stream(), envelopes.stream())
                        .distinct()
                        .filter(format -> depth < MOST_ENVELOPES || format.kind() != Format.Kind.ENVELOPE)
                        .toList());
        usual = candidates.all.stream()
                .filter(candidate -> candidate.isLayout && candidate.isUsual)
                .findFirst()
                .orElse(null);
        users = candidates.all.stream()
                .takeWhile(candidate -> candidate.format.isUsers())
                .toArray(Candidate[]::new);
        firstGuess = candidates.all.stream()
                .filter(candidate -> detected.isSurvey() && candidate.format == BuiltInFormats.COMBINED)
                .findFirst()
                .orElse(null);
        fallback = new Fallback(context, inEnvelope);
    }

    /** Returns the context in which envelopes can parse their content. They are opened whichever formats the user asked for. */
    public static FormatContext opening(FormatContext context, List<Format> envelopes) {
        return opening(context, envelopes, 0);
    }

    /** Returns a chooser for whole lines, given a context from {@link #opening}. */
    public static FormatChooser forLines(FormatContext context, List<Format> envelopes) {
        return new FormatChooser(context, envelopes, 0);
    }

    /** The chooser for the content is built lazily, as most sources have no envelopes. */
    private static FormatContext opening(FormatContext context, List<Format> envelopes, int depth) {
        return context.around(new LineParser() {
            private @Nullable FormatChooser chooser;

            @Override
            public @Nullable Failure parse(Line line, Row row) {
                if (chooser == null) {
                    chooser = new FormatChooser(opening(context.nested(), envelopes, depth + 1), envelopes, depth + 1);
                }
                return chooser.parse(line, row);
            }
        });
    }

    /** Clears and fills the row, including its format. Returns null, or the failure that best explains the line. */
    @Override
    public @Nullable Failure parse(Line line, Row row) {
        // A server escapes what it logs, so the lines of a known access log are searched for colours only if they fail.
        if (usual == null || !detected.accessLog() || inEnvelope) {
            removeColours(line);
        }
        Failure failure = choose(line, row, detected.isSurvey() && misses.areWorthTrying(line));
        if (detected.isSurvey()) {
            misses.count(line, tookPattern);
        }
        failure = failure == null ? null : reconsider(line, row, failure);
        return failure == null ? fallback.checkExpected(line, row) : failure;
    }

    /** Reads a line that failed as text, or in a pattern that the first lines did not show, as another program may write to the same log. */
    private @Nullable Failure reconsider(Line line, Row row, Failure failure) {
        if (fallback.mayBeText(line, failure, usualIsCut)) {
            Failure asText = fallback.readAsText(line, row);
            boolean hasPattern =
                    (asText != null || fallback.mayHidePattern(line, row)) && choose(line, scratch, true) == null;
            return hasPattern ? choose(line, row, true) : asText;
        }
        removeColours(line);
        return !detected.isSurvey() || fallback.mayHidePattern(line, row) ? choose(line, row, true) : failure;
    }

    private static void removeColours(Line line) {
        if (!line.isEmpty() && line.bytes()[line.start()] != '{') {
            line.removeColours();
        }
    }

    private @Nullable Failure choose(Line line, Row row, boolean unexpectedToo) {
        usualIsCut = false;
        tookPattern = false;
        if (line.isEmpty()) {
            return Failure.NOT_MINE;
        }
        for (Candidate candidate : users) {
            if (candidate.parse(line, row) == null && !row.has(Remark.EXTRA_FIELDS)) {
                return null;
            }
        }
        if (firstGuess != null
                && Bytes.isDigit(line.bytes()[line.start()])
                && firstGuess.parse(line, row) == null
                && row.fields().size() == 0) {
            return null;
        }
        Failure failure = Failure.NOT_MINE;
        if (usual != null) {
            failure = usual.parse(line, row);
            if (failure == null) {
                return row.has(Remark.EXTRA_FIELDS) ? preferLongerFormat(line, row) : null;
            }
        }
        return tryOthers(line, row, failure, unexpectedToo);
    }

    /** Reparses the line in a longer format, if one accounts for the usual layout's extra fields. */
    private @Nullable Failure preferLongerFormat(Line line, Row row) {
        for (Candidate candidate : candidates.of(line, detected.width() == 0)) {
            if (candidate == usual) {
                break;
            }
            boolean mayFit = candidate.isLayout
                    || (candidate.format.isPattern()
                            && candidate.format.kind() == Format.Kind.REQUESTS
                            && candidate.mayTake(line, 0));
            if (mayFit && candidate.parse(line, scratch) == null && !scratch.has(Remark.EXTRA_FIELDS)) {
                return candidate.parse(line, row);
            }
        }
        return null;
    }

    private @Nullable Failure tryOthers(Line line, Row row, Failure ofUsual, boolean unexpectedToo) {
        long keys = context.json.keyBits(line);
        Failure best = ofUsual;
        Candidate withExtra = null;
        for (Candidate candidate : candidates.of(line, unexpectedToo)) {
            Failure failure = candidate == usual
                    ? ofUsual
                    : candidate.mayTake(line, keys) ? candidate.parse(line, row) : Failure.NOT_MINE;
            if (failure == Failure.NOT_MINE) {
                continue;
            }
            if (failure != null) {
                if (isFinal(candidate, failure)) {
                    return failure;
                }
                usualIsCut |= candidate.isUsual && isCut(failure);
                best = best.orFurther(failure);
            } else if (usualIsCut && usual == null && !isWholeInLayout(candidate, row)) {
                return best;
            } else if (!(row.has(Remark.EXTRA_FIELDS) && candidate.isLayout)) {
                tookPattern = candidate.format.isPattern();
                return null;
            } else if (withExtra == null) {
                withExtra = candidate;
            }
        }
        return lastResort(line, row, withExtra, best);
    }

    /** Takes a layout that the line goes on after, or one with unpaired quotes in its values. */
    private @Nullable Failure lastResort(Line line, Row row, @Nullable Candidate withExtra, Failure best) {
        if (withExtra != null && !usualIsCut && best.cause() != Cause.DRIFT) {
            return withExtra.parse(line, row);
        }
        return mayHaveStrayQuotes(best) && tryStrayQuotes(line, row) ? null : best;
    }

    /** Whether a line that is too short for the source's usual format is whole in a shorter one, and not just taken for that. */
    private static boolean isWholeInLayout(Candidate candidate, Row row) {
        return candidate.isLayout
                && !(row.has(Column.USER_AGENT) && row.text(Column.USER_AGENT).contains("\""));
    }

    /** Whether to stop trying: a record that its own format finds invalid must not pass as a more general format. */
    private static boolean isFinal(Candidate candidate, Failure failure) {
        if (candidate.format instanceof Csv) {
            return failure != Failure.NOT_MINE;
        }
        boolean hasSignature = !candidate.isLayout && candidate.format != W3c.IIS;
        return hasSignature && (failure.cause() == Cause.INVALID || failure.cause() == Cause.LIMIT);
    }

    private static boolean isCut(Failure failure) {
        return failure.cause() == Cause.CUT || failure.cause() == Cause.GLUED;
    }

    private static boolean mayHaveStrayQuotes(Failure best) {
        return !isCut(best) && best.cause() != Cause.DRIFT && best != Failure.NOT_MINE;
    }

    private boolean tryStrayQuotes(Line line, Row row) {
        return (line.marks() & Signature.markOf('"')) != 0
                && Stream.concat(Stream.ofNullable(usual), candidates.all.stream())
                        .distinct()
                        .anyMatch(candidate -> candidate.parseWithStrayQuotes(line, row));
    }
}
