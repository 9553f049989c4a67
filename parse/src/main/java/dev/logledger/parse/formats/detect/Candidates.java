package dev.logledger.parse.formats.detect;

import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.FormatContext;
import dev.logledger.parse.formats.LayoutFormat;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.line.LineParser;
import dev.logledger.parse.formats.line.Signature;
import dev.logledger.parse.row.FormatId;
import dev.logledger.parse.row.Row;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The formats that a chooser may try, indexed by the first byte of a line. Parsers are made on first use. Not thread-safe. */
final class Candidates {
    /** One format, and its parser. */
    final class Candidate {
        final Format format;
        final boolean isUsual;
        final boolean isLayout;
        private final boolean isExpected;
        private final Signature signature;
        private @Nullable FormatId id;
        private @Nullable LineParser parser;

        private Candidate(Format format) {
            this.format = format;
            isUsual = context.detected.isUsual(format);
            isLayout = format instanceof LayoutFormat;
            // A format that is expected is tried on every line, so that it can say what a damaged one lacks.
            boolean isTrusted = isUsual || format.isUsers() || context.isNamed(format);
            signature = isTrusted || (isLayout && context.detected.accessLog()) ? Signature.ANY : format.signature();
            isExpected = isTrusted || !format.isPattern() || context.detected.has(format);
        }

        /** @param keys the {@link Signature#bitOfKey bits} of the line's JSON keys */
        boolean mayTake(Line line, long keys) {
            return hasItsKeys(keys) && (signature.marks() == 0 || (signature.marks() & ~line.marks()) == 0);
        }

        private boolean hasItsKeys(long keys) {
            return (signature.keys() & ~keys) == 0;
        }

        /** Clears the row, and fills it or says why not. */
        @Nullable
        Failure parse(Line line, Row row) {
            return prepare(row).parse(line, row);
        }

        boolean parseWithStrayQuotes(Line line, Row row) {
            return isLayout && prepare(row).parseWithStrayQuotes(line, row);
        }

        private LineParser prepare(Row row) {
            if (parser == null || id == null) {
                parser = format.newParser(context);
                id = FormatId.of(format.name());
            }
            row.clear();
            row.setFormat(id);
            return parser;
        }
    }

    private static final int MOST_OUTLINES = 1024;

    final List<Candidate> all;

    /** The user's formats at the head of the list. */
    final Candidate[] users;

    /** The source's usual format, if it is a layout. No earlier built-in format fully matches the same lines. */
    final @Nullable Candidate usualLayout;

    private final FormatContext context;
    private final Candidate[][] byFirstByte = new Candidate[2 * Signature.FIRST_BYTES][];
    /** A log's JSON lines have few outlines, and mostly that of the line before. */
    private final Map<Object, Candidate[]> byOutline = new IdentityHashMap<>();

    private @Nullable Object lastOutline;
    private Candidate[] ofLastOutline = {};

    Candidates(FormatContext context, List<Format> formats) {
        this.context = context;
        all = formats.stream()
                .filter(format -> format != BuiltInFormats.TEXT)
                .map(Candidate::new)
                .toList();
        users = all.stream().takeWhile(candidate -> candidate.format.isUsers()).toArray(Candidate[]::new);
        usualLayout = all.stream()
                .filter(candidate -> candidate.isLayout && candidate.isUsual)
                .findFirst()
                .orElse(null);
    }

    /**
     * Returns those whose lines can start as this one does, in order.
     *
     * @param unexpectedToo whether to include the patterns that the source's first lines did not show
     */
    Candidate[] of(Line line, boolean unexpectedToo) {
        int first = Signature.indexOfFirst(line.bytes()[line.start()]);
        int index = unexpectedToo ? first + Signature.FIRST_BYTES : first;
        if (byFirstByte[index] == null) {
            byFirstByte[index] = all.stream()
                    .filter(candidate ->
                            (unexpectedToo || candidate.isExpected) && candidate.signature.allowsFirst(first))
                    .toArray(Candidate[]::new);
        }
        return byFirstByte[index];
    }

    /** As {@link #of(Line, boolean)}, without those that are known to decline the JSON object that the line holds. */
    Candidate[] of(Line line, boolean unexpectedToo, long keys) {
        Object outline = keys == 0 ? null : context.json.pairs.namesKey();
        if (outline == null || unexpectedToo || !line.header().fields().isEmpty()) {
            return of(line, unexpectedToo);
        }
        if (outline != lastOutline) {
            if (byOutline.size() > MOST_OUTLINES) {
                byOutline.clear();
            }
            lastOutline = outline;
            ofLastOutline = byOutline.computeIfAbsent(
                    outline,
                    unused -> Stream.of(of(line, false))
                            .filter(candidate ->
                                    candidate.hasItsKeys(keys) && candidate.format.mayTakeJson(line, context))
                            .toArray(Candidate[]::new));
        }
        return ofLastOutline;
    }
}
