package dev.logledger.report.render;

import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Lays text out in aligned columns. */
final class AlignedColumns {
    /** The widest column. A longer cell is written in full, and shifts the rest of its row. */
    private static final int WIDEST = 80;

    private final int[] widths;
    private final IntPredicate isNumeric;

    AlignedColumns(List<List<String>> sample, IntPredicate isNumeric) {
        this.isNumeric = isNumeric;
        widths = IntStream.range(0, sample.get(0).size())
                .map(i -> Math.min(
                        WIDEST,
                        sample.stream().mapToInt(row -> width(row.get(i))).max().orElse(0)))
                .toArray();
    }

    String line(List<String> cells) {
        StringJoiner line = new StringJoiner("  ");
        for (int i = 0; i < widths.length; i++) {
            String padding = " ".repeat(Math.max(0, widths[i] - width(cells.get(i))));
            line.add(
                    isNumeric.test(i) ? padding + cells.get(i) : cells.get(i) + (i + 1 < widths.length ? padding : ""));
        }
        return line.toString();
    }

    private static int width(String text) {
        return text.codePointCount(0, text.length());
    }
}
