package dev.logledger.spark.plan;

import dev.logledger.parse.input.Decoding;
import dev.logledger.parse.text.LogledgerException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.net.URI;
import java.nio.charset.Charset;
import java.time.Instant;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;

/**
 * A file as it was listed. What is appended to it later is not read.
 *
 * @param named whether the user named it, as opposed to a folder or a glob that holds it
 */
public record LogFile(URI uri, long size, Instant modifiedAt, boolean named) implements Serializable {
    /** Local files go without Hadoop's checksum files, which go stale as a log grows and allow no colon in a name. */
    static FileSystem systemOf(Path path, Configuration hadoop) throws IOException {
        FileSystem system = path.getFileSystem(hadoop);
        return system instanceof LocalFileSystem local ? local.getRawFileSystem() : system;
    }

    /** As users see it: the path of a local file, else the URI. */
    public String name() {
        return "file".equals(uri.getScheme()) ? uri.getPath() : new Path(uri).toString();
    }

    public LogledgerException changed() {
        return new LogledgerException(name()
                + " was rotated or rewritten while it was being read; run again, best on files that are closed.");
    }

    /** Hadoop has one exception for a local file that is missing and for one that is forbidden. */
    boolean isGone(Configuration hadoop) throws IOException {
        Path path = new Path(uri);
        return !systemOf(path, hadoop).exists(path);
    }

    InputStream open(Configuration hadoop, long offset) throws IOException {
        Path path = new Path(uri);
        FSDataInputStream in = systemOf(path, hadoop).open(path);
        try {
            in.seek(offset);
        } catch (IOException e) {
            in.close();
            throw e;
        }
        return limit(in, size - offset);
    }

    /** Decompressed, and converted if it is UTF-16. Only a plain file can be opened past its start. */
    InputStream openText(Configuration hadoop, Charset encoding, long offset) throws IOException {
        InputStream raw = open(hadoop, offset);
        try {
            return offset > 0 ? raw : Decoding.text(raw, encoding);
        } catch (IOException e) {
            raw.close();
            throw e;
        }
    }

    static InputStream limit(InputStream in, long bytes) throws IOException {
        return BoundedInputStream.builder()
                .setInputStream(in)
                .setMaxCount(bytes)
                .get();
    }
}
