package dev.logledger.dist;

import dev.logledger.cli.Main;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.codegen.docgen.manpage.ManPageGenerator;

/** Makes the sources of the man pages, and the completion script, from the commands' own help. */
public final class ShellHelp {
    private ShellHelp() {}

    /** Takes the folder for the pages, and the script's file. */
    public static void main(String[] arguments) throws IOException {
        CommandLine commands = Main.commands();
        ManPageGenerator.generateManPage(new File(arguments[0]), null, new boolean[0], true, commands.getCommandSpec());
        Path script = Path.of(arguments[1]);
        Files.createDirectories(script.getParent());
        Files.writeString(script, AutoComplete.bash("logledger", commands));
    }
}
