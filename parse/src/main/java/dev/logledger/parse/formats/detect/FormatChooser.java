package dev.logledger.parse.formats.detect;

import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.FormatContext;
import dev.logledger.parse.formats.LayoutFormat;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.Failure.Cause;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.line.LineParser;
import dev.logledger.parse.formats.request.W3c;
import dev.logledger.parse.row.FormatId;
import dev.logledger.parse.row.Remark;
import dev.logledger.parse.row.Row;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Picks a format for each line: the first that matches the whole line, else the first that matches its start. Not
 * thread-safe.
 */
public final class FormatChooser implements LineParser {
    private record Candidate(Format format, FormatId id, LineParser parser) {}

    private final FormatContext context;
    private final boolean inEnvelope;
    private final Candidate[] candidates;
    /** The user's layouts at the head of the candidates, which are tried first. */
    private final Candidate[] directives;
    /** The source's usual layout, tried next for speed. No earlier built-in format fully matches the same lines. */
    private final @Nullable Candidate usual;

    private final LineParser text;
    private final boolean fallsBackToText;
    private final Row scratch = new Row();

    private FormatChooser(FormatContext context, List<Format> formats, boolean inEnvelope) {
        this.context = context;
        this.inEnvelope = inEnvelope;
        candidates = formats.stream()
                .filter(format -> format != BuiltInFormats.TEXT)
                .map(format -> new Candidate(format, FormatId.of(format.name()), format.newParser(context)))
                .toArray(Candidate[]::new);
        usual = Stream.of(candidates)
                .filter(candidate ->
                        candidate.format instanceof LayoutFormat && context.detected.isUsual(candidate.format))
                .findFirst()
                .orElse(null);
        directives = Stream.of(candidates)
                .takeWhile(candidate -> candidate.format instanceof LayoutFormat layout && !layout.builtIn())
                .toArray(Candidate[]::new);
        text = BuiltInFormats.TEXT.newParser(context);
        fallsBackToText = inEnvelope || !context.detected.accessLog();
    }

    /** Returns a chooser for whole lines. It opens envelopes whichever formats the user asked for. */
    public static FormatChooser forLines(FormatContext context, List<Format> envelopes) {
        return new FormatChooser(
                context,
                Stream.concat(context.formats.stream(), envelopes.stream())
                        .distinct()
                        .toList(),
                false);
    }

    /** Returns a chooser for the content of envelopes. It is built lazily, as most sources have no envelopes. */
    public static LineParser forContents(FormatContext context) {
        return new LineParser() {
            private @Nullable FormatChooser chooser;

            @Override
            public @Nullable Failure parse(Line line, Row row) {
                if (chooser == null) {
                    chooser = new FormatChooser(
                            context,
                            context.formats.stream()
                                    .filter(format -> format.about().kind() != Format.Kind.ENVELOPE)
                                    .toList(),
                            true);
                }
                return chooser.parse(line, row);
            }
        };
    }

    /** Clears and fills the row, including its format. Returns null, or the failure that best explains the line. */
    @Override
    public @Nullable Failure parse(Line line, Row row) {
        for (Candidate directive : directives) {
            if (!line.isEmpty() && attempt(directive, line, row) == null && !row.has(Remark.EXTRA_FIELDS)) {
                return null;
            }
        }
        Failure failure = Failure.NOT_MINE;
        if (usual != null && !line.isEmpty()) {
            failure = attempt(usual, line, row);
            if (failure == null) {
                return row.has(Remark.EXTRA_FIELDS) ? preferLongerLayout(line, row) : null;
            }
        }
        if (!line.isEmpty()) {
            failure = tryOthers(line, row, failure);
        }
        if (failure == null || !fallsBackToText || isDamage(line, failure)) {
            return failure;
        }
        row.clear();
        row.setFormat(FormatId.TEXT);
        return text.parse(line, row);
    }

    /** Reparses the line with a longer layout, if one accounts for the usual layout's extra fields. */
    private @Nullable Failure preferLongerLayout(Line line, Row row) {
        for (int i = 0; candidates[i] != usual; i++) {
            if (candidates[i].format instanceof LayoutFormat
                    && attempt(candidates[i], line, scratch) == null
                    && !scratch.has(Remark.EXTRA_FIELDS)) {
                return attempt(candidates[i], line, row);
            }
        }
        return null;
    }

    private @Nullable Failure tryOthers(Line line, Row row, Failure ofUsual) {
        Failure best = ofUsual;
        Candidate withExtra = null;
        boolean usualIsCut = false;
        for (Candidate candidate : candidates) {
            Failure failure = candidate == usual ? ofUsual : attempt(candidate, line, row);
            if (failure != null) {
                if (isFinal(candidate, failure)) {
                    return failure;
                }
                usualIsCut |= failure.cause() == Cause.CUT && context.detected.isUsual(candidate.format);
                best = best.orFurther(failure);
            } else if (!(row.has(Remark.EXTRA_FIELDS) && candidate.format instanceof LayoutFormat)) {
                return null;
            } else if (withExtra == null) {
                withExtra = candidate;
            }
        }
        if (withExtra != null && !usualIsCut) {
            return attempt(withExtra, line, row);
        }
        return mayHaveStrayQuotes(best) && tryStrayQuotes(line, row) ? null : best;
    }

    /** Whether to stop trying: a record that its own format finds invalid must not pass as a more general format. */
    private static boolean isFinal(Candidate candidate, Failure failure) {
        boolean hasSignature = !(candidate.format instanceof LayoutFormat) && candidate.format != W3c.IIS;
        return hasSignature && (failure.cause() == Cause.INVALID || failure.cause() == Cause.LIMIT);
    }

    private static boolean mayHaveStrayQuotes(Failure best) {
        return best.cause() != Cause.CUT && best.cause() != Cause.GLUED && best != Failure.NOT_MINE;
    }

    /** Whether the line is damaged, and so must be rejected instead of falling back to plain text. */
    private boolean isDamage(Line line, Failure failure) {
        return switch (failure.cause()) {
            case INVALID, LIMIT -> true;
            case CUT, GLUED ->
                inEnvelope
                        ? context.detected.accessLog() && line.bytes()[line.start()] != '{'
                        : line.bytes()[line.start()] == '{';
            default ->
                inEnvelope
                        && context.detected.accessLog()
                        && (Diagnosis.isCutBeforeItsTime(line, failure)
                                || (context.detected.hasUsualFormat() && Diagnosis.isRequest(line)));
        };
    }

    private boolean tryStrayQuotes(Line line, Row row) {
        return Stream.concat(Stream.ofNullable(usual), Stream.of(candidates))
                .distinct()
                .anyMatch(candidate -> {
                    row.clear();
                    row.setFormat(candidate.id);
                    return candidate.parser.parseWithStrayQuotes(line, row);
                });
    }

    private static @Nullable Failure attempt(Candidate candidate, Line line, Row row) {
        row.clear();
        row.setFormat(candidate.id);
        return candidate.parser.parse(line, row);
    }
}
