package dev.logledger.cli;

import dev.logledger.command.ExitStatus;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.query.Selection;
import dev.logledger.parse.files.PrivateFiles;
import dev.logledger.parse.text.LogledgerException;
import dev.logledger.report.Report;
import dev.logledger.report.render.HtmlReport;
import dev.logledger.report.render.JsonReport;
import dev.logledger.report.render.TextReport;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Report on traffic, errors, pages, visitors, crawlers and data quality.",
        footer = {
            "%nExamples:",
            "  logledger report",
            "  logledger report --since 2024-05-01 --host example.com --html may.html"
        })
final class ReportCommand extends Subcommand {
    @Mixin
    private final DatabaseOption database = new DatabaseOption();

    @Option(
            names = "--since",
            paramLabel = "DATE",
            converter = Moment.class,
            description = "The first day or time to take; UTC unless it says otherwise.")
    private @Nullable Instant since;

    @Option(
            names = "--until",
            paramLabel = "DATE",
            converter = Moment.class,
            description = "The first day or time to leave out.")
    private @Nullable Instant until;

    @Option(names = "--host", paramLabel = "NAME", description = "Take only the rows of this site.")
    private @Nullable String host;

    @Option(names = "--json", description = "Write it as JSON.")
    private boolean json;

    @Option(
            names = "--html",
            paramLabel = "FILE",
            description = "Write it as one page with charts, which works offline.")
    private @Nullable Path html;

    @Override
    public Integer call() throws IOException {
        if (since != null && until != null && !since.isBefore(until)) {
            throw new LogledgerException("--until is the first moment that is left out, so it must be after --since.");
        }
        Report report;
        try (Ledger ledger = Ledger.openForReading(database.path)) {
            report = Report.of(ledger, new Selection(since, until, host));
        }
        if (html != null) {
            writePage(report, html);
        }
        if (json) {
            try (Writer out = terminal().writer()) {
                JsonReport.write(report, out);
            }
        } else if (html == null) {
            TextReport.print(report, terminal()::print);
        } else {
            terminal().print("Wrote " + html + ": " + report.scope());
        }
        return ExitStatus.DONE;
    }

    private void writePage(Report report, Path file) {
        try {
            PrivateFiles.refuseToOverwrite(file, HtmlReport.OWN_START, Ledger.filesOf(database.path), "--html");
            StringWriter page = new StringWriter();
            HtmlReport.write(report, page);
            Files.writeString(file, page.toString());
        } catch (IOException e) {
            throw LogledgerException.cannot("write " + file, e);
        }
    }
}
