package dev.logledger.parse.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.parse.text.LogledgerException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Creates files that only their owner can read: logs hold personal data. */
public final class PrivateFiles {
    private PrivateFiles() {}

    /** Opens a file for writing, creating it if necessary. */
    public static FileChannel open(Path path, OpenOption... options) throws IOException {
        Set<OpenOption> all = new HashSet<>(List.of(options));
        all.add(StandardOpenOption.CREATE);
        all.add(StandardOpenOption.WRITE);
        return path.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? FileChannel.open(
                        path, all, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))
                : FileChannel.open(path, all);
    }

    /** Makes an existing file private, if permitted. A file that another user prepared keeps its mode. */
    public static void restrict(Path path) {
        try {
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rw-------"));
        } catch (IOException | UnsupportedOperationException notOursToChange) {
            return;
        }
    }

    /** Refuses an output that is one of the inputs, or that holds something other than an earlier run's output. */
    public static void refuseToOverwrite(Path output, Pattern ownStart, List<Path> inputs, String option)
            throws IOException {
        Path place = output.toAbsolutePath().normalize();
        if (Files.notExists(output)
                && inputs.stream()
                        .anyMatch(other -> other.toAbsolutePath().normalize().equals(place))) {
            throw new LogledgerException(
                    output + " is needed for something else; name another file with " + option + ".");
        } else if (!Files.isRegularFile(output)) {
            return;
        }
        String start;
        try (InputStream in = Files.newInputStream(output)) {
            start = new String(in.readNBytes(100), UTF_8);
        }
        if (start.isEmpty() ? isAmong(output, inputs) : !ownStart.matcher(start).lookingAt()) {
            throw new LogledgerException("Will not overwrite " + output
                    + ", which logledger did not write; name another file with " + option + ".");
        }
    }

    public static boolean isAmong(Path file, List<Path> others) throws IOException {
        for (Path other : others) {
            if (Files.exists(other) && Files.exists(file) && Files.isSameFile(file, other)) {
                return true;
            }
        }
        return false;
    }
}
