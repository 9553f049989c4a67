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
 * then all second bytes, and so on as far as any is needed. A column of texts is its codes, the texts' lengths, and the
 * texts. zstd then compresses the whole. Not thread-safe.
 */
final class ColumnCodec {
    /** A negative level only removes repeats, which is several times quicker on the planes that have none. */
    private static final int COMPRESSION_LEVEL = -1;

    private static final int HEADER_BYTES = 64;

    private ByteBuffer plain = ByteBuffer.allocate(0);
    private byte[] compressed = {};
    private long[] scratch = {};

    /** Ids and times rise slowly, so each is stored as its difference from the one before. */
    byte[] encode(long[] values, int count, Column column) {
        boolean isRising = column == Column.ID || column == Column.TIMESTAMP;
        start(Long.BYTES * count);
        long first = isRising && count > 0 ? values[0] : 0;
        plain.put((byte) (isRising ? 1 : 0)).putLong(first);
        long[] stored = values;
        if (isRising) {
            stored = scratch(count);
            for (int i = 0; i < count; i++) {
                stored[i] = values[i] - (i == 0 ? first : values[i - 1]);
            }
        }
        putPlanes(stored, count);
        return compress();
    }

    void decode(byte[] bytes, long[] values, int count) {
        decompress(bytes);
        boolean isRising = plain.get() == 1;
        long sum = plain.getLong();
        getPlanes(values, count);
        for (int i = 0; isRising && i < count; i++) {
            sum += values[i];
            values[i] = sum;
        }
    }

    byte[] encode(TextColumn column, int count) {
        Texts texts = column.texts();
        start(Integer.BYTES * (count + texts.size()) + texts.byteCount());
        long[] values = scratch(Math.max(count, texts.size()));
        for (int i = 0; i < count; i++) {
            values[i] = column.codes[i];
        }
        putPlanes(values, count);
        for (int code = 0; code < texts.size(); code++) {
            values[code] = texts.end(code) - texts.start(code);
        }
        plain.putInt(texts.size());
        putPlanes(values, texts.size());
        plain.put(texts.bytes(), 0, texts.byteCount());
        return compress();
    }

    void decode(byte[] bytes, TextColumn column, int count) {
        decompress(bytes);
        column.reserve(count);
        long[] values = scratch(count);
        getPlanes(values, count);
        for (int i = 0; i < count; i++) {
            column.codes[i] = (int) values[i];
        }
        int texts = plain.getInt();
        getPlanes(scratch(texts), texts);
        column.texts().set(scratch, texts, plain);
    }

    /** An absent value is stored as one past the greatest, so that it widens nothing. Differences may wrap around. */
    private void putPlanes(long[] values, int count) {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        boolean hasAbsent = false;
        for (int i = 0; i < count; i++) {
            hasAbsent |= values[i] == Batch.ABSENT;
            least = values[i] == Batch.ABSENT ? least : Math.min(least, values[i]);
            greatest = Math.max(greatest, values[i]);
        }
        least = greatest == Batch.ABSENT ? Batch.ABSENT : least;
        long absent = greatest == Batch.ABSENT || !hasAbsent ? greatest : greatest + 1;
        int planes = (Long.SIZE + Byte.SIZE - 1 - Long.numberOfLeadingZeros(absent - least)) / Byte.SIZE;
        plain.put((byte) planes).putLong(least).putLong(absent == greatest ? Batch.ABSENT : absent);
        for (int plane = 0; plane < planes; plane++) {
            putPlane(values, count, least, absent, Byte.SIZE * plane);
        }
    }

    private void putPlane(long[] values, int count, long least, long absent, int shift) {
        byte[] out = plain.array();
        int at = plain.position();
        for (int i = 0; i < count; i++) {
            out[at + i] = (byte) ((values[i] == Batch.ABSENT ? absent : values[i]) - least >>> shift);
        }
        plain.position(at + count);
    }

    private void getPlanes(long[] values, int count) {
        int planes = plain.get();
        Arrays.fill(values, 0, count, plain.getLong());
        long absent = plain.getLong();
        for (int plane = 0; plane < planes; plane++) {
            addPlane(plain.array(), plain.position(), values, count, Byte.SIZE * plane);
            plain.position(plain.position() + count);
        }
        for (int i = 0; absent != Batch.ABSENT && i < count; i++) {
            values[i] = values[i] == absent ? Batch.ABSENT : values[i];
        }
    }

    private static void addPlane(byte[] in, int at, long[] values, int count, int shift) {
        for (int i = 0; i < count; i++) {
            values[i] += (in[at + i] & 0xffL) << shift;
        }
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
