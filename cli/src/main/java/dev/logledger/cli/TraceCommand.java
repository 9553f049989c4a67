package dev.logledger.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.command.ExitStatus;
import dev.logledger.ledger.proof.Trace;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.text.LogledgerException;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = "Show a row beside its file, line number, raw line and hash check.",
        footer = {"%nExample:", "  logledger trace 1042"})
final class TraceCommand extends Subcommand {
    @Mixin
    private final DatabaseOption database = new DatabaseOption();

    @Parameters(paramLabel = "ID", description = "The row's id in the logs table.")
    private long id;

    @Override
    public Integer call() {
        Trace trace;
        try (Ledger ledger = Ledger.openForReading(database.path)) {
            trace = Trace.of(ledger, id);
        }
        trace.row().forEach((column, value) -> print(column.label(), value.toString()));
        terminal().print("");
        print(
                "from",
                "line " + trace.row().get(Column.LINE_NO) + " of "
                        + trace.source().describe());
        byte[] raw = trace.raw()
                .orElseThrow(() -> new LogledgerException("Cannot show the raw line: " + trace.remark() + "."));
        print("raw", new String(raw, UTF_8));
        print("hash", trace.hashVerdict());
        print("values", trace.valuesVerdict());
        return trace.differences().isEmpty() ? ExitStatus.DONE : ExitStatus.MISMATCH;
    }

    private void print(String label, String value) {
        String heading = label;
        for (String line : value.split("\\r?\\n", -1)) {
            terminal().print(String.format(Locale.ROOT, "%-14s %s", heading, line));
            heading = "";
        }
    }
}
