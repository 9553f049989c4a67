package dev.logledger.pipeline.benthos;

import dev.logledger.parse.files.Globs;
import dev.logledger.parse.text.LogledgerException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.input.BoundedInputStream;

/** The {@code stdin} and {@code file} inputs. */
final class StreamInputs {
    private StreamInputs() {}

    static Input stdin(Yaml options) {
        StreamScanner scanner =
                StreamScanner.of(options.allowing("scanner", "codec", "max_buffer", "auto_replay_nacks"));
        return (stdin, receiver) -> scanner.scan(stdin, "standard input", Map.of(), receiver);
    }

    static Input files(Yaml options) {
        StreamScanner scanner =
                StreamScanner.of(options.allowing("paths", "scanner", "codec", "max_buffer", "auto_replay_nacks"));
        List<Path> files = options.get("paths").elements().stream()
                .flatMap(glob -> expand(glob).stream())
                .distinct()
                .toList();
        if (files.isEmpty()) {
            throw options.mistake("no file matches the paths of this input; they are relative to the current folder.");
        }
        return (stdin, receiver) -> {
            for (Path file : files) {
                Instant modified = Files.getLastModifiedTime(file).toInstant().truncatedTo(ChronoUnit.SECONDS);
                Map<String, Object> metadata = Map.of(
                        "path",
                        file.toString(),
                        "mod_time",
                        modified.toString(),
                        "mod_time_unix",
                        modified.getEpochSecond());
                try (InputStream in = open(file)) {
                    scanner.scan(in, file.toString(), metadata, receiver);
                }
            }
        };
    }

    /** Reads only up to the file's current size; otherwise a run that writes to its own input would never end. */
    private static InputStream open(Path file) throws IOException {
        long size = Files.isRegularFile(file) ? Files.size(file) : -1;
        return BoundedInputStream.builder()
                .setInputStream(new FileInputStream(file.toFile()))
                .setMaxCount(size)
                .get();
    }

    private static List<Path> expand(Yaml glob) {
        try {
            List<Path> files = Globs.files(glob.text());
            for (Path file : files) {
                file.getFileSystem().provider().checkAccess(file, AccessMode.READ);
            }
            return files;
        } catch (IOException e) {
            throw glob.mistake(
                    LogledgerException.cannot("read " + glob.text(), e).getMessage());
        }
    }
}
