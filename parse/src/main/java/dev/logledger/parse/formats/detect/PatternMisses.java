package dev.logledger.parse.formats.detect;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.line.Signature;
import java.util.HashMap;
import java.util.Map;

/** During detection, counts the lines that no pattern fitted by how they start. Trying every pattern on every line would slow a small load. */
final class PatternMisses {
    private static final int COMPARED_BYTES = 32;
    private static final int MOST_MISSES = 6;

    /** One fit outweighs all the misses that a sample can have. */
    private static final int FITTED = -1000;

    private final Map<Long, Integer> byShape = new HashMap<>();

    boolean areWorthTrying(Line line) {
        return byShape.getOrDefault(shapeOf(line), 0) < MOST_MISSES;
    }

    void count(Line line, boolean fitted) {
        byShape.merge(shapeOf(line), fitted ? FITTED : 1, Integer::sum);
    }

    /** Returns the punctuation at the line's start, and its first character unless that is a digit. */
    private static long shapeOf(Line line) {
        long marks = Signature.marksIn(line.bytes(), line.start(), Math.min(line.end(), line.start() + COMPARED_BYTES));
        return line.isEmpty() || Bytes.isDigit(line.bytes()[line.start()])
                ? marks
                : marks | (long) line.bytes()[line.start()] << 48;
    }
}
