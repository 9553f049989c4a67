package dev.logledger.parse.files;

import dev.logledger.parse.text.LogledgerException;
import dev.logledger.parse.text.Typography;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Function;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Reads pipeline and server configuration files, within size limits. */
public final class ConfigFiles {
    /** A server's configuration may include maps of redirects or addresses. */
    private static final int LARGEST_MIB = 16;
    /** A parsed pipeline takes about a hundred times its file's size in memory. */
    private static final int LARGEST_PIPELINE_MIB = 1;

    private ConfigFiles() {}

    public static String read(Path file) {
        return read(file, LARGEST_MIB);
    }

    /** Reads and compiles a pipeline or format file, adding the file's name to any error. */
    public static <T> T compile(Path file, Function<String, T> compiler) {
        String text = read(file, LARGEST_PIPELINE_MIB);
        try {
            return compiler.apply(text);
        } catch (LogledgerException e) {
            throw new LogledgerException(file + ", " + e.getMessage() + Typography.advice(text), e);
        }
    }

    private static String read(Path file, int largestMib) {
        int largest = largestMib << 20;
        try (BOMInputStream in = BOMInputStream.builder()
                .setInputStream(new Input(file, true).open(InputStream.nullInputStream()))
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get()) {
            byte[] bytes = in.readNBytes(largest + 1);
            if (bytes.length > largest) {
                throw new IOException(
                        "it is over the limit of " + largestMib + " MiB; check that this is the config, and not a log");
            }
            return new String(bytes, Objects.requireNonNullElse(in.getBOMCharsetName(), "UTF-8"));
        } catch (IOException e) {
            throw LogledgerException.cannot("read " + file, e);
        }
    }
}
