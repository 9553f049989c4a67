package dev.logledger.parse.chunks;

import java.io.IOException;

/** A source of bytes that may have none available for a while, such as a pipe. */
public interface ByteSource {
    /** Returns the number of bytes read: 0 during a pause, -1 at the end. */
    int read(byte[] buffer, int from, int length) throws IOException;
}
