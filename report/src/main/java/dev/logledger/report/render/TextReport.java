package dev.logledger.report.render;

import dev.logledger.report.Report;
import dev.logledger.report.section.Section;
import dev.logledger.report.table.Breakdown;
import dev.logledger.report.table.HumanFormat;
import dev.logledger.report.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A report for a terminal. */
public final class TextReport {
    private static final String BARS = "▁▂▃▄▅▆▇█";
    private static final int BARS_PER_LINE = 60;
    /** A longer series is drawn as bars. */
    private static final int MOST_ROWS_LISTED = 10;

    private TextReport() {}

    public static void print(Report report, Consumer<String> out) {
        out.accept(report.scope());
        report.warnings().forEach(warning -> out.accept("Warning: " + warning));
        for (Section section : report.shownSections()) {
            out.accept("");
            out.accept("== " + section.title() + " ==");
            section.tables().forEach(table -> print(table, out));
        }
    }

    private static void print(Table table, Consumer<String> out) {
        out.accept("");
        out.accept((table.title() + (table.isEstimate() ? " (estimate). " : ". ") + table.note()).strip());
        if (table.rows().isEmpty()) {
            out.accept("  " + table.inPlaceOfRows());
        } else if (table.shape() == Table.Shape.SERIES && table.rows().size() > MOST_ROWS_LISTED) {
            IntStream.range(1, table.headings().size()).forEach(column -> out.accept(sparkline(table, column)));
        } else if (table.shape() == Table.Shape.CARDS) {
            table.rows().forEach(row -> printCard(table, row, out));
        } else {
            List<List<String>> rows = new ArrayList<>(table.shownRows());
            rows.add(
                    0,
                    table.headings().stream()
                            .map(heading -> heading.label() + (heading.isEstimate() ? " (estimate)" : ""))
                            .toList());
            AlignedColumns columns =
                    new AlignedColumns(rows, i -> table.headings().get(i).unit().isNumeric());
            rows.forEach(row -> out.accept("  " + columns.line(row)));
        }
    }

    /** Prints a row's single values on one line, and each breakdown under it. */
    private static void printCard(Table table, List<@Nullable Object> row, Consumer<String> out) {
        StringJoiner first = new StringJoiner("  ", "  ", "");
        List<String> below = new ArrayList<>();
        for (int i = 0; i < row.size(); i++) {
            Table.Heading heading = table.headings().get(i);
            if (row.get(i) instanceof Breakdown breakdown) {
                String label = heading.label();
                for (String line : breakdown.lines()) {
                    below.add(String.format(Locale.ROOT, "    %-13s%s", label, HumanFormat.of(line, heading.unit())));
                    label = "";
                }
            } else {
                first.add(heading.label() + ": " + HumanFormat.of(row.get(i), heading.unit()));
            }
        }
        out.accept(first.toString());
        below.forEach(out);
    }

    /** Draws one column as bars. A bar that covers several periods shows their maximum, so that no spike is lost. */
    private static String sparkline(Table table, int column) {
        int perBar = (table.rows().size() + BARS_PER_LINE - 1) / BARS_PER_LINE;
        double[] values = new double[(table.rows().size() + perBar - 1) / perBar];
        for (int i = 0; i < table.cells().size(); i++) {
            values[i / perBar] = Math.max(
                    values[i / perBar],
                    table.cells().get(i).get(column).value() instanceof Number value ? value.doubleValue() : 0);
        }
        double peak = Arrays.stream(values).max().orElse(0);
        String bars = Arrays.stream(values)
                .mapToObj(value ->
                        value == 0 ? " " : String.valueOf(BARS.charAt((int) (value / peak * (BARS.length() - 1)))))
                .collect(Collectors.joining());
        Table.Heading heading = table.headings().get(column);
        return String.format(
                        Locale.ROOT, "  %-9s|%s| peak %s", heading.label(), bars, HumanFormat.of(peak, heading.unit()))
                + (perBar > 1 ? "; each bar is the highest of " + perBar : "");
    }
}
