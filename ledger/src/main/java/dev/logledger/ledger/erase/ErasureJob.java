package dev.logledger.ledger.erase;

import dev.logledger.ledger.source.SourceBytes;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.account.ArchiveTable;
import dev.logledger.ledger.store.account.Block;
import dev.logledger.ledger.store.account.BlocksTable;
import dev.logledger.ledger.store.account.RecordLines;
import dev.logledger.ledger.store.account.Source;
import dev.logledger.ledger.store.account.StoredRecord;
import dev.logledger.ledger.store.key.DigestKey;
import dev.logledger.ledger.store.key.LineMarks;
import dev.logledger.ledger.store.privacy.ErasedRecord;
import dev.logledger.ledger.write.BlockErasure;
import dev.logledger.ledger.write.BlockText;
import dev.logledger.parse.bytes.BufferPool;
import dev.logledger.parse.chunks.Chunk;
import dev.logledger.parse.row.Column;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out a block without its matching records. Only the constructor reads the database, so {@link #get} can run on any thread. */
final class ErasureJob implements Supplier<BlockErasure> {
    private final Match match;
    private final Block block;
    private final Map<StoredRecord, int[]> records;
    private final DigestKey key;
    private final BufferPool scratch;
    private final Decompressor decompressor;
    private final Optional<ArchiveTable.Compressed> compressed;

    private final long openBytes;

    /** The block's own bytes, if they are in a file and not in the archive as they came. */
    private final Optional<Chunk> inFile;

    /** If neither the archive nor a file has the block's text, the digests come from its rows. The key is the line in the block. */
    private final Map<Integer, String> digestsOfRows = new HashMap<>();

    /** Empty if the marks are format 1's and no file can give today's. */
    private final int[] marks;

    ErasureJob(
            Match match,
            Ledger ledger,
            SourceBytes bytes,
            DigestKey key,
            BufferPool scratch,
            Decompressor decompressor) {
        this.decompressor = decompressor;
        this.match = match;
        this.key = key;
        this.scratch = scratch;
        block = match.block;
        records = match.records();
        compressed = ledger.account.archive.compressed(block);
        boolean isRedacted = ledger.account
                .setups
                .byId(block.setupId())
                .options()
                .activeRedaction()
                .isActive();
        inFile = compressed.isPresent() && !isRedacted
                ? Optional.empty()
                : bytes.fromFile(block).map(block.extent()::chunkOf);
        if (compressed.isEmpty() && inFile.isEmpty()) {
            findDigestsInRows(ledger);
        }
        Source source = ledger.account.sources.byId(block.sourceId()).orElseThrow();
        openBytes =
                block.extent().lastLine() == source.lineCount() ? source.end().openBytes() : 0;
        BlocksTable.Marks stored = ledger.account.blocks.marks(block);
        marks = stored.chained()
                ? inFile.map(text -> new LineMarks(key).ofLines(text)).orElse(new int[0])
                : stored.values();
    }

    /** The hash of a row of one line is that of the line, and under a pipeline it is keyed already. */
    private void findDigestsInRows(Ledger ledger) {
        boolean areKeyed = ledger.account.setups.hadPipeline(block);
        records.keySet().stream()
                .filter(record -> record.isRow() && record.lineCount() == 1)
                .forEach(record -> ledger.rows
                        .row(block.idOf(record.lineNo()))
                        .map(row -> (String) row.get(Column.RAW_LINE_HASH))
                        .ifPresent(hash -> digestsOfRows.put(
                                (int) (record.lineNo() - block.extent().firstLine()),
                                areKeyed ? hash : key.keyed(hash))));
    }

    @Override
    public BlockErasure get() {
        return compressed
                .map(stored -> decompressor.with(block, stored, true, text -> erase(Optional.of(linesOf(text)))))
                .orElseGet(() -> erase(Optional.empty()));
    }

    private BlockErasure erase(Optional<RecordLines> archived) {
        Optional<RecordLines> knownText = inFile.map(ErasureJob::linesOf).or(() -> archived);
        BitSet loose = (BitSet) match.lines.clone();
        records.values().stream().flatMapToInt(IntStream::of).forEach(loose::clear);
        // A filter such as grep may take a line with a hit out of its record, so that line is also known alone.
        BitSet laterHits = (BitSet) match.hits.clone();
        records.values().forEach(lines -> IntStream.of(lines).limit(1).forEach(laterHits::clear));
        laterHits.stream().filter(line -> !isOpen(line)).forEach(loose::set);
        List<ErasedRecord> known = marks.length == 0
                ? List.of()
                : Stream.concat(records.values().stream(), loose.stream().mapToObj(line -> new int[] {line}))
                        .flatMap(this::withOpenLineApart)
                        .map(lines -> describe(lines, knownText))
                        .toList();
        BlockText text = archived.map(old -> BlockText.archived(
                        marks,
                        old.text().lines() == 0
                                ? old.text().withoutText()
                                : old.text().erasing(match.lines, old.lineStarts()),
                        scratch))
                .orElse(null);
        return new BlockErasure(block, List.copyOf(records.keySet()), match.lines, text, known);
    }

    /** A line that is still being written will have another mark, so it is known apart from the record's whole lines. */
    private Stream<int[]> withOpenLineApart(int[] lines) {
        int last = lines[lines.length - 1];
        return lines.length > 1 && isOpen(last)
                ? Stream.of(Arrays.copyOf(lines, lines.length - 1), new int[] {last})
                : Stream.of(lines);
    }

    private static RecordLines linesOf(Chunk text) {
        return new RecordLines(text, text.lineStarts());
    }

    private boolean isOpen(int line) {
        return openBytes > 0 && line == marks.length - 1;
    }

    private ErasedRecord describe(int[] lines, Optional<RecordLines> knownText) {
        int first = lines[0];
        String digest = knownText
                .map(text -> text.raw(text.adjacent(first, 1)))
                .map(raw -> ErasedRecord.digestOf(raw, 0, raw.length, key))
                .orElse(digestsOfRows.get(first));
        return new ErasedRecord(
                block.sourceId(),
                block.extent().firstLine() + first,
                IntStream.of(lines).map(line -> marks[line]).toArray(),
                markAt(first - 1),
                markAt(lines[lines.length - 1] + 1),
                digest,
                isOpen(first) ? (int) Math.min(openBytes, LineMarks.MARKED_BYTES) : 0);
    }

    private @Nullable Integer markAt(int line) {
        return line >= 0 && line < marks.length ? marks[line] : null;
    }
}
