package dev.logledger.parse.formats.pattern;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.field.Filling;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.time.Strftime;
import dev.logledger.parse.formats.time.Times;
import java.util.Arrays;
import java.util.BitSet;

/** Finds where each value of a pattern stands in a line. It backtracks, but gives up after work linear in the line. */
final class PatternMatcher {
    private static final int STEPS_PER_BYTE = 16;
    private static final int STEPS_ANYWAY = 4000;

    /** The value of part i is {@code [starts[i], ends[i])}. A start is -1 if the value is in a group that is missing. */
    final int[] starts;

    final int[] ends;

    /** The last part that a failed match reached, and where. */
    int furthestPart;

    int furthestPosition;

    /** Whether a failed match came to the end of the line, so that more text might have completed it. */
    boolean ranOut;

    private final LinePattern pattern;
    private final Filling filling;
    private byte[] bytes = {};
    private int end;
    private long steps;

    PatternMatcher(LinePattern pattern, Filling filling) {
        this.pattern = pattern;
        this.filling = filling;
        starts = new int[pattern.parts.length];
        ends = new int[pattern.parts.length];
    }

    boolean matches(Line line) {
        bytes = line.bytes();
        end = line.end();
        steps = STEPS_ANYWAY + (long) STEPS_PER_BYTE * (end - line.start());
        furthestPart = 0;
        furthestPosition = line.start();
        ranOut = false;
        return match(0, line.start());
    }

    private boolean match(int index, int at) {
        if (index >= furthestPart) {
            furthestPart = index;
            furthestPosition = at;
        }
        if (index == pattern.parts.length || --steps < 0) {
            return at == end && steps >= 0;
        }
        Part part = pattern.parts[index];
        if (part instanceof Part.Value value) {
            starts[index] = at;
            return matchValue(index, value, at);
        }
        if (part instanceof Part.Literal literal) {
            int length = Bytes.matchLength(bytes, at, end, literal.text());
            ranOut |= length < literal.text().length && at + length == end;
            return length == literal.text().length && match(index + 1, at + length);
        }
        if (part instanceof Part.OptionalGroup group) {
            if (match(index + 1, at)) {
                return true;
            }
            Arrays.fill(starts, index, group.end(), -1);
            return match(group.end(), at);
        }
        return matchBlanks(index, at);
    }

    /** Blanks may be missing at the end of the line, which was trimmed. */
    private boolean matchBlanks(int index, int at) {
        int next = at;
        while (next < end && (bytes[next] == ' ' || bytes[next] == '\t')) {
            next++;
        }
        steps -= next - at;
        return (next > at || at == end) && match(index + 1, next);
    }

    private boolean matchValue(int index, Part.Value value, int from) {
        ValueType type = value.type();
        return switch (type.extent()) {
            case SHORTEST -> matchShortest(index, type, from);
            case LONGEST -> matchLongest(index, type, from);
            case ENCLOSED -> endsAt(index, type, closer(from));
            case TIME -> endsAt(index, type, timeEnd(value, from));
            case CHOICE -> matchChoice(index, type, from);
        };
    }

    private boolean matchShortest(int index, ValueType type, int from) {
        if (type.mayBeEmpty() && index + 1 == pattern.parts.length) {
            return endsAt(index, type, end);
        }
        BitSet next = pattern.firsts[index + 1];
        BitSet allowed = type.allowed();
        for (int at = from; steps-- >= 0; at++) {
            int character = at < end ? bytes[at] & 0xff : LinePattern.END;
            if (next.get(character) && (at > from || type.mayBeEmpty()) && endsAt(index, type, at)) {
                return true;
            }
            if (at == end || !allowed.get(character)) {
                ranOut |= at == end;
                break;
            }
        }
        return false;
    }

    private boolean matchLongest(int index, ValueType type, int from) {
        int last = from;
        while (last < end && type.allowed().get(bytes[last] & 0xff)) {
            last++;
        }
        steps -= last - from;
        ranOut |= last == end;
        for (int at = last; at > from && steps >= 0; at--) {
            if (pattern.firsts[index + 1].get(at < end ? bytes[at] & 0xff : LinePattern.END)
                    && endsAt(index, type, at)) {
                return true;
            }
        }
        return false;
    }

    private boolean matchChoice(int index, ValueType type, int from) {
        for (byte[] choice : type.choices()) {
            int length = Bytes.matchLength(bytes, from, end, choice);
            ranOut |= from + length == end;
            if (length == choice.length && endsAt(index, type, from + length)) {
                return true;
            }
        }
        return false;
    }

    private boolean endsAt(int index, ValueType type, int to) {
        if (to < 0) {
            return false;
        }
        ends[index] = to;
        steps -= type.isTelling() ? to - starts[index] : 0;
        return (filling.expected ? type.trustedCheck() : type.check()).test(bytes, starts[index], to)
                && match(index + 1, to);
    }

    private int timeEnd(Part.Value value, int from) {
        Strftime spelling = value.variable() == null ? null : value.variable().pattern();
        Times times = filling.times;
        if (spelling != null) {
            int to = times.scan(bytes, from, end, spelling);
            return to >= 0 && !filling.expected && spelling.startsWithShortYear() && times.fitsYearLastBetter()
                    ? -1
                    : to;
        }
        int to = times.scanLoosely(bytes, from, end);
        return to >= 0 ? to : times.scanLikelyEpoch(bytes, from, end);
    }

    /** Returns the quote or bracket that closes the value, passing over those that pair up inside it, or -1. */
    private int closer(int from) {
        byte opener = bytes[from - 1];
        int depth = 0;
        for (int at = from; at < end; at++) {
            if (opener != '"') {
                depth += bytes[at] == opener ? 1 : bytes[at] == (opener == '[' ? ']' : ')') ? -1 : 0;
            } else if (bytes[at] == '"' && !filling.escaping.protects(filling.line, from, at)) {
                depth += depth > 0 || at + 1 == end || !Character.isLetterOrDigit(bytes[at + 1]) ? -1 : 1;
            }
            if (depth < 0) {
                steps -= at - from;
                return at;
            }
        }
        steps -= end - from;
        ranOut = true;
        return -1;
    }
}
