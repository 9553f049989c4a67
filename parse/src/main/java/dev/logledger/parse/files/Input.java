package dev.logledger.parse.files;

import dev.logledger.parse.decoding.DamagedArchiveException;
import dev.logledger.parse.text.LogledgerException;
import dev.logledger.parse.text.Notices;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;

/**
 * One file to read, or standard input.
 *
 * @param named whether the user named the file itself, and not a folder that holds it
 */
public record Input(Path path, boolean named) {
    public static final Path STANDARD_INPUT = Path.of("-");

    /** How long after its last write a file may still be open for writing. */
    private static final Duration STILL_WRITING = Duration.ofMinutes(1);

    public boolean isStandardInput() {
        return path.equals(STANDARD_INPUT);
    }

    /** Whether the input can be read only once: standard input, a named pipe or a device. */
    public boolean isStream() {
        return isStandardInput()
                || (named && Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path));
    }

    /** The file's modification time, or the current time for a stream. */
    public Instant modifiedAt() {
        return isStream() ? Instant.now() : Instant.ofEpochMilli(path.toFile().lastModified());
    }

    public InputStream open(InputStream standardInput) throws IOException {
        // Unlike Files.newInputStream, FileInputStream works on a pipe.
        return isStandardInput()
                ? standardInput
                : isStream() ? new FileInputStream(path.toFile()) : Files.newInputStream(path);
    }

    /** Reports a read failure. For a file found in a folder, vanishing or being half written is only a note. */
    public void report(IOException failure, Notices notices) {
        report(toString(), named, modifiedAt(), failure, notices);
    }

    public static void report(String name, boolean named, Instant modifiedAt, IOException failure, Notices notices) {
        if (!named && failure instanceof NoSuchFileException) {
            notices.note("Skipped " + name + ": it vanished.");
        } else if (!named
                && failure instanceof DamagedArchiveException damage
                && damage.isCutOff()
                && modifiedAt.isAfter(Instant.now().minus(STILL_WRITING))) {
            notices.note(name + " is still being written; the next run reads the rest.");
        } else {
            notices.error(LogledgerException.cannot("read " + name, failure).getMessage());
        }
    }

    @Override
    public String toString() {
        return isStandardInput() ? "standard input" : path.toString();
    }
}
