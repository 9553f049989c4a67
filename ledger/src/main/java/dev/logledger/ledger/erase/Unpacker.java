package dev.logledger.ledger.erase;

import dev.logledger.ledger.store.ArchiveTable;
import dev.logledger.ledger.store.Block;
import dev.logledger.parse.bytes.BufferPool;
import dev.logledger.parse.chunks.Chunk;
import dev.logledger.parse.chunks.Chunking;
import dev.logledger.parse.text.LogledgerException;
import java.util.function.Function;

/** Unpacks archived blocks into buffers that are used again, which spares the garbage collector gigabytes. Thread-safe. */
final class Unpacker {
    private final BufferPool buffers = new BufferPool();

    /** The work must not keep the text. */
    <T> T with(Block block, ArchiveTable.Packed packed, boolean checksHash, Function<Chunk, T> work) {
        byte[] buffer = buffers.take(Math.max(packed.length(), Chunking.DEFAULT.bytes()));
        T result = work.apply(packed.unpack(block, checksHash, buffer).orElseThrow(() -> damaged(block)));
        buffers.giveBack(buffer);
        return result;
    }

    private static LogledgerException damaged(Block block) {
        return new LogledgerException("The archive of source " + block.sourceId() + " is damaged from line "
                + block.extent().firstLine()
                + ", so it cannot be searched; load its file with --replace, or erase it with --source.");
    }
}
