package dev.logledger.ledger.load;

import static java.util.Objects.requireNonNull;

import dev.logledger.ledger.source.InputText;
import dev.logledger.ledger.source.SourceBytes;
import dev.logledger.ledger.store.Block;
import dev.logledger.parse.bytes.BulkInputStream;
import dev.logledger.parse.text.LogledgerException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The text of consecutive blocks, from the archive or a file, addressed by the source's offsets. */
final class StoredText implements InputText {
    private final NavigableMap<Long, Block> blocks = new TreeMap<>();
    private final SourceBytes bytes;

    StoredText(List<Block> consecutive, SourceBytes bytes) {
        consecutive.forEach(block -> blocks.put(block.extent().offset(), block));
        this.bytes = bytes;
    }

    @Override
    public InputStream openAt(long offset) {
        return new BulkInputStream() {
            private long position = offset;
            private ByteBuffer current = ByteBuffer.allocate(0);

            @Override
            public int read(byte[] buffer, int at, int length) {
                if (!current.hasRemaining()) {
                    Block block = blockAt(position);
                    if (position >= block.extent().end().offset()) {
                        return -1;
                    }
                    current = ByteBuffer.wrap(bytesOf(block))
                            .position((int) (position - block.extent().offset()));
                }
                int count = Math.min(length, current.remaining());
                current.get(buffer, at, count);
                position += count;
                return count;
            }
        };
    }

    @Override
    public Instant modifiedAt(long offset) {
        return blockAt(offset - 1).modifiedAt();
    }

    private Block blockAt(long offset) {
        return requireNonNull(blocks.floorEntry(offset)).getValue();
    }

    private byte[] bytesOf(Block block) {
        return bytes.of(block)
                .orElseThrow(() -> new LogledgerException(
                        "Cannot replay, so nothing was changed: " + bytes.whyMissing(block) + "."));
    }
}
