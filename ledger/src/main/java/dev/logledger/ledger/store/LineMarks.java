package dev.logledger.ledger.store;

import dev.logledger.parse.bytes.Bytes;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * Makes marks: four bytes by which a line is recognised, also after its text is gone. A mark is the line's CRC, scrambled
 * with the database's key. An instance serves one thread.
 */
public final class LineMarks {

    /** A longer line is marked by its start, since it may span several blocks. */
    public static final int MARKED_BYTES = 1 << 20;

    private final DigestKey key;
    private final CRC32C crc = new CRC32C();
    private final ByteBuffer checksum = ByteBuffer.allocate(Integer.BYTES);

    public LineMarks(DigestKey key) {
        this.key = key;
    }

    /** Takes a line without its leading NULs and its line feed. */
    public int ofLine(byte[] bytes, int from, int to) {
        crc.reset();
        crc.update(bytes, from, Math.min(to - from, MARKED_BYTES));
        return ofCrc((int) crc.getValue());
    }

    public int ofCrc(int value) {
        return key.scramble(checksum.putInt(0, value).array());
    }

    /** The marks of the first so many lines in {@code bytes[0, length)}. */
    public int[] ofLines(byte[] bytes, int length, int lines) {
        int[] marks = new int[lines];
        int at = 0;
        for (int line = 0; line < lines; line++) {
            int start = Bytes.skip(bytes, at, length, 0);
            int end = Bytes.indexOf(bytes, start, length, '\n');
            marks[line] = ofLine(bytes, start, end);
            at = Math.min(end + 1, length);
        }
        return marks;
    }

    public static byte[] pack(int... marks) {
        ByteBuffer packed = ByteBuffer.allocate(marks.length * Integer.BYTES);
        packed.asIntBuffer().put(marks);
        return packed.array();
    }

    public static int[] unpack(byte[] packed) {
        int[] marks = new int[packed.length / Integer.BYTES];
        ByteBuffer.wrap(packed).asIntBuffer().get(marks);
        return marks;
    }
}
