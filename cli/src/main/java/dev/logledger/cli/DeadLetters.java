package dev.logledger.cli;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.files.FileAccess;
import dev.logledger.parse.files.PrivateFiles;
import dev.logledger.parse.row.Reject;
import dev.logledger.parse.text.LogledgerException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.regex.Pattern;

/** Writes rejects as {@code LINE_NO<tab>BYTES}. */
final class DeadLetters implements AutoCloseable {
    private static final Pattern OWN_START = Pattern.compile("\\d+\\t");

    private final Path path;
    private final OutputStream out;

    /** Opens the file, refusing to overwrite anything but an earlier dead-letter file. */
    DeadLetters(Path path, List<Path> inputs) {
        this.path = path;
        try {
            if (Files.isRegularFile(path) && PrivateFiles.isAmong(path, inputs)) {
                throw new LogledgerException(path + " is an input; name another file with --dead-letter.");
            }
            PrivateFiles.refuseToOverwrite(path, OWN_START, inputs, "--dead-letter");
            out = new BufferedOutputStream(
                    Channels.newOutputStream(FileAccess.OWNER_ONLY.open(path, StandardOpenOption.TRUNCATE_EXISTING)));
        } catch (IOException e) {
            throw failure(e);
        }
    }

    static void write(OutputStream out, long lineNo, byte[] raw) throws IOException {
        out.write(Bytes.of(lineNo + "\t"));
        out.write(raw);
        out.write('\n');
    }

    void add(List<Reject> rejects) {
        try {
            for (Reject reject : rejects) {
                write(out, reject.lineNo(), reject.raw());
            }
            out.flush();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try {
            out.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private LogledgerException failure(IOException cause) {
        return LogledgerException.cannot("write " + path, cause);
    }
}
