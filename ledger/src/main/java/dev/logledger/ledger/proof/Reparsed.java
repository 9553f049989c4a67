package dev.logledger.ledger.proof;

import dev.logledger.ledger.store.Block;
import dev.logledger.ledger.store.DigestKey;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.SetupsTable;
import dev.logledger.parse.bytes.Sha256;
import dev.logledger.parse.chunks.Chunk;
import dev.logledger.parse.parser.ChunkParser;
import dev.logledger.parse.parser.ParseSetup;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.RecordSink;
import dev.logledger.parse.row.Reject;
import dev.logledger.parse.row.Row;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A row parsed again from its bytes, to compare with the stored row.
 *
 * @param outdated whether the row's format has a new version since the load
 * @param varies whether the row's pipeline can give different values each time
 */
record Reparsed(
        Map<Column, Object> values,
        byte[] raw,
        boolean outdated,
        boolean varies,
        @Nullable DigestKey key) {

    /** The wanted rows of a block, by id, each parsed with the options that made it. */
    static Map<Long, Reparsed> of(Ledger ledger, Block block, byte[] bytes, Predicate<Long> wanted) {
        Map<Long, Reparsed> rows = new HashMap<>();
        new Collector(ledger, block, block.setupId(), wanted, rows)
                .parse(block.extent().chunkOf(bytes));
        Map<Long, Collector> bySetup = new HashMap<>();
        for (SetupsTable.Replayed row : ledger.setups.replayedIn(block)) {
            long from = row.byteOffset() - block.extent().offset();
            if (wanted.test(row.rowId()) && from >= 0 && from + row.byteCount() <= bytes.length) {
                Collector collector =
                        bySetup.computeIfAbsent(row.setupId(), id -> new Collector(ledger, block, id, wanted, rows));
                byte[] line = Arrays.copyOfRange(bytes, (int) from, (int) from + row.byteCount());
                collector.parser.parseAlone(line, block.lineOf(row.rowId()), row.byteOffset(), collector);
            }
        }
        return rows;
    }

    /** Returns the columns that differ. If the format has changed or the pipeline varies, only the hash is compared. */
    List<Column> differencesFrom(Map<Column, Object> stored) {
        return Column.ALL.stream()
                .filter(column -> outdated || varies ? column == Column.RAW_LINE_HASH : !column.isBookkeeping())
                .filter(column -> !Objects.equals(values.get(column), stored.get(column)))
                .filter(column -> column != Column.RAW_LINE_HASH || !isHashOfRaw(stored.get(column)))
                .toList();
    }

    /** Accepts the plain hash or the keyed one, which is stored when a pipeline may have removed something. */
    private boolean isHashOfRaw(@Nullable Object hash) {
        String plain = Sha256.of(raw);
        return plain.equals(hash) || (key != null && key.keyed(plain).equals(hash));
    }

    private static final class Collector implements RecordSink {
        final ChunkParser parser;
        private final Block block;
        private final Predicate<Long> wanted;
        private final Map<Long, Reparsed> rows;
        private final Set<String> changedFormats;
        private final boolean varies;
        private final @Nullable DigestKey key;

        Collector(Ledger ledger, Block block, long setupId, Predicate<Long> wanted, Map<Long, Reparsed> rows) {
            ParseSetup setup = ledger.setups.byId(setupId);
            parser = ChunkParser.forChecking(setup, block.modifiedAt());
            varies = setup.options().pipelines().varies();
            changedFormats = ledger.setups.changedFormats(setupId);
            key = ledger.key.find().orElse(null);
            this.block = block;
            this.wanted = wanted;
            this.rows = rows;
        }

        void parse(Chunk chunk) {
            parser.parse(chunk, this);
        }

        @Override
        public void row(Row row, long end) {
            long id = block.idOf(row.integer(Column.LINE_NO));
            if (wanted.test(id)) {
                boolean outdated =
                        !changedFormats.isEmpty() && row.format().names().anyMatch(changedFormats::contains);
                rows.put(id, new Reparsed(row.values(), row.raw(), outdated, varies, key));
            }
        }

        @Override
        public void reject(Reject reject, long end) {}

        @Override
        public void skip(long end) {}
    }
}
