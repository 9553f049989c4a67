package dev.logledger.parse.bytes;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** A thread-safe pool of large arrays. Reusing them saves the garbage collector from moving and clearing them. */
public final class BufferPool {
    private final Queue<byte[]> free = new ConcurrentLinkedQueue<>();

    /** Returns an array of at least {@code size} bytes, which may hold old data. */
    public byte[] take(int size) {
        byte[] buffer = free.poll();
        return buffer != null && buffer.length >= size ? buffer : new byte[size];
    }

    public void giveBack(byte[] buffer) {
        free.add(buffer);
    }
}
