package dev.logledger.parse.formats.detect;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.DetectedFormats;
import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.FormatContext;
import dev.logledger.parse.formats.SourceTraits;
import dev.logledger.parse.formats.detect.Candidates.Candidate;
import dev.logledger.parse.formats.field.Levels;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.Failure.Cause;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.line.LineParser;
import dev.logledger.parse.formats.line.Signature;
import dev.logledger.parse.formats.request.Csv;
import dev.logledger.parse.formats.request.W3c;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.FormatId;
import dev.logledger.parse.row.Remark;
import dev.logledger.parse.row.Row;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Picks a format for each line: the first that matches the whole line, else the first that matches its start. Not thread-safe. */
public final class FormatChooser implements LineParser {
    private static final int MOST_ENVELOPES = 3;
    private static final int SHAPE_BYTES = 32;
    private static final int MOST_MISSES = 6;
    private static final Set<String> GENERAL_FORMATS = Set.of("json", "logfmt", "ltsv");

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

    private final LineParser text;
    private final boolean readsRequests;
    private final Row scratch = new Row();

    /** Whether the source's usual format found the line last parsed to be damaged. */
    private boolean usualIsCut;

    private boolean tookPattern;
    private final Map<Long, Integer> missesByShape = new HashMap<>();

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
        text = BuiltInFormats.TEXT.newParser(context);
        readsRequests = context.formats.stream().anyMatch(format -> format.kind() == Format.Kind.REQUESTS);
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
        boolean looksLater = usual != null && detected.accessLog() && !inEnvelope;
        if (!looksLater) {
            removeColours(line);
        }
        Failure failure = detected.isSurvey() ? survey(line, row) : choose(line, row, false);
        if (failure != null && mayBeText(line, failure)) {
            failure = readAsText(line, row);
            // Another program may write to the same stream, in a pattern that the first lines did not show.
            if (!(failure != null || mayHidePattern(line, row)) || choose(line, scratch, true) != null) {
                return failure;
            }
            failure = choose(line, row, true);
        } else if (failure != null && (!detected.isSurvey() || mayHidePattern(line, row))) {
            removeColours(line);
            failure = choose(line, row, true);
        }
        return failure != null || inEnvelope || row.isRequest() || !replacesRequests(row)
                ? failure
                : drift(line, "a request, as this log held before");
    }

    /** Tries every pattern, unless several lines that start alike had none. That saves most of the time of a small load. */
    private @Nullable Failure survey(Line line, Row row) {
        long shape = Signature.marksIn(line.bytes(), line.start(), Math.min(line.end(), line.start() + SHAPE_BYTES));
        shape = line.isEmpty() || Bytes.isDigit(line.bytes()[line.start()])
                ? shape
                : shape | (long) line.bytes()[line.start()] << 48;
        Failure failure = choose(line, row, missesByShape.getOrDefault(shape, 0) < MOST_MISSES);
        if (failure != null || !tookPattern) {
            missesByShape.merge(shape, 1, Integer::sum);
        } else {
            missesByShape.put(shape, Integer.MIN_VALUE);
        }
        return failure;
    }

    private boolean mayBeText(Line line, Failure failure) {
        return (inEnvelope || !detected.accessLog()) && !isDamage(line, failure);
    }

    /** Whether a pattern may find more in a line than plain text has: a request, or the level of an envelope's content. */
    private boolean mayHidePattern(Line line, Row text) {
        return (inEnvelope && !Levels.isKnown(text))
                || (readsRequests && RequestShape.namesMethod(line.bytes(), line.start(), line.end()));
    }

    private static boolean removeColours(Line line) {
        return !line.isEmpty() && line.bytes()[line.start()] != '{' && line.removeColours();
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
                usualIsCut |= candidate.isUsual && (failure.cause() == Cause.CUT || failure.cause() == Cause.GLUED);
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

    private static boolean mayHaveStrayQuotes(Failure best) {
        return best.cause() != Cause.CUT
                && best.cause() != Cause.GLUED
                && best.cause() != Cause.DRIFT
                && best != Failure.NOT_MINE;
    }

    private boolean tryStrayQuotes(Line line, Row row) {
        return (line.marks() & Signature.markOf('"')) != 0
                && Stream.concat(Stream.ofNullable(usual), candidates.all.stream())
                        .distinct()
                        .anyMatch(candidate -> candidate.parseWithStrayQuotes(line, row));
    }

    /** Whether an entry stands where requests are expected, and so is more likely a request that was not understood. */
    private boolean replacesRequests(Row row) {
        if (!detected.holdsOnlyRequests() || row.format().inner().isPresent()) {
            return false;
        }
        return detected.traits().holding() == SourceTraits.Holding.REQUESTS_STOPPED
                || (GENERAL_FORMATS.contains(row.format().label()) && !Levels.isKnown(row) && !row.has(Column.MESSAGE));
    }

    /** Whether the line is damaged, and so must be rejected instead of falling back to plain text. */
    private boolean isDamage(Line line, Failure failure) {
        if (line.isEmpty()) {
            return false;
        }
        boolean amongRequests =
                inEnvelope ? detected.accessLog() || detected.hasUsualFormat() : detected.hasUsualFormat();
        boolean isJson = line.bytes()[line.start()] == '{';
        return switch (failure.cause()) {
            case INVALID, LIMIT, DRIFT -> true;
            case CUT, GLUED ->
                isJson
                        ? !inEnvelope
                        : usualIsCut
                                || (inEnvelope && detected.accessLog())
                                || !detected.traits().header().isEmpty();
            default ->
                amongRequests
                        && (Diagnosis.isCutBeforeItsTime(line, failure)
                                || (detected.accessLog() && detected.hasUsualFormat() && Diagnosis.isRequest(line)));
        };
    }

    private @Nullable Failure readAsText(Line line, Row row) {
        row.clear();
        row.setFormat(FormatId.TEXT);
        Failure failure = text.parse(line, row);
        if (readsRequests
                && RequestShape.mayFit(line)
                && !Levels.isKnown(row)
                && RequestShape.fits(line.bytes(), line.start(), line.end())) {
            return drift(line, "a request in a known layout");
        }
        if (users.length > 0 && !users[0].isLayout) {
            row.remark(Remark.UNMATCHED);
        }
        return failure;
    }

    private static Failure drift(Line line, String expected) {
        return Failure.certain(Cause.DRIFT, line, line.start(), expected);
    }
}
