package dev.logledger.ledger.proof;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.logledger.ledger.store.Block;
import dev.logledger.ledger.store.DigestKey;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.SetupsTable;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.chunks.Lines;
import dev.logledger.parse.parser.ChunkParser;
import dev.logledger.parse.parser.ParseSetup;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.RecordSink;
import dev.logledger.parse.row.Reject;
import dev.logledger.parse.row.Row;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The wanted rows of a block, each parsed again with the options that made it. */
final class ReparsedBlock {
    private static final Pattern STREAM = Pattern.compile("^\\S+ (stdout|stderr) |\"stream\": ?\"(\\w+)\"");

    private final Ledger ledger;
    private final Block block;
    private final byte[] bytes;
    private final Predicate<Long> wanted;
    private final @Nullable DigestKey key;
    private final Map<Long, Reparsed> rows = new HashMap<>();
    private boolean hasOlderRules;

    ReparsedBlock(Ledger ledger, Block block, byte[] bytes, Predicate<Long> wanted) {
        this.ledger = ledger;
        this.block = block;
        this.bytes = bytes;
        this.wanted = wanted;
        key = ledger.key.find().orElse(null);
        Collector own = new Collector(block.setupId());
        own.parser.parse(block.extent().chunkOf(bytes), own);
        Map<Long, Collector> bySetup = new HashMap<>();
        for (SetupsTable.Replayed row : ledger.setups.replayedIn(block)) {
            long from = row.byteOffset() - block.extent().offset();
            if (wanted.test(row.rowId()) && from >= 0 && from + row.byteCount() <= bytes.length) {
                Collector collector = bySetup.computeIfAbsent(row.setupId(), Collector::new);
                byte[] line = Arrays.copyOfRange(bytes, (int) from, (int) from + row.byteCount());
                collector.parser.parseAlone(line, block.lineOf(row.rowId()), row.byteOffset(), collector);
            }
        }
    }

    /**
     * Returns what a stored row's lines give, or null if they are no row. Older rules may have joined or accepted
     * lines differently, and the row is then held to the lines that it names.
     */
    @Nullable
    Reparsed rowFor(Map<Column, Object> stored) {
        Reparsed again = rows.get((Long) requireNonNull(stored.get(Column.ID)));
        if (!hasOlderRules
                || (again != null
                        && Objects.equals(again.values().get(Column.LINE_COUNT), stored.get(Column.LINE_COUNT)))) {
            return again;
        }
        if (!(stored.get(Column.BYTE_OFFSET) instanceof Long offset
                        && stored.get(Column.LINE_COUNT) instanceof Long lines)
                || offset < block.extent().offset()
                || offset >= block.extent().end().offset()) {
            return again;
        }
        int from = (int) (offset - block.extent().offset());
        Reparsed adjacent = new Reparsed(Map.of(), linesAt(from, lines, false), Reparsed.Change.FORMAT, false, key);
        return adjacent.isHashOfRaw(stored.get(Column.RAW_LINE_HASH))
                ? adjacent
                : new Reparsed(Map.of(), linesAt(from, lines, true), Reparsed.Change.FORMAT, false, key);
    }

    /** @param ofOneStream whether to pass over the lines of a container's other stream */
    private byte[] linesAt(int from, long count, boolean ofOneStream) {
        ByteArrayOutputStream raw = new ByteArrayOutputStream();
        String stream = null;
        for (int at = from, taken = 0; at < bytes.length && taken < count; ) {
            int lineFeed = Bytes.indexOf(bytes, at, bytes.length, '\n');
            Matcher named = STREAM.matcher(ofOneStream ? new String(bytes, at, lineFeed - at, ISO_8859_1) : "");
            String own = named.find() ? Objects.requireNonNullElse(named.group(1), named.group(2)) : "";
            stream = stream == null ? own : stream;
            if (own.equals(stream)) {
                raw.write(
                        bytes,
                        at,
                        (++taken == count ? Lines.textEnd(bytes, at, lineFeed) : Math.min(lineFeed + 1, bytes.length))
                                - at);
            }
            at = lineFeed + 1;
        }
        return raw.toByteArray();
    }

    private final class Collector implements RecordSink {
        final ChunkParser parser;
        private final Set<String> changedFormats;
        private final boolean varies;

        Collector(long setupId) {
            ParseSetup setup = ledger.setups.byId(setupId);
            parser = ChunkParser.forChecking(setup, block.modifiedAt());
            varies = setup.options().pipelines().varies();
            changedFormats = ledger.setups.changedFormats(setupId);
            hasOlderRules |= !changedFormats.isEmpty();
        }

        @Override
        public void row(Row row, long end) {
            long id = block.idOf(row.integer(Column.LINE_NO));
            if (wanted.test(id)) {
                Reparsed.Change change = changedFormats.isEmpty()
                        ? Reparsed.Change.NONE
                        : row.format().names().anyMatch(changedFormats::contains)
                                ? Reparsed.Change.FORMAT
                                : Reparsed.Change.SHARED_RULES;
                rows.put(id, new Reparsed(row.values(), row.raw(), change, varies, key));
            }
        }

        @Override
        public void reject(Reject reject, long end) {}

        @Override
        public void skip(long end) {}
    }
}
