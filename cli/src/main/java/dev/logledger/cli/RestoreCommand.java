package dev.logledger.cli;

import dev.logledger.command.ExitStatus;
import dev.logledger.command.Summary;
import dev.logledger.ledger.proof.Restorer;
import dev.logledger.ledger.store.Ledger;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Write a source's original bytes to standard output.",
        footer = {
            "%nA compressed or UTF-16 file comes back as the UTF-8 text that it held.",
            "%nExamples:",
            "  logledger restore > access.log",
            "  logledger restore --source 3 | sha256sum"
        })
final class RestoreCommand extends Subcommand {
    @Mixin
    private final DatabaseOption database = new DatabaseOption();

    @Option(
            names = "--source",
            paramLabel = "ID",
            description = "Which source, if there are several; verify lists them.")
    private @Nullable Long source;

    @Override
    public Integer call() throws IOException {
        try (Ledger ledger = Ledger.openForReading(database.path)) {
            long pruned = Restorer.restore(ledger, source, terminal().out());
            if (pruned > 0) {
                terminal().warn("Left out " + Summary.count(pruned, "pruned or erased line") + ".");
            }
        }
        return ExitStatus.DONE;
    }
}
