package dev.logledger.explorer.answer;

import dev.logledger.report.render.HtmlTable;
import dev.logledger.report.render.Masking;
import dev.logledger.report.table.Table;
import java.util.List;
import java.util.Map;

/** Hands a table to the page: as the report's own template writes it, and with the drill-downs of its figures. */
final class TableJson {
    private static final HtmlTable HTML = new HtmlTable(Masking.NOTHING);

    private TableJson() {}

    static Map<String, Object> of(Table table) {
        return of(table, List.of());
    }

    static Map<String, Object> of(Table table, List<DrillDown.Placed> drillDowns) {
        return Map.of(
                "id",
                table.id(),
                "html",
                HTML.render(table),
                "drillDowns",
                drillDowns.stream().map(DrillDown.Placed::toJson).toList());
    }
}
