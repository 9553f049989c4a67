package dev.logledger.spark.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.command.ExitStatus;
import dev.logledger.command.Usage;
import dev.logledger.parse.text.LogledgerException;
import dev.logledger.parse.text.Printable;
import java.io.PrintStream;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.SparkSession;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The job's entry point. It also turns failures into messages and exit statuses. */
@Command(
        name = "spark-submit logledger-spark.jar",
        description = "Parses logs on Spark, and accounts for every line.",
        synopsisSubcommandLabel = "COMMAND",
        footer = "%nExit status: 0 done, 1 error, 2 too many rejects.")
public final class Main {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private Main() {}

    public static void main(String[] arguments) {
        int status = run(
                () -> SparkSession.builder().appName("logledger").getOrCreate(),
                new PrintStream(System.out, true, UTF_8)::println,
                new PrintStream(System.err, true, UTF_8)::println,
                arguments);
        if (SparkSession.getDefaultSession().isDefined()) {
            SparkSession.getDefaultSession().get().stop();
        }
        // YARN treats any call of System.exit as a failure.
        if (status != ExitStatus.DONE) {
            System.exit(status);
        }
    }

    static int run(Supplier<SparkSession> spark, Consumer<String> out, Consumer<String> err, String... arguments) {
        Consumer<String> results = line -> out.accept(Printable.of(line));
        Consumer<String> warnings = line -> err.accept(Printable.of(line));
        CommandLine commandLine = new CommandLine(new Main()).addSubcommand(new LoadCommand(spark, results, warnings));
        commandLine
                .getCommandSpec()
                .version("logledger " + Main.class.getPackage().getImplementationVersion());
        return Usage.execute(commandLine, results, warnings, failure -> report(failure, warnings), arguments);
    }

    private static int report(Exception failure, Consumer<String> warnings) {
        LogledgerException known = ExceptionUtils.throwableOfType(failure, LogledgerException.class);
        if (known != null) {
            warnings.accept(known.getMessage());
            known.excerpt().forEach(warnings);
        } else {
            warnings.accept("The job failed: "
                    + ExceptionUtils.getRootCauseMessage(failure)
                            .lines()
                            .findFirst()
                            .orElse("") + ". Spark's log has more.");
        }
        return ExitStatus.ERROR;
    }
}
