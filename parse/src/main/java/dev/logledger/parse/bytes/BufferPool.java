package dev.logledger.parse.bytes;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Large arrays that go round between threads, so that the collector never has to move or clear them. */
public final class BufferPool {
    private final Queue<byte[]> free = new ConcurrentLinkedQueue<>();

    /** An array of at least this size, holding anything. */
    public byte[] take(int size) {
        byte[] buffer = free.poll();
        return buffer != null && buffer.length >= size ? buffer : new byte[size];
    }

    public void giveBack(byte[] buffer) {
        free.add(buffer);
    }
}
