package dev.logledger.cli;

import dev.logledger.command.ExitStatus;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.query.UserQuery;
import dev.logledger.parse.text.LogledgerException;
import dev.logledger.report.render.QueryOutput;
import java.io.IOException;
import java.io.Writer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Run read-only SQL on the database.",
        footer = {
            "%nViews: requests, page_views, error_rates, top_pages, daily_visitors.",
            "%nExample:",
            "  logledger query 'SELECT * FROM top_pages LIMIT 10'"
        })
final class QueryCommand extends Subcommand {
    @Mixin
    private final DatabaseOption database = new DatabaseOption();

    @Parameters(paramLabel = "SQL", description = "One statement.")
    private String sql = "";

    @Option(names = "--csv", description = "Write CSV. Text that a spreadsheet would run gets an apostrophe in front.")
    private boolean csv;

    @Option(names = "--json", description = "Write an array of objects, with text exactly as it is stored.")
    private boolean json;

    @Override
    public Integer call() throws IOException {
        if (csv && json) {
            throw new LogledgerException("--csv and --json contradict each other; pass one.");
        }
        try (Ledger ledger = Ledger.openForReading(database.path);
                Writer out = terminal().writer()) {
            QueryOutput output = csv ? QueryOutput.csv(out) : json ? QueryOutput.json(out) : QueryOutput.table(out);
            UserQuery.run(ledger, sql, output);
            output.finish();
        }
        return ExitStatus.DONE;
    }
}
