package dev.logledger.cli;

import dev.logledger.command.ReadingOptions;
import dev.logledger.command.Summary;
import dev.logledger.ledger.load.Replayer;
import dev.logledger.parse.chunks.Chunking;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.row.Tally;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Parse the stored rejects again, with another format or other options.",
        footer = {
            "%nIt changes everything or nothing. A format that makes rows joins the source's own, for later loads and for new files at its path.",
            "%nExamples:",
            "  logledger replay --log-format '$time_iso8601|$remote_addr|$request|$status'",
            "  logledger replay --all --server-config /etc/nginx/nginx.conf",
            "  logledger replay --all --source 3 --tz Europe/Paris"
        })
final class ReplayCommand extends Subcommand {
    @Mixin
    private final DatabaseOption database = new DatabaseOption();

    @Mixin
    private final ReadingOptions reading = new ReadingOptions();

    @Option(names = "--all", description = "Parse every stored line again, and not only the rejects.")
    private boolean all;

    @Option(names = "--source", paramLabel = "ID", description = "Only this source; verify lists them.")
    private @Nullable Long source;

    @Option(names = "--json", description = "Print the summary as one JSON object.")
    private boolean json;

    @Override
    public Integer call() {
        ReadOptions options = reading.toOptions(terminal()::warn);
        Progress progress = new Progress(terminal());
        LoadReport report = new LoadReport(terminal(), signal(), progress, true);
        Tally tally;
        try (progress) {
            tally = new Replayer(database.path, options, report).replay(all, source, Chunking.DEFAULT);
        }
        new Summary(tally, "Inserted", "logledger rejects", report).print(json, terminal()::print);
        return report.exitStatus();
    }
}
