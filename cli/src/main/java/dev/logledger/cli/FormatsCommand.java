package dev.logledger.cli;

import dev.logledger.command.ExitStatus;
import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.detect.BuiltInFormats;
import java.util.Comparator;
import java.util.Locale;
import picocli.CommandLine.Command;

@Command(
        description = "List the built-in formats, with a sample line each.",
        footer = {
            "%nAll are detected, line by line. --format NAME allows only one.",
            "%nExample:",
            "  logledger formats"
        })
final class FormatsCommand extends Subcommand {
    @Override
    public Integer call() {
        for (Format.Kind kind : Format.Kind.values()) {
            terminal()
                    .print(
                            switch (kind) {
                                case REQUESTS -> "Requests";
                                case APPLICATION -> "Applications";
                                case ENVELOPE -> "Envelopes, around any of these";
                            });
            BuiltInFormats.ALL.stream()
                    .map(Format::about)
                    .filter(about -> about.kind() == kind)
                    .sorted(Comparator.comparing(Format.About::name))
                    .forEach(this::print);
            terminal().print("");
        }
        return ExitStatus.DONE;
    }

    private void print(Format.About about) {
        terminal()
                .print(String.format(
                        Locale.ROOT, "  %-15s %s (version %d)", about.name(), about.title(), about.version()));
        about.sample().lines().forEach(line -> terminal().print("      " + line));
    }
}
