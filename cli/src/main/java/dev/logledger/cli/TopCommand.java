package dev.logledger.cli;

import dev.logledger.command.ExitStatus;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.query.Selection;
import dev.logledger.parse.text.LogledgerException;
import dev.logledger.question.LookupOptions;
import dev.logledger.question.SelectionOptions;
import dev.logledger.report.Top;
import dev.logledger.report.dimension.Lookups;
import dev.logledger.report.render.QueryOutput;
import java.io.IOException;
import java.io.Writer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Group the rows, and print the largest groups.",
        footer = {
            SelectionOptions.HELP,
            "%nA dimension is a column, a name in fields, or one of:",
            "  route, section               the path with :id for its ids; its first segment",
            "  crawler, verified            a machine's name; whether --crawler-ranges has its address",
            "  referrer_site, browser, system, country (needs --geoip)",
            "  minute, hour, day, file, origin",
            "  status_class, host_path, host_route, error_shape, crawler_kind",
            "%nExamples:",
            "  logledger top route,upstream_addr --status 5xx --since 1h",
            "  logledger top referrer_site --page-views --since 7d"
        })
final class TopCommand extends Subcommand {
    @Mixin
    private final DatabaseOption database = new DatabaseOption();

    @Parameters(paramLabel = "DIMENSION", arity = "1..*", split = ",", description = "What to group by.")
    private List<String> dimensions = new ArrayList<>();

    @Option(
            names = "--limit",
            paramLabel = "N",
            converter = Positive.class,
            description = "How many groups (default: 10).")
    private int limit = 10;

    @Mixin
    private final ResultOptions result = new ResultOptions();

    @Mixin
    private final SelectionOptions selection = new SelectionOptions();

    @Mixin
    private final LookupOptions lookups = new LookupOptions();

    @Override
    public Integer call() throws IOException {
        Lookups known = lookups.toLookups();
        Selection chosen = selection.toSelection(Instant.now(), known);
        List<String> names = dimensions.stream()
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
        if (names.isEmpty()) {
            throw new LogledgerException("Name what to group by, as in: logledger top route");
        }
        Top top;
        try (Writer out = terminal().writer()) {
            QueryOutput output = result.outputTo(out);
            try (Ledger ledger = Ledger.openForReading(database.path)) {
                top = Top.of(ledger, chosen, names, limit, known);
            }
            output.columns(top.columns());
            for (List<@Nullable Object> row : top.rows()) {
                output.row(row);
            }
            output.finish();
        }
        top.notes().forEach(terminal()::warn);
        return ExitStatus.DONE;
    }
}
