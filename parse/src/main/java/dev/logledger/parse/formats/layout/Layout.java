package dev.logledger.parse.formats.layout;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.field.Filling;
import dev.logledger.parse.formats.field.Variable;
import dev.logledger.parse.formats.line.Escaping;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.line.LineParser;
import dev.logledger.parse.formats.time.Times;
import dev.logledger.parse.row.Column;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The structure of a line: variables, and the literal text around them. Built by {@link Template}. Immutable. */
public final class Layout {
    /**
     * A variable and the literal that follows it.
     *
     * @param quoted whether the value stands between double quotes
     * @param beforePath whether a path follows with no literal between, so that the value ends at its slash
     */
    record Step(Variable variable, boolean quoted, byte[] literal, boolean beforePath) {}

    final byte[] opening;
    final Step[] steps;
    final Escaping escaping;

    Layout(byte[] opening, Step[] steps, Escaping escaping) {
        this.opening = opening;
        this.steps = steps;
        this.escaping = escaping;
    }

    public int valueCount() {
        return steps.length;
    }

    public boolean fills(Column column) {
        return Stream.of(steps).anyMatch(step -> step.variable.column() == column);
    }

    /** Whether nothing closes the last value, so that a line cut inside it looks whole. */
    public boolean isOpenEnded() {
        return steps[steps.length - 1].literal.length == 0;
    }

    /** Whether a line of the other layout, truncated at the right place, would match this layout. */
    public boolean isStartOf(Layout other) {
        return isOpenEnded()
                && other.steps.length > steps.length
                && Arrays.equals(opening, other.opening)
                && IntStream.range(0, steps.length - 1)
                        .allMatch(i -> Arrays.equals(steps[i].literal, other.steps[i].literal));
    }

    /**
     * Returns a quick test that most lines of other formats fail: whether they contain the most distinctive literal.
     */
    public Predicate<Line> signature() {
        byte[] longest = Stream.concat(
                        Stream.of(opening),
                        Stream.of(steps).limit(Math.max(1, steps.length - 1)).map(Step::literal))
                .max(Comparator.comparing(
                                (byte[] literal) -> literal.length > 0 && literal[0] != ' ' && literal[0] != '"')
                        .thenComparing(literal -> literal.length))
                .orElseThrow();
        return line ->
                longest.length == 0 || Bytes.indexOf(line.bytes(), line.start(), line.end(), longest) < line.end();
    }

    /**
     * Returns a parser for one thread.
     *
     * @param expected whether the source is known to use this layout
     * @param doubted whether a matching line is more likely a truncated line of a longer layout
     */
    public LineParser newParser(Times times, boolean expected, boolean doubted) {
        return new LayoutParser(this, new Filling(times, escaping, expected), doubted);
    }
}
