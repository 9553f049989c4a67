package dev.logledger.command;

import dev.logledger.parse.text.Spelling;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs a picocli command line, and reports usage errors. */
public final class Usage {
    private Usage() {}

    /** Returns the exit status. {@code onFailure} reports an exception from the command and returns its status. */
    public static int execute(
            CommandLine commandLine,
            Consumer<String> results,
            Consumer<String> warnings,
            ToIntFunction<Exception> onFailure,
            String... arguments) {
        StringWriter help = new StringWriter();
        int status = commandLine
                .setExpandAtFiles(false)
                .setOut(new PrintWriter(help))
                .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
                .setParameterExceptionHandler((failure, all) -> report(failure, warnings))
                .setExecutionExceptionHandler((failure, command, parsed) -> onFailure.applyAsInt(failure))
                .execute(arguments);
        help.toString().lines().forEach(results);
        return status;
    }

    private static int report(ParameterException failure, Consumer<String> warnings) {
        warnings.accept(String.valueOf(failure.getMessage()));
        if (failure instanceof UnmatchedArgumentException unmatched
                && !unmatched.getSuggestions().isEmpty()) {
            warnings.accept("Did you mean "
                    + Spelling.nearest(unmatched.getUnmatched().get(0), unmatched.getSuggestions()) + "?");
        }
        warnings.accept("Try '" + failure.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return ExitStatus.ERROR;
    }
}
