package dev.logledger.parse.formats.pattern;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.field.Clients;
import dev.logledger.parse.formats.field.Filling;
import dev.logledger.parse.formats.field.Requests;
import dev.logledger.parse.formats.field.Variable;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.line.LineParser;
import dev.logledger.parse.formats.time.Clocks;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads lines of one pattern into rows. */
final class PatternParser implements LineParser {
    private static final byte[] HTTP = Bytes.of(" HTTP/");

    private final LinePattern pattern;
    private final Filling filling;
    private final PatternMatcher matcher;

    /** The part from which on a line is surely a request, so that one that ends there is cut; -1 for entries. */
    private final int requestPart;

    PatternParser(LinePattern pattern, Filling filling) {
        this.pattern = pattern;
        this.filling = filling;
        matcher = new PatternMatcher(pattern, filling);
        requestPart = IntStream.range(0, pattern.parts.length)
                .filter(i -> pattern.parts[i] instanceof Part.Value value
                        && value.variable() != null
                        && value.variable().column() == Column.METHOD)
                .findFirst()
                .orElse(-1);
    }

    @Override
    public @Nullable Failure parse(Line line, Row row) {
        byte[] landmark = pattern.landmark;
        if (!filling.expected
                && landmark.length > 1
                && Bytes.indexOf(line.bytes(), line.start(), line.end(), landmark) == line.end()) {
            return Failure.NOT_MINE;
        }
        filling.line = line;
        filling.row = row;
        Failure failure = matcher.matches(line) ? fill(line, row) : filling.expected ? explain(line) : Failure.NOT_MINE;
        return failure == null || filling.expected ? failure : Failure.NOT_MINE;
    }

    private @Nullable Failure fill(Line line, Row row) {
        for (int i = 0; i < pattern.parts.length; i++) {
            int from = matcher.starts[i];
            if (from < 0 || !(pattern.parts[i] instanceof Part.Value value)) {
                continue;
            }
            int to = matcher.ends[i];
            if (requestPart >= 0 && holdsAnotherRequest(line.bytes(), value, from, to)) {
                return Failure.certain(Failure.Cause.GLUED, line, from, "one record");
            }
            Variable variable = value.variable();
            if (variable != null && fill(value, variable, from, to) == Variable.FillResult.IMPOSSIBLE) {
                return Failure.certain(Failure.Cause.INVALID, line, from, variable.description());
            }
        }
        return null;
    }

    /** Loggers pad values to a width, so the blanks around a value are not kept. */
    private Variable.FillResult fill(Part.Value value, Variable variable, int from, int to) {
        byte[] bytes = filling.bytes();
        int first = Bytes.skip(bytes, from, to, ' ');
        int last = to;
        while (last > first && bytes[last - 1] == ' ') {
            last--;
        }
        Variable.FillResult result = variable.filler().fill(filling, first, last);
        return result == Variable.FillResult.MISPLACED || result == Variable.FillResult.DERIVED
                ? ValueNames.field(value.name()).filler().fill(filling, first, last)
                : result;
    }

    private static boolean holdsAnotherRequest(byte[] bytes, Part.Value value, int from, int to) {
        return value.type().mayBeEmpty()
                && Bytes.indexOf(bytes, from, to, '"') < to
                && Bytes.indexOf(bytes, from, to, HTTP) < to
                && Clocks.find(bytes, from, to) >= 0;
    }

    private Failure explain(Line line) {
        int at = matcher.furthestPosition;
        String expected = matcher.furthestPart == pattern.parts.length
                ? "the end of the line"
                : describe(pattern.parts[matcher.furthestPart]);
        if (matcher.ranOut
                && requestPart >= 0
                && matcher.furthestPart >= Math.max(1, requestPart)
                && startsLikeRequest(line)) {
            return Failure.cut(line, expected);
        }
        return new Failure(matcher.ranOut ? Failure.Cause.RAN_OUT : Failure.Cause.MISMATCH, at, at, expected);
    }

    /** Any few words match a start that has no literal or time, so there the line needs a real method or address. */
    private boolean startsLikeRequest(Line line) {
        for (int i = 0; i < requestPart; i++) {
            if (pattern.parts[i] instanceof Part.Literal
                    || (pattern.parts[i] instanceof Part.Value value
                            && value.type().extent() == ValueType.Extent.TIME)) {
                return true;
            }
        }
        byte[] bytes = line.bytes();
        int method = Math.min(line.end(), Math.max(line.start(), matcher.starts[requestPart]));
        int methodEnd = method;
        while (methodEnd < line.end() && Bytes.isLetter(bytes[methodEnd])) {
            methodEnd++;
        }
        return Requests.isMethod(bytes, method, methodEnd)
                || Clients.isIpWithAnyPort(bytes, line.start(), Bytes.indexOf(bytes, line.start(), line.end(), ' '));
    }

    private static String describe(Part part) {
        if (part instanceof Part.Literal literal) {
            return "'" + new String(literal.text(), UTF_8) + "'";
        }
        if (part instanceof Part.Value value) {
            return value.variable() == null ? "a value" : value.variable().description();
        }
        return "a space";
    }
}
