package dev.logledger.command;

import dev.logledger.parse.text.Spelling;
import java.util.function.Consumer;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Explains a command line that cannot be run. */
public final class Usage {
    private Usage() {}

    /** Returns the exit status. */
    public static int report(ParameterException failure, Consumer<String> warnings) {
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
