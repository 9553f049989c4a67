package dev.logledger.report.table;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One table of a report.
 *
 * @param id the table's key in JSON; with a dot, it is a member of another table's object
 * @param note what a reader needs to know to interpret the table; may be empty
 * @param isEstimate whether the whole table is; a single column says so in its heading
 * @param whenEmpty what is said in place of no rows; if this is empty too, a report does not show the table
 */
public record Table(
        String id,
        String title,
        String note,
        Shape shape,
        List<Heading> headings,
        List<List<Cell>> cells,
        boolean isEstimate,
        String whenEmpty) {

    /** How the table is best displayed. */
    public enum Shape {
        /** One row of headline figures. */
        FIGURES,
        /** Evenly spaced times in the first column, for a chart. */
        SERIES,
        /** Rows that are ranked by their first count. */
        RANKING,
        /** Narrow rows in some other order. */
        LIST,
        /** Rows that need a page's width. */
        WIDE,
        /** Rows that say too much for a line, and are shown one under the other. */
        CARDS
    }

    /** What a column holds. A rate or an availability is from 0 to 1, and a change of 0.1 is a tenth more. */
    public enum Unit {
        TEXT,
        /** A day, or a time with its offset. */
        TIME,
        /** A client's address or name, which a page masks. */
        CLIENT,
        /** A server's address or name, which a page does not mask. */
        SERVER,
        COUNT,
        /** Any other number, such as the average of a field. */
        NUMBER,
        RATE,
        AVAILABILITY,
        CHANGE,
        BYTES,
        MILLIS;

        public boolean isNumeric() {
            return compareTo(COUNT) >= 0;
        }
    }

    /** A column's key in JSON, its displayed label and its unit. */
    public record Heading(String id, String label, Unit unit, boolean isEstimate) {}

    /** @param headings each as {@code id:Label}, and then {@code :UNIT} unless it is a count */
    public static Table of(String id, String title, Shape shape, String... headings) {
        List<Heading> parsed = Stream.of(headings)
                .map(heading -> heading.split(":"))
                .map(parts ->
                        new Heading(parts[0], parts[1], parts.length > 2 ? Unit.valueOf(parts[2]) : Unit.COUNT, false))
                .toList();
        return of(id, title, shape, parsed);
    }

    public static Table of(String id, String title, Shape shape, List<Heading> headings) {
        return new Table(id, title, "", shape, headings, new ArrayList<>(), false, "");
    }

    /** Returns a table without columns that says why it cannot be known. JSON has no key for it. */
    public static Table unknown(String id, String title, String reason) {
        return of(id, title, Shape.WIDE).orSaying("Cannot be known: " + reason + ".");
    }

    public Table titled(String text) {
        return new Table(id, text, note, shape, headings, cells, isEstimate, whenEmpty);
    }

    public Table orSaying(String text) {
        return new Table(id, title, note, shape, headings, cells, isEstimate, text);
    }

    public String inPlaceOfRows() {
        return whenEmpty.isEmpty() ? "None." : whenEmpty;
    }

    /** False for a table without rows, and for a chart without a figure above 0. */
    public boolean hasSomethingToSay() {
        boolean hasFigures = shape == Shape.SERIES
                ? rows().stream()
                        .flatMap(List::stream)
                        .anyMatch(value -> value instanceof Number figure && figure.doubleValue() > 0)
                : !cells.isEmpty();
        return hasFigures || !whenEmpty.isEmpty();
    }

    /** Adds a row. Each value is a {@link Cell}, or a plain value that leads to no rows. */
    public Table add(@Nullable Object... values) {
        cells.add(Stream.of(values).map(Cell::of).toList());
        return this;
    }

    /** Returns a copy of the cells' values. */
    public List<List<@Nullable Object>> rows() {
        return cells.stream()
                .map(row -> row.stream().<@Nullable Object>map(Cell::value).toList())
                .toList();
    }

    public Table noting(String text) {
        return new Table(id, title, text, shape, headings, cells, isEstimate, whenEmpty);
    }

    public Table estimateIf(boolean estimate) {
        return new Table(id, title, note, shape, headings, cells, isEstimate || estimate, whenEmpty);
    }

    /** Says whether one column is an estimate. */
    public Table estimating(String column, boolean estimate) {
        List<Heading> marked = headings.stream()
                .map(each -> each.id.equals(column) ? new Heading(each.id, each.label, each.unit, estimate) : each)
                .toList();
        return new Table(id, title, note, shape, marked, cells, isEstimate, whenEmpty);
    }

    public boolean hasEstimates() {
        return isEstimate || headings.stream().anyMatch(Heading::isEstimate);
    }

    /** Returns the rows formatted for display, and safe for a terminal. */
    public List<List<String>> shownRows() {
        return rows().stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(i -> HumanFormat.of(row.get(i), headings.get(i).unit))
                        .toList())
                .toList();
    }
}
