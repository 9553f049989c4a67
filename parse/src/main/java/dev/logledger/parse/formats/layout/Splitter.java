package dev.logledger.parse.formats.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.field.Variable.Shape;
import dev.logledger.parse.formats.layout.Layout.Step;
import dev.logledger.parse.formats.line.Escaping;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.Failure.Cause;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.time.Strftime;
import dev.logledger.parse.formats.time.Times;
import dev.logledger.parse.row.Column;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds where each value of a layout stands in a line. Free text ends at the first place that fits; {@link #stretch}
 * moves on to the next way of splitting the line.
 */
final class Splitter {
    /** Keeps the work on a hostile line linear. */
    private static final int MOST_STRETCHES = 32;

    private static final int LONGEST_TIME = 35;
    private static final int LONGEST_ADDRESS = 45;
    private static final Pattern START_OF_TIME =
            Pattern.compile("\\d\\d/[A-Z][a-z]{0,2}(/[\\d:. +-]*]?)?|\\d{4}-[\\d:.T +Z-]*]?");
    /** Between the upstream servers before and after an internal redirect. */
    private static final byte[] REDIRECT = Bytes.of(" : ");

    /** The value of step i is {@code [starts[i], ends[i])}. */
    final int[] starts;

    final int[] ends;

    private final Layout layout;
    private final Step[] steps;
    private final Times times;
    private Line line = new Line(UTF_8);
    private byte[] bytes = {};
    private int end;
    private boolean strayQuotes;
    private int stretches;
    /** The steps before this one are placed. */
    private int placed;

    /** The counts of unescaped quotes inside the value last scanned, and inside all values so far. */
    private int quotesInValue;

    private int quotesInLine;

    Splitter(Layout layout, Times times) {
        this.layout = layout;
        this.steps = layout.steps;
        this.times = times;
        starts = new int[steps.length + 1];
        ends = new int[steps.length];
    }

    /** @param allowStrayQuotes whether a quoted value may end while the quotes inside it are unpaired */
    @Nullable
    Failure split(Line next, boolean allowStrayQuotes) {
        line = next;
        bytes = next.bytes();
        end = next.end();
        strayQuotes = allowStrayQuotes;
        stretches = 0;
        placed = 0;
        quotesInLine = 0;
        if (!Bytes.startsWith(bytes, next.start(), end, layout.opening)) {
            return literalFailure(next.start(), layout.opening, Cause.RAN_OUT);
        }
        starts[0] = next.start() + layout.opening.length;
        return placeRest();
    }

    /** Backtracks by extending the last text value that can grow, if any. Call {@link #placeRest} next. */
    boolean stretch() {
        for (int i = placed - 1; i >= 0 && stretches < MOST_STRETCHES; i--) {
            Step step = steps[i];
            if (step.literal().length > 0
                    && (step.quoted() ? strayQuotes : step.variable().shape() == Shape.TEXT)) {
                int further = step.quoted() ? quotedEnd(step, starts[i], ends[i] + 1) : textEnd(step, ends[i] + 1);
                if (further < end) {
                    stretches++;
                    ends[i] = further;
                    starts[i + 1] = further + step.literal().length;
                    placed = i + 1;
                    return true;
                }
            }
        }
        return false;
    }

    @Nullable
    Failure placeRest() {
        for (; placed < steps.length; placed++) {
            Step step = steps[placed];
            int from = starts[placed];
            int to = valueEnd(step, from);
            if (to < 0 || !Bytes.startsWith(bytes, to, end, step.literal())) {
                return failure(step, from, to);
            }
            ends[placed] = to;
            starts[placed + 1] = to + step.literal().length;
        }
        return null;
    }

    /** How many steps have been matched. */
    int placed() {
        return placed;
    }

    /** Where the layout ends in the line. */
    int layoutEnd() {
        return starts[steps.length];
    }

    boolean lastValueIsEmpty() {
        return starts[steps.length - 1] == ends[steps.length - 1];
    }

    boolean sawBareQuotes() {
        return quotesInLine > 0 || stretches > 0;
    }

    boolean lastValueHasStrayQuote() {
        int last = steps.length - 1;
        int quotes = 0;
        for (int at = starts[last]; at < ends[last]; at++) {
            quotes += bytes[at] == '"' && !layout.escaping.protects(line, starts[last], at) ? 1 : 0;
        }
        return quotes % 2 == 1;
    }

    /** Returns the end of the step's value, or -1 if no such value starts at {@code from}. */
    private int valueEnd(Step step, int from) {
        if (step.quoted()) {
            return quotedEnd(step, from, from);
        }
        if (step.beforePath()) {
            return pathStart(from);
        }
        return switch (step.variable().shape()) {
            case WORD -> wordEnd(step, from);
            case LIST -> listEnd(step, from);
            case TIME -> scanTime(step, from);
            case TEXT -> textEnd(step, from);
        };
    }

    int scanTime(Step step, int from) {
        Strftime pattern = step.variable().pattern();
        return pattern == null ? times.scan(bytes, from, end) : times.scan(bytes, from, end, pattern);
    }

    /** Returns where the next step's path starts. A refused request has a dash or nothing in place of its path. */
    private int pathStart(int from) {
        int limit = textEnd(steps[placed + 1], from);
        int slash = Bytes.indexOf(bytes, from, limit, '/');
        return slash == limit && limit > from && bytes[limit - 1] == '-' ? limit - 1 : slash;
    }

    private int wordEnd(Step step, int from) {
        byte stop = step.literal().length == 0 ? (byte) ' ' : step.literal()[0];
        int at = from;
        while (at < end
                && bytes[at] != ' '
                && bytes[at] != '\t'
                && bytes[at] != '"'
                && (bytes[at] != stop || isInsideValue(step, at))) {
            at++;
        }
        // An empty word is valid only with escape=json or none; by default nginx writes a dash.
        return at == from && layout.escaping == Escaping.BACKSLASH ? -1 : at;
    }

    /** Whether the byte at {@code at} belongs to the value, like an IPv6 colon, though it could start the literal. */
    private boolean isInsideValue(Step step, int at) {
        int matched = Bytes.matchLength(bytes, at, end, step.literal());
        if (matched < step.literal().length) {
            return at + matched < end;
        }
        if (step.variable().shape() != Shape.LIST || matched > 1) {
            return false;
        }
        int next = at + 1;
        while (bytes[at] == ':'
                && next < end
                && next < at + LONGEST_ADDRESS
                && (Character.digit(bytes[next], 16) >= 0 || bytes[next] == '.')) {
            next++;
        }
        return next < end && bytes[next] == (bytes[at] == ',' ? ' ' : ':') && (bytes[at] == ',' || bytes[at] == ':');
    }

    private int listEnd(Step step, int from) {
        int at = wordEnd(step, from);
        while (at > from && at < end) {
            int separator = bytes[at - 1] == ',' && bytes[at] == ' '
                    ? 1
                    : Bytes.startsWith(bytes, at, end, REDIRECT) ? REDIRECT.length : 0;
            if (separator == 0) {
                break;
            }
            at = wordEnd(step, at + separator);
        }
        return at;
    }

    private int textEnd(Step step, int from) {
        return step.literal().length == 0 ? end : Bytes.indexOf(bytes, from, end, step.literal());
    }

    /** Finds a value's closing quote: unescaped, followed by a separator, and leaving the inner quotes paired. */
    private int quotedEnd(Step step, int valueStart, int from) {
        quotesInValue = 0;
        for (int at = Bytes.indexOf(bytes, from, end, '"'); at < end; at = Bytes.indexOf(bytes, at + 1, end, '"')) {
            if (!layout.escaping.protects(line, valueStart, at)) {
                if (strayQuotes ? closesAnyway(step, at) : quotesInValue % 2 == 0 && isSeparator(step, at + 1)) {
                    return at;
                }
                quotesInValue++;
                quotesInLine++;
            }
        }
        return end;
    }

    private boolean closesAnyway(Step step, int quote) {
        return isSeparator(step, quote + 1) && Bytes.startsWith(bytes, quote, end, step.literal());
    }

    private boolean isSeparator(Step step, int at) {
        return at == end
                || (step.literal().length > 1 ? bytes[at] == step.literal()[1] : bytes[at] == ' ' || bytes[at] == '\t');
    }

    private Failure failure(Step step, int from, int to) {
        String value = step.variable().description();
        if (to < 0) {
            boolean cut = from == end || (step.variable().shape() != Shape.WORD && textEnd(step, from) == end);
            return new Failure(cut ? endOfLine(step, from) : Cause.MISMATCH, from, from, value);
        }
        if (to == end || (step.variable().shape() == Shape.TIME && textEnd(step, to) == end)) {
            Cause cause = step.quoted() && quotesInValue > 0 ? Cause.STRAY_QUOTE : endOfLine(step, from);
            return new Failure(cause, from, end, quote(step.literal()) + " after " + value);
        }
        return literalFailure(to, step.literal(), endOfLine(step, from));
    }

    /**
     * Classifies a line that ends early. Any few words match the start of a layout, so only a time, a status or a long
     * opening literal makes the cause {@code CUT}.
     */
    private Cause endOfLine(Step failing, int from) {
        boolean insideTime = failing.variable().shape() == Shape.TIME
                && end - from <= LONGEST_TIME
                && START_OF_TIME.matcher(line.text(from, end)).matches();
        for (int i = 0; i < placed; i++) {
            if (steps[i].variable().column() == Column.TIMESTAMP
                    || steps[i].variable().column() == Column.STATUS) {
                return Cause.CUT;
            }
        }
        return insideTime || layout.opening.length > 2 ? Cause.CUT : Cause.RAN_OUT;
    }

    private Failure literalFailure(int at, byte[] literal, Cause atEnd) {
        int reached = at + Bytes.matchLength(bytes, at, end, literal);
        return new Failure(
                reached == end ? atEnd : Cause.MISMATCH,
                at,
                reached,
                quote(Arrays.copyOfRange(literal, reached - at, literal.length)));
    }

    private static String quote(byte[] literal) {
        return "'" + new String(literal, UTF_8) + "'";
    }
}
