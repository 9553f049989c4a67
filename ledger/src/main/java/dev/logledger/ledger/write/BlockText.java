package dev.logledger.ledger.write;

import dev.logledger.ledger.store.ArchiveTable;
import dev.logledger.ledger.store.BlocksTable;
import dev.logledger.parse.bytes.BufferPool;
import dev.logledger.parse.chunks.Chunk;
import org.jspecify.annotations.Nullable;

/**
 * What is stored of a block's text.
 *
 * @param archived null if only the marks are kept
 * @param sha256 the hash of the archived bytes if there are any; otherwise of the marks, since a plain hash would confirm a
 *     guess at the text
 */
public record BlockText(BlocksTable.Marks marks, ArchiveTable.@Nullable Packed archived, String sha256) {
    static BlockText marksOnly(int[] marks) {
        BlocksTable.Marks unchained = BlocksTable.Marks.of(marks);
        return new BlockText(unchained, null, unchained.sha256());
    }

    public static BlockText archived(int[] marks, Chunk text, BufferPool scratch) {
        ArchiveTable.Packed packed = ArchiveTable.Packed.of(text, scratch);
        return new BlockText(BlocksTable.Marks.of(marks), packed, packed.sha256());
    }
}
