package dev.logledger.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.command.ExitStatus;
import dev.logledger.parse.files.ConfigFiles;
import dev.logledger.parse.text.LogledgerException;
import dev.logledger.pipeline.benthos.BenthosStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = "Run a Benthos, Bento or Expanso pipeline with its own input and output.",
        footer = {
            "%nNo database is used; for that, give the file to load --pipeline.",
            "%nExample:",
            "  logledger run examples/clean.yaml < app.log"
        })
final class RunCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "The config, in YAML.")
    private Path file = Path.of("");

    @Override
    public Integer call() {
        BenthosStream stream =
                ConfigFiles.compile(file, text -> BenthosStream.compile(text, System.getenv(), terminal()::warn));
        stream.warnings().forEach(warning -> terminal().warn("Warning: " + warning + "."));
        try {
            long undelivered = stream.run(
                    terminal().in,
                    terminal().showsOutput ? printable() : terminal().out());
            if (undelivered > 0) {
                throw new LogledgerException(
                        "Messages not written: " + undelivered + ". A fallback output would keep them.");
            }
            return ExitStatus.DONE;
        } catch (IOException e) {
            throw LogledgerException.cannot(
                    e instanceof FileSystemException failure ? "use " + failure.getFile() : "go on with " + file, e);
        }
    }

    /** Returns standard output with controls escaped. Each write is a whole message, so no character is split. */
    private OutputStream printable() {
        return new ByteArrayOutputStream() {
            @Override
            public void write(byte[] bytes, int from, int length) {
                new String(bytes, from, length, UTF_8).lines().forEach(terminal()::print);
            }
        };
    }
}
