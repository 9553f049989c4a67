package dev.logledger.spark.job;

import dev.logledger.command.ReadingOptions;
import dev.logledger.command.RunReport;
import dev.logledger.command.Summary;
import dev.logledger.command.SummaryOptions;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.row.Tally;
import dev.logledger.parse.text.LogledgerException;
import dev.logledger.spark.plan.PortableOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "load",
        description = "Load logs into Parquet, with their rejects and a manifest.",
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 100,
        footer = {
            "%nExample:",
            "  spark-submit logledger-spark.jar load hdfs:///logs/2024-05 --out hdfs:///ledger/2024-05"
        })
final class LoadCommand implements Callable<Integer> {
    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "Files, folders or globs, on any file system that Hadoop knows.")
    private List<String> paths = new ArrayList<>();

    @Option(
            names = "--out",
            required = true,
            paramLabel = "DIR",
            description = "Where logs, rejects and manifest.json go.")
    private String out = "";

    @Option(
            names = "--exclude",
            paramLabel = "GLOB",
            description = "Leave out files and folders with this name or path. Repeatable.")
    private List<String> excludes = new ArrayList<>();

    @Mixin
    private final SummaryOptions summary = new SummaryOptions();

    @Mixin
    private final ReadingOptions reading = new ReadingOptions();

    @Option(names = "--no-raw", description = "Store none of the rejects' bytes.")
    private boolean noRaw;

    @Option(names = "--replace", description = "Erase an earlier job's output in DIR, whatever it held.")
    private boolean replace;

    @Option(names = "--as-new", description = "Also read files that are copies of others.")
    private boolean asNew;

    private final Supplier<SparkSession> spark;
    private final Consumer<String> results;
    private final Consumer<String> warnings;

    LoadCommand(Supplier<SparkSession> spark, Consumer<String> results, Consumer<String> warnings) {
        this.spark = spark;
        this.results = results;
        this.warnings = warnings;
    }

    @Override
    public Integer call() {
        if (out.isBlank()) {
            throw new LogledgerException("--out is empty; name a folder.");
        }
        ReadOptions options = reading.toOptions(warnings);
        LoadJob.Request request = new LoadJob.Request(
                paths,
                excludes,
                out,
                PortableOptions.of(options),
                // A reject would still hold the values that a pipeline drops.
                !noRaw && options.pipelines().droppedKeys().isEmpty(),
                replace,
                asNew,
                summary.maxRejectPercent);
        RunReport report = new RunReport(warnings);
        report.redacting(options.activeRedaction());
        Tally tally = new LoadJob(spark.get(), request, report).run();
        new Summary(tally, "Inserted", out.replaceFirst("/*$", "/") + OutputFolder.REJECTS, report)
                .print(summary.json, results);
        return report.exitStatus();
    }
}
