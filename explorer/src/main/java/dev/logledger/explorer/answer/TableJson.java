package dev.logledger.explorer.answer;

import dev.logledger.report.render.HtmlTable;
import dev.logledger.report.table.Table;
import java.util.List;
import java.util.Map;

/** Hands a table to the page: as the report's own template writes it, and with the leads of its figures. */
final class TableJson {
    private static final HtmlTable HTML = new HtmlTable(true);

    private TableJson() {}

    static Map<String, Object> of(Table table) {
        return of(table, List.of());
    }

    static Map<String, Object> of(Table table, List<Lead.Placed> leads) {
        return Map.of(
                "id",
                table.id(),
                "html",
                HTML.render(table),
                "leads",
                leads.stream().map(Lead.Placed::toJson).toList());
    }
}
