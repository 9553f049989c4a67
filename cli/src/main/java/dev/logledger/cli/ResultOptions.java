package dev.logledger.cli;

import dev.logledger.parse.text.LogledgerException;
import dev.logledger.report.render.QueryOutput;
import java.io.IOException;
import java.io.Writer;
import picocli.CommandLine.Option;

/** The options that choose how a table of results is written. */
final class ResultOptions {
    @Option(names = "--csv", description = "Write CSV. Text that a spreadsheet would run gets an apostrophe in front.")
    private boolean csv;

    @Option(names = "--json", description = "Write an array of objects, with text exactly as it is stored.")
    private boolean json;

    QueryOutput outputTo(Writer out) throws IOException {
        if (csv && json) {
            throw new LogledgerException("--csv and --json contradict each other; pass one.");
        }
        return csv ? QueryOutput.csv(out) : json ? QueryOutput.json(out) : QueryOutput.table(out);
    }
}
