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
record Lead(
        List<String> values,
        List<String> scope,
        boolean isOfPageViews,
        @Nullable Span period) {
    static final Lead ALL = new Lead(List.of(), List.of(), false, null);

    /** A figure's place in its table: the row, the cell, and the line in a cell that has several. */
    record Placed(int row, int cell, int line, Lead lead) {
        Map<String, Object> toJson() {
            Map<String, Object> json = new HashMap<>(Map.of(
                    "row",
                    row,
                    "cell",
                    cell,
                    "line",
                    line,
                    "values",
                    lead.values,
                    "scope",
                    lead.scope,
                    "pageViews",
                    lead.isOfPageViews));
            if (lead.period != null) {
                json.put("since", Times.format(lead.period.start()));
                json.put("until", Times.format(lead.period.end()));
            }
            return json;
        }
    }

    Lead to(String name, @Nullable Object value) {
        return new Lead(with(values, name, Objects.toString(value, "")), scope, isOfPageViews, period);
    }

    Lead among(String name, String value) {
        return new Lead(values, with(scope, name, value), isOfPageViews, period);
    }

    Lead ofPageViews() {
        return new Lead(values, scope, true, period);
    }

    Lead during(Span span) {
        return new Lead(values, scope, isOfPageViews, span);
    }

    Placed at(int row, int cell) {
        return new Placed(row, cell, 0, this);
    }

    private static List<String> with(List<String> pairs, String name, String value) {
        return Stream.concat(pairs.stream(), Stream.of(name + "=" + value)).toList();
    }
}
