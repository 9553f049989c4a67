package dev.logledger.ledger.store.account;

import com.dynatrace.hash4j.hashing.Hashing;
import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import dev.logledger.ledger.store.key.LineMarks;
import dev.logledger.ledger.store.sqlite.Sql;
import dev.logledger.parse.bytes.BufferPool;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.bytes.Sha256;
import dev.logledger.parse.chunks.Chunk;
import dev.logledger.parse.chunks.Rewrite;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The bytes of blocks: compressed, or for a block with packed rows as a residue, which is the text without their values. */
public final class ArchiveTable {

    private static final int COMPRESSION_LEVEL = 1;

    /** A hash table this small stays in the CPU cache: it is 40% faster, for up to 15% more bytes. */
    private static final int HASH_LOG = 10;

    /** Puts the values of a block's packed rows back into its residue. */
    public interface Rebuilder {
        /** Fills all of {@code text}. Returns false if the residue is damaged. */
        boolean rebuild(Block block, byte[] residue, byte[] text);
    }

    /** What the bytes of a {@link Compressed} are. */
    public enum Form {
        ZSTD,
        /** Only to be stored, as it cannot be read without the database. */
        RESIDUE,
        /** The text itself, rebuilt from a residue. */
        PLAIN
    }

    private final Sql sql;
    private final Rebuilder rebuilder;

    ArchiveTable(Sql sql, Rebuilder rebuilder) {
        this.sql = sql;
        this.rebuilder = rebuilder;
    }

    /**
     * Returns the hash of a block that is or was packed, which is the same in each form of its text. It is made from a 64-bit
     * checksum, which finds any damage at an eighth of the cost of a SHA-256 of the text.
     */
    public static String digestOf(byte[] text, int length) {
        return Sha256.of(Bytes.of(length + " " + Hashing.komihash5_0().hashBytesToLong(text, 0, length)));
    }

    private static byte[] compress(byte[] bytes, int from, int to, BufferPool scratch) {
        byte[] room = scratch.take((int) Zstd.compressBound(to - from));
        try (ZstdCompressCtx zstd = new ZstdCompressCtx()) {
            zstd.setLevel(COMPRESSION_LEVEL).setHashLog(HASH_LOG);
            return Arrays.copyOf(room, zstd.compressByteArray(room, 0, room.length, bytes, from, to - from));
        } finally {
            scratch.giveBack(room);
        }
    }

    /**
     * A block's text as it is stored. It uses no database, so worker threads can compress and decompress it.
     *
     * @param length the length of the text
     * @param lineLengths null if the text is the source's own
     */
    public record Compressed(byte[] text, Form form, int length, byte @Nullable [] lineLengths) {
        public static Compressed of(Chunk chunk, BufferPool scratch) {
            return of(chunk, compress(chunk.bytes(), 0, chunk.length(), scratch), Form.ZSTD, scratch);
        }

        public static Compressed ofResidue(Chunk chunk, byte[] residue, BufferPool scratch) {
            return of(chunk, residue, Form.RESIDUE, scratch);
        }

        private static Compressed of(Chunk chunk, byte[] text, Form form, BufferPool scratch) {
            Rewrite rewrite = chunk.rewrite();
            byte[] lengths = null;
            if (rewrite != null) {
                int[] signed = rewrite.sourceLengths().clone();
                rewrite.erased().stream().forEach(line -> signed[line] = -signed[line]);
                lengths = compress(LineMarks.pack(signed), 0, signed.length * Integer.BYTES, scratch);
            }
            return new Compressed(text, form, chunk.length(), lengths);
        }

        /** Returns the text, or empty if it is damaged.
         *
         * @param checksHash whether to compare the text with the block's hash too
         * @param bytes receives the text, and is at least as long
         */
        public Optional<Chunk> decompress(Block block, boolean checksHash, byte[] bytes) {
            try {
                int count = expandInto(bytes);
                Block.Extent extent = block.extent();
                Rewrite rewrite = lineLengths == null
                        ? null
                        : rewriteOf(LineMarks.unpack(Zstd.decompress(lineLengths, extent.lineCount() * Integer.BYTES)));
                boolean fits =
                        count == length && (rewrite == null || rewrite.sourceLengths().length == extent.lineCount());
                return fits && (!checksHash || hasHash(block, bytes))
                        ? Optional.of(new Chunk(bytes, extent.start(), extent.end(), extent.provisional(), rewrite))
                        : Optional.empty();
            } catch (ZstdException damaged) {
                return Optional.empty();
            }
        }

        /** Hashing the compressed bytes proves as much as hashing the text, for a ninth of the work. */
        public String sha256() {
            return Sha256.of(text);
        }

        private int expandInto(byte[] bytes) {
            if (form == Form.PLAIN) {
                System.arraycopy(text, 0, bytes, 0, text.length);
                return text.length;
            }
            try (ZstdDecompressCtx zstd = new ZstdDecompressCtx()) {
                return zstd.decompressByteArray(bytes, 0, length, text, 0, text.length);
            }
        }

        /** A block that format 1 stored has the hash of its text. */
        private boolean hasHash(Block block, byte[] unpacked) {
            return (form == Form.ZSTD && sha256().equals(block.sha256()))
                    || digestOf(unpacked, length).equals(block.sha256())
                    || Sha256.of(unpacked, 0, length).equals(block.sha256());
        }

        private Rewrite rewriteOf(int[] signed) {
            BitSet erased = new BitSet();
            IntStream.range(0, signed.length).filter(line -> signed[line] < 0).forEach(erased::set);
            return new Rewrite(length, IntStream.of(signed).map(Math::abs).toArray(), erased);
        }
    }

    public void insert(Block block, Compressed compressed) {
        sql.update(
                "INSERT INTO " + (compressed.form == Form.RESIDUE ? "archive_residues" : "archive")
                        + " (block_id, zstd) VALUES (?, ?)",
                block.id(),
                compressed.text);
        if (compressed.lineLengths != null) {
            sql.update("INSERT INTO rewrites VALUES (?, ?, ?)", block.id(), compressed.length, compressed.lineLengths);
        }
    }

    /** Whether the archived text was redacted, or had lines erased. */
    public boolean isRewritten(Block block) {
        return sql.number("SELECT 1 FROM rewrites WHERE block_id = ?", block.id()) == 1;
    }

    /** A damaged residue gives an empty text, which does not decompress. */
    public Optional<Compressed> compressed(Block block) {
        return stored(block, "archive", Form.ZSTD)
                .or(() -> stored(block, "archive_residues", Form.RESIDUE).map(residue -> {
                    byte[] text = new byte[residue.length];
                    return new Compressed(
                            rebuilder.rebuild(block, residue.text, text) ? text : new byte[0],
                            Form.PLAIN,
                            residue.length,
                            residue.lineLengths);
                }));
    }

    public boolean holdsBytes(Block block) {
        return sql.number("SELECT typeof(zstd) != 'null' FROM archive WHERE block_id = ?", block.id()) == 1
                || isResidue(block);
    }

    /** Returns the block's text, or empty if it is not archived or no longer matches the block's hash. */
    public Optional<Chunk> text(Block block) {
        return compressed(block)
                .flatMap(compressed -> compressed.decompress(
                        block, true, compressed.form == Form.PLAIN ? compressed.text : new byte[compressed.length]));
    }

    /** Replaces a residue by the whole text, which no longer depends on any row. A damaged text stays a damaged one. */
    public void setWhole(Block block) {
        if (isResidue(block)) {
            byte[] text = compressed(block).orElseThrow().text;
            sql.update(
                    "INSERT INTO archive (block_id, zstd) VALUES (?, ?)",
                    block.id(),
                    compress(text, 0, text.length, new BufferPool()));
            sql.update("DELETE FROM archive_residues WHERE block_id = ?", block.id());
        }
    }

    public void delete(Block block) {
        sql.update("DELETE FROM archive WHERE block_id = ?", block.id());
        sql.update("DELETE FROM archive_residues WHERE block_id = ?", block.id());
        sql.update("DELETE FROM rewrites WHERE block_id = ?", block.id());
    }

    private boolean isResidue(Block block) {
        return sql.number("SELECT 1 FROM archive_residues WHERE block_id = ?", block.id()) == 1;
    }

    private Optional<Compressed> stored(Block block, String table, Form form) {
        return sql.first(
                "SELECT zstd, coalesce(byte_count, ?2), line_lengths FROM " + table
                        + " LEFT JOIN rewrites USING (block_id) WHERE block_id = ?1 AND zstd NOT NULL",
                row -> new Compressed(row.getBytes(1), form, row.getInt(2), row.getBytes(3)),
                block.id(),
                block.extent().byteCount());
    }
}
