package dev.logledger.ledger.store;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdException;
import dev.logledger.parse.bytes.BufferPool;
import dev.logledger.parse.bytes.Sha256;
import java.util.Arrays;
import java.util.Optional;

/** The bytes of blocks, compressed. */
public final class ArchiveTable {

    private static final int COMPRESSION_LEVEL = 1;

    /** A hash table this small stays in the CPU cache: a third faster, for a tenth more bytes. */
    private static final int HASH_LOG = 11;

    private final Sql sql;

    ArchiveTable(Sql sql) {
        this.sql = sql;
    }

    /** Compresses with a buffer borrowed from {@code scratch}. Uses no database, so worker threads can call it. */
    public static byte[] compress(byte[] bytes, int from, int to, BufferPool scratch) {
        byte[] room = scratch.take((int) Zstd.compressBound(to - from));
        try (ZstdCompressCtx zstd = new ZstdCompressCtx()) {
            zstd.setLevel(COMPRESSION_LEVEL).setHashLog(HASH_LOG);
            return Arrays.copyOf(room, zstd.compressByteArray(room, 0, room.length, bytes, from, to - from));
        } finally {
            scratch.giveBack(room);
        }
    }

    public void insert(Block block, byte[] compressed) {
        sql.update("INSERT INTO archive (block_id, zstd) VALUES (?, ?)", block.id(), compressed);
    }

    public boolean holdsBytes(Block block) {
        return sql.number("SELECT typeof(zstd) != 'null' FROM archive WHERE block_id = ?", block.id()) == 1;
    }

    /** Returns the block's bytes, or empty if they are not archived or no longer match the block's hash. */
    public Optional<byte[]> bytes(Block block) {
        try {
            return sql.first("SELECT zstd FROM archive WHERE block_id = ?", row -> row.getBytes(1), block.id())
                    .map(compressed ->
                            Zstd.decompress(compressed, block.extent().byteCount()))
                    .filter(bytes -> Sha256.of(bytes).equals(block.sha256()));
        } catch (ZstdException damaged) {
            return Optional.empty();
        }
    }

    public void delete(Block block) {
        sql.update("DELETE FROM archive WHERE block_id = ?", block.id());
    }
}
