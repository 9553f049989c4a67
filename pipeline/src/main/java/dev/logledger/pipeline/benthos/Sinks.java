package dev.logledger.pipeline.benthos;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.commons.io.IOUtils;

/**
 * Standard output and the open files of a run. Files are unbuffered, so that a write error is attributed to the right
 * message.
 */
final class Sinks implements Closeable {
    private static final int MOST_OPEN = 64;

    final OutputStream stdout;
    private final Map<Path, OutputStream> open = new LinkedHashMap<>(16, 0.75f, true);

    Sinks(OutputStream stdout) {
        this.stdout = new BufferedOutputStream(stdout, 1 << 16);
    }

    void append(Path file, byte[] bytes) throws IOException {
        OutputStream out = open.get(file);
        if (out == null) {
            if (open.size() == MOST_OPEN) {
                requireNonNull(open.remove(open.keySet().iterator().next())).close();
            }
            out = Files.newOutputStream(withFolder(file), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            open.put(file, out);
        }
        out.write(bytes);
    }

    void replace(Path file, byte[] bytes) throws IOException {
        Files.write(withFolder(file), bytes);
    }

    private static Path withFolder(Path file) throws IOException {
        Path folder = file.getParent();
        if (folder != null && !Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        return file;
    }

    @Override
    public void close() throws IOException {
        try {
            IOUtils.close(open.values().toArray(Closeable[]::new));
        } finally {
            stdout.flush();
        }
    }
}
