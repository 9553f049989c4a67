package dev.logledger.parse.chunks;

import java.io.IOException;

/** Bytes that may pause, as a pipe does. */
public interface ByteSource {
    /** How many bytes were read: 0 during a pause, -1 at the end. */
    int read(byte[] buffer, int from, int length) throws IOException;
}
