package dev.logledger.spark.plan;

import dev.logledger.parse.bytes.BulkInputStream;
import dev.logledger.parse.decoding.Decoding;
import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.apache.commons.io.function.IOConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;

/**
 * A file that is opened once and read several times. It keeps the first bytes in memory, because every range looks at
 * them more than once, and an object store needs a request for each open and each step back.
 */
final class OpenFile implements Closeable {
    /** This covers what detection reads, unless a file starts with a long run of NULs. */
    private static final int MOST_KEPT = 2 << 20;

    private final InputStream source;
    private final IOConsumer<Long> seek;
    private final long size;
    private long sourceOffset;
    private byte[] kept = {};
    private int keptLength;

    private OpenFile(InputStream source, IOConsumer<Long> seek, long size) {
        this.source = source;
        this.seek = seek;
        this.size = size;
    }

    /** Local files bypass Hadoop, whose checksum files go stale as a log grows, and which cannot open every name. */
    static OpenFile of(LogFile file, Configuration hadoop) throws IOException {
        if (file.isLocal()) {
            FileChannel channel = FileChannel.open(java.nio.file.Path.of(file.uri()));
            return new OpenFile(Channels.newInputStream(channel), channel::position, file.size());
        }
        Path path = new Path(file.uri());
        FSDataInputStream in = path.getFileSystem(hadoop).open(path);
        return new OpenFile(in, in::seek, file.size());
    }

    /** Returns the raw bytes from {@code offset} on. Closing the stream leaves the file open. */
    InputStream bytes(long offset) {
        return new View(offset);
    }

    /** Returns the decoded text. {@code offset} must be 0 unless the file needs no decoding. */
    InputStream text(Charset encoding, long offset) throws IOException {
        return offset > 0 ? bytes(offset) : Decoding.text(bytes(0), encoding);
    }

    /** Returns the text {@code [from, to)} as a stream that closes this file too. */
    InputStream handOver(Charset encoding, long from, long to) throws IOException {
        return new FilterInputStream(LogFile.limit(text(encoding, from), to - from)) {
            @Override
            public void close() throws IOException {
                try (source) {
                    super.close();
                }
            }
        };
    }

    @Override
    public void close() throws IOException {
        source.close();
    }

    private int readAt(long offset, byte[] buffer, int start, int length) throws IOException {
        if (offset < keptLength) {
            int count = (int) Math.min(length, keptLength - offset);
            System.arraycopy(kept, (int) offset, buffer, start, count);
            return count;
        }
        if (offset != sourceOffset) {
            seek.accept(offset);
            sourceOffset = offset;
        }
        int count = source.read(buffer, start, length);
        sourceOffset += Math.max(count, 0);
        if (count > 0 && offset == keptLength && count <= MOST_KEPT - keptLength) {
            keep(buffer, start, count);
        }
        return count;
    }

    private void keep(byte[] buffer, int start, int count) {
        if (keptLength + count > kept.length) {
            kept = Arrays.copyOf(kept, Math.min(MOST_KEPT, 2 * (keptLength + count)));
        }
        System.arraycopy(buffer, start, kept, keptLength, count);
        keptLength += count;
    }

    private final class View extends BulkInputStream {
        private long offset;

        View(long offset) {
            this.offset = offset;
        }

        @Override
        public int read(byte[] buffer, int start, int length) throws IOException {
            if (length == 0) {
                return 0;
            }
            int count = offset < size ? readAt(offset, buffer, start, (int) Math.min(length, size - offset)) : -1;
            offset += Math.max(count, 0);
            return count;
        }
    }
}
