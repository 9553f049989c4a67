package dev.logledger.cli;

import dev.logledger.command.ExitStatus;
import dev.logledger.ledger.prune.Pruner;
import dev.logledger.question.Moment;
import java.time.Instant;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Erase old rows and give the space back.",
        footer = {
            "%nTheir raw bytes go too. A reject, or a row without a time, goes by the times of its neighbours. Pruned lines stay counted, and are not loaded again.",
            "%nExamples:",
            "  logledger prune --before 2024-05-01",
            "  logledger prune --before \"$(date -u -d '90 days ago' +%%F)\""
        })
final class PruneCommand extends Subcommand {
    @Mixin
    private final DatabaseOption database = new DatabaseOption();

    @Option(
            names = "--before",
            required = true,
            paramLabel = "DATE",
            converter = Moment.class,
            description =
                    "A day such as 2024-05-01, or a time such as 2024-05-01T12:00:00+02:00. UTC unless it says otherwise.")
    private Instant before = Instant.EPOCH;

    @Override
    public Integer call() {
        Progress progress = new Progress(terminal());
        LoadReport report = new LoadReport(terminal(), signal(), progress, false);
        Pruner.Result result;
        try (progress) {
            result = Pruner.prune(database.path, before, report);
        }
        terminal()
                .print("Pruned rows=" + result.rows() + " rejects=" + result.rejects() + " raw_bytes="
                        + result.rawBytes() + " before " + before);
        terminal().print("Freed bytes=" + result.bytesFreed());
        report.notes().forEach(terminal()::print);
        if (result.stillInUse()) {
            terminal()
                    .print(
                            "A reader still has the database open, so erased data stays on the disk until it has closed it and logledger runs again.");
        }
        return ExitStatus.DONE;
    }
}
