package dev.logledger.parse.bytes;

import java.io.IOException;
import java.io.InputStream;

/** An input stream whose subclasses implement only the bulk {@code read}. */
public abstract class BulkInputStream extends InputStream {
    protected BulkInputStream() {}

    @Override
    public final int read() throws IOException {
        byte[] one = new byte[1];
        return readNBytes(one, 0, 1) == 1 ? one[0] & 0xff : -1;
    }

    @Override
    public abstract int read(byte[] buffer, int from, int length) throws IOException;
}
