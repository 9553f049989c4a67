package dev.logledger.ledger.write;

import dev.logledger.ledger.store.ArchiveTable;
import dev.logledger.ledger.store.BlocksTable;
import dev.logledger.parse.bytes.BufferPool;
import dev.logledger.parse.bytes.Sha256;
import org.jspecify.annotations.Nullable;

/**
 * What is stored of a block's text.
 *
 * @param archived the compressed bytes; null if only the marks are kept
 * @param sha256 the hash of the bytes if they are archived; otherwise of the marks, since a plain hash would confirm a
 *     guess at the text
 */
public record BlockText(BlocksTable.Marks marks, byte @Nullable [] archived, String sha256) {
    static BlockText marksOnly(int[] marks) {
        BlocksTable.Marks unchained = BlocksTable.Marks.of(marks);
        return new BlockText(unchained, null, unchained.sha256());
    }

    static BlockText archived(int[] marks, byte[] bytes, int from, int to, BufferPool scratch) {
        return new BlockText(
                BlocksTable.Marks.of(marks),
                ArchiveTable.compress(bytes, from, to, scratch),
                Sha256.of(bytes, from, to));
    }
}
