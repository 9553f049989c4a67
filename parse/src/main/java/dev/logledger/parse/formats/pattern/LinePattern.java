package dev.logledger.parse.formats.pattern;

import dev.logledger.parse.formats.field.Filling;
import dev.logledger.parse.formats.line.LineParser;
import dev.logledger.parse.formats.line.Signature;
import dev.logledger.parse.row.Column;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A compiled pattern, such as {@code %{time} %{level} %{logger}: %{message}}. Immutable. */
public final class LinePattern {
    /** In {@link #firsts}, the place that stands for the end of the line. */
    static final int END = 256;

    final Part[] parts;

    /** For each part, and for the pattern's end, the bytes with which the rest of a line can start. */
    final BitSet[] firsts;

    /** The longest literal that every line has, or nothing. */
    final byte[] landmark;

    private final long marks;
    private final int specificity;

    /**
     * @param levels the format's own names or numbers for levels, with the usual name of each
     * @throws LogledgerException if the text is no pattern, saying where and why
     */
    public LinePattern(String text, Map<String, String> levels) {
        parts = PatternReader.read(text, levels).toArray(Part[]::new);
        firsts = new BitSet[parts.length + 1];
        firsts[parts.length] = new BitSet();
        firsts[parts.length].set(END);
        for (int i = parts.length - 1; i >= 0; i--) {
            findFirsts(i);
        }
        byte[] longest = {};
        long required = 0;
        int score = 0;
        for (int i = 0; i < parts.length; i = parts[i] instanceof Part.OptionalGroup group ? group.end() : i + 1) {
            if (parts[i] instanceof Part.Literal literal) {
                longest = literal.text().length > longest.length ? literal.text() : longest;
                required |= Signature.marksIn(literal.text(), 0, literal.text().length);
                score += literal.text().length;
            } else if (parts[i] instanceof Part.Value value) {
                score += value.type().isTelling() ? 3 : 1;
            }
        }
        landmark = longest;
        marks = required;
        specificity = score;
    }

    /** Returns what the lines of any of these patterns have. */
    public static Signature signatureOf(List<LinePattern> patterns) {
        long[] first = new long[2];
        long marks = -1;
        for (LinePattern pattern : patterns) {
            for (int character = 0; character < END; character++) {
                int index = Signature.indexOfFirst((byte) character);
                first[index >> 6] |= pattern.firsts[0].get(character) ? 1L << index : 0;
            }
            marks &= pattern.marks;
        }
        return new Signature(first[0], first[1], marks, 0);
    }

    /** A measure of how much the pattern asks of a line. Of two that fit a line, the one that asks more is right. */
    public int specificity() {
        return specificity;
    }

    public boolean fills(Column column) {
        return Stream.of(parts)
                .anyMatch(part -> part instanceof Part.Value value
                        && value.variable() != null
                        && value.variable().columns().contains(column));
    }

    /** Returns a parser for one thread. It takes odd values if {@code filling} expects the format. */
    public LineParser newParser(Filling filling) {
        return new PatternParser(this, filling);
    }

    private void findFirsts(int index) {
        BitSet first = new BitSet(END + 1);
        firsts[index] = first;
        Part part = parts[index];
        if (part instanceof Part.Literal literal) {
            first.set(literal.text()[0] & 0xff);
        } else if (part instanceof Part.Blanks) {
            first.set(' ');
            first.set('\t');
            first.set(END, firsts[index + 1].get(END));
        } else if (part instanceof Part.OptionalGroup group) {
            first.or(firsts[index + 1]);
            first.or(firsts[group.end()]);
        } else if (part instanceof Part.Value value) {
            first.or(value.type().allowed());
            if (value.type().mayBeEmpty()) {
                first.or(firsts[index + 1]);
            }
        }
    }
}
