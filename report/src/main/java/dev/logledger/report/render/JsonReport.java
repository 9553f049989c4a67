package dev.logledger.report.render;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.logledger.parse.text.Json;
import dev.logledger.report.Report;
import dev.logledger.report.table.Table;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Renders a report as one JSON object: each table under its id, and the ids of inexact tables in {@code estimates}. */
public final class JsonReport {
    private JsonReport() {}

    public static void write(Report report, Writer out) throws IOException {
        List<Table> tables = report.sections().stream()
                .flatMap(section -> section.tables().stream())
                .toList();
        try (JsonGenerator json = Json.asciiGenerator(out)) {
            json.writeStartObject();
            json.writeStringField("scope", report.scope());
            for (Table table : tables) {
                List<String> names =
                        table.headings().stream().map(Table.Heading::id).toList();
                json.writeFieldName(table.id());
                if (table.shape() == Table.Shape.FIGURES) {
                    JsonValues.writeObject(json, names, table.rows().get(0));
                    continue;
                }
                json.writeStartArray();
                for (List<@Nullable Object> row : table.rows()) {
                    JsonValues.writeObject(json, names, row);
                }
                json.writeEndArray();
            }
            String[] estimates =
                    tables.stream().filter(Table::isEstimate).map(Table::id).toArray(String[]::new);
            json.writeFieldName("estimates");
            json.writeArray(estimates, 0, estimates.length);
            json.writeEndObject();
            json.writeRaw('\n');
        }
    }
}
