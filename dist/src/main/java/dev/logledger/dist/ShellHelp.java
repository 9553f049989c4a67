package dev.logledger.dist;

import dev.logledger.cli.Main;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.codegen.docgen.manpage.ManPageGenerator;

/** Makes the sources of the man pages, and the completion script, from the commands' own help. */
public final class ShellHelp {
    private ShellHelp() {}

    /** Takes the folder for the pages, and the script's file. */
    public static void main(String[] arguments) throws IOException {
        CommandLine commands = Main.commands();
        // The generator leaves out a footer that has no heading, and runs examples together unless each is a paragraph.
        Stream.concat(Stream.of(commands), commands.getSubcommands().values().stream())
                .map(command -> command.getCommandSpec().usageMessage())
                .forEach(usage -> usage.footerHeading("Notes")
                        .footer(Stream.of(usage.footer())
                                .map(line -> (line.startsWith(" ") ? "%n" : "") + line.replaceAll("%(?!n)", "%%"))
                                .toArray(String[]::new)));
        ManPageGenerator.generateManPage(new File(arguments[0]), null, new boolean[0], true, commands.getCommandSpec());
        Path script = Path.of(arguments[1]);
        Files.createDirectories(script.getParent());
        Files.writeString(script, AutoComplete.bash("logledger", commands));
    }
}
