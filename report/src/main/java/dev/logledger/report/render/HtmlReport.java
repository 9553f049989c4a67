package dev.logledger.report.render;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.github.mustachejava.DefaultMustacheFactory;
import dev.logledger.report.Report;
import dev.logledger.report.table.Table;
import java.io.IOException;
import java.io.StringReader;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Renders a report as one self-contained HTML page. All logged text goes through the template's escaping. */
public final class HtmlReport {
    /** Matches the start of a generated page, so that a user's file is never overwritten. */
    public static final Pattern OWN_START = Pattern.compile("<!doctype html><!-- logledger -->");

    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";

    private HtmlReport() {}

    public static void write(Report report, Writer out) throws IOException {
        Map<String, Object> page = Map.of(
                "scope",
                report.scope(),
                "style",
                resource(UPLOT + "uPlot.min.css") + resource("report.css"),
                "script",
                resource(UPLOT + "uPlot.iife.min.js") + resource("report.js"),
                "sections",
                report.sections().stream()
                        .map(section -> Map.of(
                                "heading",
                                section.title(),
                                "tables",
                                section.tables().stream().map(HtmlReport::view).toList()))
                        .toList());
        new DefaultMustacheFactory()
                .compile(new StringReader(resource("report.mustache")), "report")
                .execute(out, page)
                .flush();
    }

    private static Map<String, Object> view(Table table) {
        boolean isChart = table.shape() == Table.Shape.SERIES && table.rows().size() > 1;
        List<List<String>> shown = table.shownRows();
        double most = table.shape() == Table.Shape.RANKING
                ? table.rows().stream().mapToDouble(HtmlReport::count).max().orElse(0)
                : 0;
        List<Map<String, Object>> rows = IntStream.range(0, shown.size())
                .mapToObj(i -> Map.<String, Object>of(
                        "bar",
                        most == 0 ? 0 : Math.round(100 * count(table.rows().get(i)) / most),
                        "cells",
                        cells(table, shown.get(i), table.rows().get(i))))
                .toList();
        return Map.of(
                "title", table.title(),
                "note", table.note(),
                "estimate", table.isEstimate(),
                "shape", table.shape().name().toLowerCase(Locale.ROOT),
                "figures", table.shape() == Table.Shape.FIGURES,
                "chart", isChart,
                "none", rows.isEmpty(),
                "headings",
                        table.headings().stream()
                                .map(heading -> Map.of(
                                        "label",
                                        heading.label(),
                                        "unit",
                                        heading.unit().name()))
                                .toList(),
                "rows", rows);
    }

    private static double count(List<@Nullable Object> row) {
        return row.get(1) instanceof Number count ? count.doubleValue() : 0;
    }

    private static List<Map<String, Object>> cells(Table table, List<String> shown, List<@Nullable Object> values) {
        return IntStream.range(0, shown.size())
                .mapToObj(i -> Map.<String, Object>of(
                        "text", shown.get(i),
                        "value", table.shape() == Table.Shape.SERIES ? Objects.toString(values.get(i), "") : "",
                        "label", table.headings().get(i).label(),
                        "unit", table.headings().get(i).unit().name()))
                .toList();
    }

    private static String resource(String name) throws IOException {
        return IOUtils.toString(requireNonNull(HtmlReport.class.getResource(name)), UTF_8);
    }
}
