package dev.logledger.cli;

import static java.util.Objects.requireNonNull;

import dev.logledger.command.ExitStatus;
import dev.logledger.explorer.Explorer;
import dev.logledger.explorer.answer.ServedDatabase;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.parse.text.LogledgerException;
import dev.logledger.question.Choice;
import dev.logledger.question.LookupOptions;
import dev.logledger.question.SelectionOptions;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        description = "Explore the logs in a browser, from a spike on a chart to the raw line.",
        footer = {
            "%nIt listens on 127.0.0.1 only, and prints an address with a token. The options that choose rows",
            "are the filters that the page opens with.",
            "%nExamples:",
            "  logledger serve",
            "  logledger serve --since 7d --tz Europe/Paris"
        })
final class ServeCommand extends Subcommand {
    private static final int HIGHEST_PORT = 65_535;
    private static final long POLL_MILLIS = 100;

    @Spec
    private @Nullable CommandSpec spec;

    @Mixin
    private final DatabaseOption database = new DatabaseOption();

    @Option(names = "--port", paramLabel = "N", description = "The port; 0 picks a free one (default: 8514).")
    private int port = 8514;

    @Option(
            names = "--time-limit",
            paramLabel = "SECONDS",
            converter = Positive.class,
            description = "How long a question may take; a download has ten times that (default: 60).")
    private int timeLimit = 60;

    @Mixin
    private final SelectionOptions selection = new SelectionOptions();

    @Mixin
    private final LookupOptions lookups = new LookupOptions();

    @Override
    public Integer call() throws InterruptedException {
        if (port < 0 || port > HIGHEST_PORT) {
            throw new LogledgerException(
                    "There is no port " + port + "; give one up to " + HIGHEST_PORT + ", or 0 for any.");
        }
        ServedDatabase subject = new ServedDatabase(database.path, lookups.toLookups(), given("lookups"));
        // A wrong option or database is refused here, and not only once a browser asks.
        selection.toSelection(Instant.now(), subject.lookups());
        Ledger.openForReading(database.path).close();
        signal().listen();
        try (Explorer explorer = Explorer.start(
                subject, port, Duration.ofSeconds(timeLimit), failure -> Logledger.report(terminal(), failure))) {
            terminal().print(explorer.address(given("selection")));
            terminal().warn("Open that address to explore " + database.path + ". Ctrl-C stops the server.");
            while (!signal().isRaised()) {
                Thread.sleep(POLL_MILLIS);
            }
        }
        return ExitStatus.DONE;
    }

    private Choice given(String mixin) {
        return Choice.givenIn(requireNonNull(requireNonNull(spec).mixins().get(mixin)));
    }
}
