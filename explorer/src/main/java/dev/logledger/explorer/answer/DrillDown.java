package dev.logledger.explorer.answer;

import dev.logledger.ledger.store.query.Span;
import dev.logledger.parse.formats.time.Times;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The way from a figure to the rows that it counts: what to add to the selection to get just those.
 *
 * @param values the {@code NAME=VALUE} that the figure stands beside; the page offers to leave them out too
 * @param scope further {@code NAME=VALUE} that hold for the whole table
 * @param period the time that the figure is about, within that of the selection; null for all of it
 */
record DrillDown(
        List<String> values,
        List<String> scope,
        boolean isOfPageViews,
        @Nullable Span period) {
    static final DrillDown ALL = new DrillDown(List.of(), List.of(), false, null);

    /** A figure's place in its table: the row, the cell, and the line in a cell that has several. */
    record Placed(int row, int cell, int line, DrillDown drillDown) {
        Map<String, Object> toJson() {
            Map<String, Object> json = new HashMap<>(Map.of(
                    "row",
                    row,
                    "cell",
                    cell,
                    "line",
                    line,
                    "values",
                    drillDown.values,
                    "scope",
                    drillDown.scope,
                    "pageViews",
                    drillDown.isOfPageViews));
            if (drillDown.period != null) {
                json.put("since", Times.format(drillDown.period.start()));
                json.put("until", Times.format(drillDown.period.end()));
            }
            return json;
        }
    }

    DrillDown to(String name, @Nullable Object value) {
        return new DrillDown(with(values, name, Objects.toString(value, "")), scope, isOfPageViews, period);
    }

    DrillDown among(String name, String value) {
        return new DrillDown(values, with(scope, name, value), isOfPageViews, period);
    }

    DrillDown ofPageViews() {
        return new DrillDown(values, scope, true, period);
    }

    DrillDown during(Span span) {
        return new DrillDown(values, scope, isOfPageViews, span);
    }

    Placed at(int row, int cell) {
        return new Placed(row, cell, 0, this);
    }

    private static List<String> with(List<String> pairs, String name, String value) {
        return Stream.concat(pairs.stream(), Stream.of(name + "=" + value)).toList();
    }
}
