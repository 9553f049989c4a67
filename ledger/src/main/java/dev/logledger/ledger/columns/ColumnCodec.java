package dev.logledger.ledger.columns;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdException;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.text.LogledgerException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Turns a column into bytes and back. Numbers are stored as their distance from the least, in planes: all lowest bytes,
 * then all second bytes, and so on as far as any is needed. A column of texts is its codes in planes, the texts' lengths,
 * and the texts. zstd then compresses the whole. Not thread-safe.
 */
final class ColumnCodec {
    /** A negative level only removes repeats, which is several times quicker on the planes that have none. */
    private static final int COMPRESSION_LEVEL = -1;

    private static final int HEADER_BYTES = 128;

    private ByteBuffer plain = ByteBuffer.allocate(0);
    private byte[] compressed = {};
    private long[] scratch = {};

    /** Ids and times rise slowly, so each is stored as its difference from the one before. */
    byte[] encode(long[] values, int count, Column column) {
        boolean isRising = (column == Column.ID || column == Column.TIMESTAMP) && count > 0;
        Bounds bounds = boundsOf(values, count);
        start(Long.BYTES * count);
        plain.putLong(bounds.least()).putLong(bounds.greatest()).put((byte) (isRising ? 1 : 0));
        if (isRising) {
            plain.putLong(values[0]);
            long[] steps = scratch(count);
            steps[0] = 0;
            for (int i = 1; i < count; i++) {
                steps[i] = values[i] - values[i - 1];
            }
            putNumbers(steps, count, boundsOf(steps, count));
        } else {
            putNumbers(values, count, bounds);
        }
        return compress();
    }

    Bounds decode(byte[] bytes, long[] values, int count) {
        decompress(bytes);
        Bounds bounds = new Bounds(plain.getLong(), plain.getLong());
        boolean isRising = plain.get() == 1;
        long first = isRising ? plain.getLong() : 0;
        getNumbers(values, count);
        if (isRising) {
            accumulate(values, count, first);
        }
        return bounds;
    }

    byte[] encode(TextColumn column, int count) {
        Texts texts = column.texts();
        start(Integer.BYTES * (count + texts.size()) + texts.byteCount());
        plain.putInt(texts.size());
        for (int plane = 0; plane < planesFor(texts.size() - 1); plane++) {
            putPlane(column.codes, count, Byte.SIZE * plane);
        }
        long[] lengths = scratch(texts.size());
        for (int code = 0; code < texts.size(); code++) {
            lengths[code] = texts.end(code) - texts.start(code);
        }
        putNumbers(lengths, texts.size(), boundsOf(lengths, texts.size()));
        plain.put(texts.bytes(), 0, texts.byteCount());
        return compress();
    }

    void decode(byte[] bytes, TextColumn column, int count) {
        decompress(bytes);
        column.reserve(count);
        int texts = plain.getInt();
        Arrays.fill(column.codes, 0, count, 0);
        for (int plane = 0; plane < planesFor(texts - 1); plane++) {
            addPlane(plain.array(), skip(count), column.codes, count, Byte.SIZE * plane);
        }
        getNumbers(scratch(texts), texts);
        column.texts().set(scratch, texts, plain);
    }

    private static Bounds boundsOf(long[] values, int count) {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            if (values[i] < least || values[i] > greatest) {
                least = Math.min(least, values[i]);
                greatest = Math.max(greatest, values[i]);
            }
        }
        return new Bounds(least, greatest);
    }

    private static int planesFor(long distance) {
        return (Long.SIZE + Byte.SIZE - 1 - Long.numberOfLeadingZeros(distance)) / Byte.SIZE;
    }

    /** An absent value among others is stored as one past the greatest, so that it widens nothing. Distances may wrap around. */
    private void putNumbers(long[] values, int count, Bounds bounds) {
        boolean isMixed = bounds.least() == Batch.ABSENT && bounds.greatest() != Batch.ABSENT;
        long least = isMixed
                ? Arrays.stream(values, 0, count)
                        .filter(value -> value != Batch.ABSENT)
                        .min()
                        .orElseThrow()
                : bounds.least();
        long absent = isMixed ? bounds.greatest() + 1 : Batch.ABSENT;
        int planes = planesFor((isMixed ? absent : bounds.greatest()) - least);
        plain.put((byte) planes).putLong(least).putLong(absent);
        for (int plane = 0; plane < planes; plane++) {
            putPlane(values, count, least, absent, Byte.SIZE * plane);
        }
    }

    private void getNumbers(long[] values, int count) {
        int planes = plain.get();
        Arrays.fill(values, 0, count, plain.getLong());
        long absent = plain.getLong();
        for (int plane = 0; plane < planes; plane++) {
            addPlane(plain.array(), skip(count), values, count, Byte.SIZE * plane);
        }
        for (int i = 0; absent != Batch.ABSENT && i < count; i++) {
            values[i] = values[i] == absent ? Batch.ABSENT : values[i];
        }
    }

    private void putPlane(long[] values, int count, long least, long absent, int shift) {
        byte[] out = plain.array();
        int at = skip(count);
        for (int i = 0; i < count; i++) {
            out[at + i] = (byte) ((values[i] == Batch.ABSENT ? absent : values[i]) - least >>> shift);
        }
    }

    private void putPlane(int[] codes, int count, int shift) {
        byte[] out = plain.array();
        int at = skip(count);
        for (int i = 0; i < count; i++) {
            out[at + i] = (byte) (codes[i] >>> shift);
        }
    }

    private static void addPlane(byte[] in, int at, long[] values, int count, int shift) {
        for (int i = 0; i < count; i++) {
            values[i] += (in[at + i] & 0xffL) << shift;
        }
    }

    private static void addPlane(byte[] in, int at, int[] codes, int count, int shift) {
        for (int i = 0; i < count; i++) {
            codes[i] |= (in[at + i] & 0xff) << shift;
        }
    }

    private static void accumulate(long[] steps, int count, long first) {
        long sum = first;
        for (int i = 0; i < count; i++) {
            sum += steps[i];
            steps[i] = sum;
        }
    }

    /** Moves past some bytes, and returns where they start. */
    private int skip(int count) {
        return plain.position(plain.position() + count).position() - count;
    }

    private void start(int bytes) {
        if (plain.capacity() < bytes + HEADER_BYTES) {
            plain = ByteBuffer.allocate(bytes + bytes / 4 + HEADER_BYTES);
        }
        plain.clear();
    }

    private byte[] compress() {
        int bound = (int) Zstd.compressBound(plain.position());
        compressed = compressed.length < bound ? new byte[bound + bound / 4] : compressed;
        try (ZstdCompressCtx zstd = new ZstdCompressCtx()) {
            zstd.setLevel(COMPRESSION_LEVEL).setChecksum(true);
            return Arrays.copyOf(
                    compressed, zstd.compressByteArray(compressed, 0, bound, plain.array(), 0, plain.position()));
        }
    }

    private void decompress(byte[] bytes) {
        long length = bytes.length == 0 ? -1 : Zstd.getFrameContentSize(bytes);
        if (length <= 0 || length > Integer.MAX_VALUE / 2) {
            throw damaged();
        }
        start((int) length);
        try {
            Zstd.decompressByteArray(plain.array(), 0, (int) length, bytes, 0, bytes.length);
        } catch (ZstdException e) {
            throw damaged();
        }
        plain.limit((int) length);
    }

    private long[] scratch(int count) {
        scratch = scratch.length < count ? new long[count + count / 4] : scratch;
        return scratch;
    }

    private static LogledgerException damaged() {
        return new LogledgerException(
                "The database's summaries are damaged; 'logledger summarize' makes them again from the rows.");
    }
}
