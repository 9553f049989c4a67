package dev.logledger.ledger.source;

import dev.logledger.ledger.source.Agreement.Relation;
import dev.logledger.ledger.store.Block;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.LineMarks;
import dev.logledger.ledger.store.Source;
import dev.logledger.parse.input.Decoding;
import dev.logledger.parse.input.OpeningKey;
import dev.logledger.parse.text.Bytes;
import dev.logledger.parse.text.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Compares inputs with what is stored. */
public final class Comparer {
    private final Ledger ledger;

    public Comparer(Ledger ledger) {
        this.ledger = ledger;
    }

    /** The sources that start as this text does, going by their keys alone. */
    public List<Source> candidates(String origin, byte[] start) {
        return ledger.sources.relatedTo(origin, OpeningKey.of(start));
    }

    /** Whether the input holds the source's last bytes in their place. */
    public boolean hasTailOf(Source source, Content content) throws IOException {
        int length = (int) Math.min(source.byteCount(), Block.Hashes.TAIL_BYTES);
        String tail = Sha256.of(content.read(source.byteCount() - length, length));
        return ledger.blocks
                .last(source.id())
                .filter(block -> block.hashes().tail().equals(tail))
                .isPresent();
    }

    /** Compares every byte from {@code offset} on, which is where a block starts. */
    public Agreement compare(Source source, Content content, long offset) throws IOException {
        long padding = 0;
        byte[] bytes = {};
        try (InputStream in = content.openAt(offset)) {
            for (Block block : ledger.blocks.from(source.id(), offset)) {
                Block.Extent extent = block.extent();
                bytes = bytes.length >= extent.byteCount() ? bytes : new byte[extent.byteCount()];
                int length = Decoding.fill(in, bytes, extent.byteCount());
                padding += padding == extent.offset() ? Bytes.skip(bytes, 0, length, 0) : 0;
                if (!Sha256.of(bytes, 0, length).equals(block.hashes().own())) {
                    int agreed = agreeingBytes(block, bytes, length);
                    Relation relation =
                            agreed == length && length < extent.byteCount() ? Relation.SHORT_COPY : Relation.DIVERGES;
                    return new Agreement(source, relation, extent.offset() + agreed, padding);
                }
            }
            boolean more = Decoding.fill(in, new byte[1], 1) == 1;
            return new Agreement(source, more ? Relation.EXTENDS : Relation.EQUALS, source.byteCount(), padding);
        }
    }

    private int agreeingBytes(Block block, byte[] bytes, int length) {
        Optional<byte[]> stored = ledger.archive.bytes(block);
        if (stored.isPresent()) {
            return Arrays.mismatch(stored.get(), 0, stored.get().length, bytes, 0, length);
        }
        int agreed = ledger.archive
                .lineMarks(block)
                .map(marks -> LineMarks.agreeingBytes(marks, bytes, length))
                .orElse(0);
        // Marks cannot check half a line. After lines that agree, it is taken for where the copy was cut.
        boolean endsInFragment =
                length < block.extent().byteCount() && Bytes.indexOf(bytes, agreed, length, '\n') == length;
        return endsInFragment && block.extent().offset() + agreed > 0 ? length : agreed;
    }
}
