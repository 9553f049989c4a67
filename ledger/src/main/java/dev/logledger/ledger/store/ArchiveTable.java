package dev.logledger.ledger.store;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdException;
import dev.logledger.parse.input.BufferPool;
import dev.logledger.parse.text.Sha256;
import java.util.Arrays;
import java.util.Optional;

/** Each block's bytes, compressed, or else its {@link LineMarks}. */
public final class ArchiveTable {
    private static final int COMPRESSION_LEVEL = 1;

    /** A table of matches this small stays in the processor's cache: a third quicker, for a tenth more bytes. */
    private static final int HASH_LOG = 11;

    /** What is kept of a block. */
    public record Entry(byte[] content, boolean holdsBytes) {
        /** Needs no database, so workers make it. {@code scratch} lends room for the compressor. */
        public static Entry of(byte[] bytes, int length, boolean keepsRaw, BufferPool scratch) {
            if (!keepsRaw) {
                return new Entry(LineMarks.of(bytes, length), false);
            }
            byte[] room = scratch.take((int) Zstd.compressBound(length));
            try (ZstdCompressCtx zstd = new ZstdCompressCtx()) {
                zstd.setLevel(COMPRESSION_LEVEL).setHashLog(HASH_LOG);
                return new Entry(
                        Arrays.copyOf(room, zstd.compressByteArray(room, 0, room.length, bytes, 0, length)), true);
            } finally {
                scratch.giveBack(room);
            }
        }
    }

    private final Sql sql;

    ArchiveTable(Sql sql) {
        this.sql = sql;
    }

    public void put(Block block, Entry entry) {
        sql.update(
                "INSERT OR REPLACE INTO archive VALUES (?, ?, ?)",
                block.id(),
                entry.holdsBytes ? null : entry.content,
                entry.holdsBytes ? entry.content : null);
    }

    public boolean holdsBytes(Block block) {
        return sql.number("SELECT typeof(zstd) != 'null' FROM archive WHERE block_id = ?", block.id()) == 1;
    }

    /** Empty if the bytes are not kept, or no longer have the block's hash. */
    public Optional<byte[]> bytes(Block block) {
        try {
            return sql.first("SELECT zstd FROM archive WHERE block_id = ?", row -> row.getBytes(1), block.id())
                    .map(compressed ->
                            Zstd.decompress(compressed, block.extent().byteCount()))
                    .filter(bytes -> Sha256.of(bytes).equals(block.hashes().own()));
        } catch (ZstdException damaged) {
            return Optional.empty();
        }
    }

    public Optional<byte[]> lineMarks(Block block) {
        return sql.first("SELECT line_marks FROM archive WHERE block_id = ?", row -> row.getBytes(1), block.id());
    }

    void delete(Block block) {
        sql.update("DELETE FROM archive WHERE block_id = ?", block.id());
    }
}
