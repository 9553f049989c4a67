package dev.logledger.report.table;

import dev.logledger.report.count.Counter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One table of a report. Each value is a string, a number or null.
 *
 * @param id the table's key in JSON
 * @param note what a reader needs to know to interpret the table; may be empty
 */
public record Table(
        String id,
        String title,
        String note,
        Shape shape,
        List<Heading> headings,
        List<List<@Nullable Object>> rows,
        boolean isEstimate) {
    /** How many rows a ranking has. */
    public static final int TOP = 10;

    /** How the table is best displayed. */
    public enum Shape {
        /** One row of headline figures. */
        FIGURES,
        /** Times in the first column, for a chart. */
        SERIES,
        /** Rows that are ranked by their first count. */
        RANKING,
        /** Rows that need a page's width. */
        WIDE
    }

    /** What a column holds. A rate is from 0 to 1. */
    public enum Unit {
        TEXT,
        COUNT,
        RATE,
        BYTES,
        MILLIS
    }

    /** A column's key in JSON, its displayed label and its unit. */
    public record Heading(String id, String label, Unit unit) {}

    /** @param headings each as {@code id:Label}, and then {@code :UNIT} unless it is a count */
    public static Table of(String id, String title, Shape shape, String... headings) {
        List<Heading> parsed = Stream.of(headings)
                .map(heading -> heading.split(":"))
                .map(parts -> new Heading(parts[0], parts[1], parts.length > 2 ? Unit.valueOf(parts[2]) : Unit.COUNT))
                .toList();
        return new Table(id, title, "", shape, parsed, new ArrayList<>(), false);
    }

    public static Table ranking(String id, String title, String heading, String countHeading, Counter<String> counter) {
        Table table = of(id, title, Shape.RANKING, heading + ":TEXT", countHeading);
        counter.top(Table.TOP).forEach(entry -> table.add(entry.getKey(), entry.getValue()));
        return table.estimateIf(counter.isEstimate());
    }

    public Table add(@Nullable Object... values) {
        rows.add(Arrays.asList(values));
        return this;
    }

    public Table noting(String text) {
        return new Table(id, title, text, shape, headings, rows, isEstimate);
    }

    public Table estimateIf(boolean estimate) {
        return new Table(id, title, note, shape, headings, rows, isEstimate || estimate);
    }

    /** Returns the rows formatted for display, and safe for a terminal. */
    public List<List<String>> shownRows() {
        return rows.stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(i -> HumanFormat.of(row.get(i), headings.get(i).unit))
                        .toList())
                .toList();
    }
}
