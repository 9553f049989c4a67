package dev.logledger.ledger.source;

import dev.logledger.parse.bytes.BulkInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Drops a stream's trailing NULs, which are the unwritten part of a preallocated file. NULs are held back until text
 * follows them.
 */
public final class WithoutFinalNuls extends BulkInputStream {

    private final InputStream in;

    /** The number of NULs just read, which are emitted only if text follows. */
    private long heldNuls;

    /** The number of NULs to emit, followed by {@code dueText}, before reading further. */
    private long dueNuls;

    private ByteBuffer dueText = ByteBuffer.allocate(0);

    public WithoutFinalNuls(InputStream in) {
        this.in = in;
    }

    /** The position after the last byte that is not a NUL. */
    static int endOfText(byte[] bytes, int from, int to) {
        int end = to;
        while (end > from && bytes[end - 1] == 0) {
            end--;
        }
        return end;
    }

    @Override
    public int read(byte[] buffer, int from, int length) throws IOException {
        while (dueNuls == 0 && !dueText.hasRemaining()) {
            int count = in.read(buffer, from, length);
            if (count <= 0) {
                return count;
            }
            int end = endOfText(buffer, from, from + count);
            if (end > from && heldNuls == 0) {
                heldNuls = from + count - end;
                return end - from;
            }
            if (end > from) {
                dueNuls = heldNuls;
                dueText = ByteBuffer.wrap(Arrays.copyOfRange(buffer, from, end));
                heldNuls = 0;
            }
            heldNuls += from + count - end;
        }
        int count = (int) Math.min(length, dueNuls > 0 ? dueNuls : dueText.remaining());
        if (dueNuls > 0) {
            Arrays.fill(buffer, from, from + count, (byte) 0);
            dueNuls -= count;
        } else {
            dueText.get(buffer, from, count);
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
