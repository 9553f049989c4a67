package dev.logledger.explorer.answer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.ledger.store.query.StoredRow;
import dev.logledger.parse.row.Column;
import dev.logledger.report.Report;
import dev.logledger.report.render.HtmlReport;
import dev.logledger.report.render.JsonLines;
import dev.logledger.report.render.QueryOutput;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The chosen rows as files, and the report on them. */
final class Downloads {
    private Downloads() {}

    static void csv(Question question, OutputStream out) throws IOException {
        Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
        QueryOutput csv = QueryOutput.csv(text);
        csv.columns(Stream.concat(Column.ALL.stream().map(Column::label), Stream.of("file", "origin"))
                .toList());
        StoredRow.forEach(question.ledger, question.selection(), row -> {
            List<@Nullable Object> values = new ArrayList<>();
            Column.ALL.forEach(column -> values.add(row.values().get(column)));
            values.add(row.file().path());
            values.add(row.file().origin());
            csv.row(values);
        });
        text.flush();
    }

    static void jsonLines(Question question, OutputStream out) throws IOException {
        // It is not closed after a failure, which would send the start of an answer before the reason.
        JsonLines lines = new JsonLines(out);
        StoredRow.forEach(question.ledger, question.selection(), lines::write);
        lines.close();
    }

    /** The page is made to be passed on, so it hides addresses and secrets as {@code report --html} does. */
    static void report(Question question, OutputStream out) throws IOException {
        Report report = Report.of(question.ledger, question.selection(), question.reportOptions());
        HtmlReport.write(report, false, new OutputStreamWriter(out, UTF_8));
    }
}
