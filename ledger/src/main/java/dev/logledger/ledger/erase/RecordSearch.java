package dev.logledger.ledger.erase;

import static java.util.Objects.requireNonNull;

import dev.logledger.ledger.source.SourceBytes;
import dev.logledger.ledger.store.ArchiveTable;
import dev.logledger.ledger.store.Block;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.RejectsTable;
import dev.logledger.ledger.store.Source;
import dev.logledger.ledger.store.StoredRecord;
import dev.logledger.parse.chunks.Chunk;
import dev.logledger.parse.chunks.Lines;
import dev.logledger.parse.chunks.OrderedWorkers;
import dev.logledger.parse.formats.line.FileHeader;
import dev.logledger.parse.formats.request.Csv;
import dev.logledger.parse.row.Column;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Finds the records that meet some criteria, and their lines. It changes nothing. */
final class RecordSearch {
    /** A block, and the lines in which something was found, counted from 0. */
    private record Scanned(Block block, BitSet certain, BitSet names, BitSet headers) {
        Scanned(Block block, BitSet certain) {
            this(block, certain, new BitSet(), new BitSet());
        }
    }

    /** The records of a block that go, each with its lines; all the lines that go; and those of them in which something was found. */
    record Match(Block block, Map<StoredRecord, BitSet> records, BitSet lines, BitSet hits) {}

    private static final int SEAM_BYTES = 4096;

    private final Ledger ledger;
    private final Criteria criteria;
    private final OrderedWorkers workers;
    private final Unpacker unpacker;
    private final Map<Block, Match> matches = new LinkedHashMap<>();

    RecordSearch(Ledger ledger, Criteria criteria, OrderedWorkers workers, Unpacker unpacker) {
        this.unpacker = unpacker;
        this.ledger = ledger;
        this.criteria = criteria;
        this.workers = workers;
    }

    List<Match> in(Source source) throws IOException {
        matches.clear();
        List<Block> blocks = ledger.blocks.of(source.id()).stream()
                .filter(block -> !block.isOverlap() && !block.counts().isErased())
                .toList();
        Charset encoding = source.settings().options().lineEncoding();
        List<Scanned> scanned = scanText(source, blocks, encoding);
        scanned.forEach(this::addRecords);
        for (Block block : blocks) {
            // A pipeline can put into a row what its line spells in another way.
            if (ledger.setups.hadPipeline(block) || !ledger.archive.holdsBytes(block)) {
                searchValues(block, encoding);
            }
        }
        for (int i = 1; i < blocks.size(); i++) {
            Match start = matches.get(blocks.get(i - 1));
            if (blocks.get(i).extent().start().insideLongLine()
                    && start != null
                    && (start.block.extent().lineCount() == 0
                            || start.lines.get(start.block.extent().lineCount() - 1))) {
                matchOf(blocks.get(i));
            }
        }
        return List.copyOf(matches.values());
    }

    /** Only the workers' feeding thread uses the database until this returns. */
    private List<Scanned> scanText(Source source, List<Block> blocks, Charset encoding) throws IOException {
        List<Scanned> found = new ArrayList<>();
        ListIterator<Block> rest = blocks.listIterator();
        try (SourceBytes bytes = new SourceBytes(ledger, source)) {
            workers.<Optional<Scanned>>run(
                    () -> {
                        if (!rest.hasNext()) {
                            return null;
                        }
                        Block block = rest.next();
                        Optional<Chunk> before = block.extent().start().insideLongLine() && rest.previousIndex() > 0
                                ? bytes.of(blocks.get(rest.previousIndex() - 1))
                                : Optional.empty();
                        return withText(
                                block,
                                bytes,
                                text -> text.lines() == 0
                                        ? scanLaterPart(block, before, text, encoding)
                                        : scan(
                                                block,
                                                text,
                                                encoding,
                                                source.detected().traits().header()));
                    },
                    result -> result.ifPresent(found::add));
        }
        return found;
    }

    /** Without an archive the file is searched, since restore and replay would bring back from it what no row shows. */
    private Supplier<Optional<Scanned>> withText(
            Block block, SourceBytes bytes, Function<Chunk, Optional<Scanned>> scan) {
        Optional<ArchiveTable.Packed> packed = ledger.archive.packed(block);
        if (packed.isPresent()) {
            return () -> unpacker.with(block, packed.get(), false, scan);
        }
        Optional<Chunk> inFile = block.counts().prunedBefore() != 0 ? Optional.empty() : bytes.asParsed(block);
        return () -> inFile.flatMap(scan);
    }

    /** A value may start in the part of an overlong line before this one. */
    private Optional<Scanned> scanLaterPart(Block block, Optional<Chunk> before, Chunk part, Charset encoding) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        before.ifPresent(earlier -> text.write(
                earlier.bytes(), Math.max(0, earlier.length() - SEAM_BYTES), Math.min(earlier.length(), SEAM_BYTES)));
        text.write(part.bytes(), 0, part.length());
        return criteria.matches(text.toByteArray(), encoding)
                ? Optional.of(new Scanned(block, new BitSet()))
                : Optional.empty();
    }

    private Optional<Scanned> scan(Block block, Chunk text, Charset encoding, String csvHeader) {
        Criteria.Hits hits = criteria.findIn(text, encoding, !csvHeader.isEmpty());
        if (hits.isEmpty()) {
            return Optional.empty();
        }
        int[] starts = text.lineStarts();
        Scanned scanned =
                new Scanned(block, linesAt(hits.certain(), starts), linesAt(hits.names(), starts), new BitSet());
        IntStream.concat(scanned.certain.stream(), scanned.names.stream())
                .filter(line ->
                        isHeader(Arrays.copyOfRange(text.bytes(), starts[line], starts[line + 1]), csvHeader, encoding))
                .forEach(scanned.headers::set);
        return Optional.of(scanned);
    }

    /** A line that names the columns is nobody's, and the lines after it cannot be parsed again without it. */
    private static boolean isHeader(byte[] bytes, String csvHeader, Charset encoding) {
        Lines line = new Lines(Chunk.of(bytes));
        line.advance();
        if (csvHeader.isEmpty()) {
            FileHeader header = FileHeader.NONE.after(line.bytes(), line.start(), line.end());
            return header != null && !header.fields().isEmpty();
        }
        return Csv.headerIn(line.bytes(), line.start(), line.end()) != null
                || new String(line.bytes(), line.start(), line.end() - line.start(), encoding)
                        .strip()
                        .equals(csvHeader);
    }

    private static BitSet linesAt(BitSet positions, int[] lineStarts) {
        BitSet lines = new BitSet();
        positions.stream()
                .map(at -> Arrays.binarySearch(lineStarts, 0, lineStarts.length - 1, at))
                .forEach(found -> lines.set(found >= 0 ? found : -found - 2));
        return lines;
    }

    private void addRecords(Scanned scanned) {
        Block block = scanned.block;
        if (block.extent().lineCount() == 0) {
            // This is a later part of an overlong line, whose reject is in the block where it starts.
            ledger.blocks
                    .holding(block.sourceId(), block.extent().lastLine())
                    .ifPresent(start ->
                            addRecords(new Scanned(start, only(start.extent().lineCount() - 1))));
            return;
        }
        BlockRecords records = new BlockRecords(ledger, block);
        BitSet lines = (BitSet) scanned.certain.clone();
        lines.or(scanned.names);
        lines.stream().forEach(line -> {
            StoredRecord record = records.holding(line).orElse(null);
            boolean isConfirmed = scanned.certain.get(line)
                    || record == null
                    || !record.isRow()
                    || ledger.logs
                            .row(block.idOf(record.lineNo()))
                            .filter(criteria::matches)
                            .isPresent();
            if (record == null && !scanned.headers.get(line)) {
                matchOf(block).lines.set(line);
            } else if (record != null && isConfirmed) {
                add(block, record, records);
                matchOf(block).hits.set(line);
            }
        });
    }

    private void searchValues(Block block, Charset encoding) {
        BlockRecords records = new BlockRecords(ledger, block);
        for (Map<Column, Object> row : ledger.logs.rowsMentioning(block, criteria.clues())) {
            if (criteria.matches(row)) {
                ledger.logs
                        .lastRecordUpTo(block, block.lineOf((Long) requireNonNull(row.get(Column.ID))))
                        .ifPresent(record -> add(block, record, records));
            }
        }
        for (RejectsTable.Replayable reject : ledger.rejects.withBytes(block)) {
            if (criteria.matches(requireNonNull(reject.raw()), encoding)) {
                add(block, new StoredRecord(reject.lineNo(), reject.lineCount(), false, null, null), records);
            }
        }
    }

    private void add(Block block, StoredRecord record, BlockRecords records) {
        Match match = matchOf(block);
        BitSet lines = records.linesOf(record);
        match.records.put(
                new StoredRecord(record.lineNo(), record.lineCount(), record.isRow(), record.time(), null), lines);
        match.lines.or(lines);
    }

    private Match matchOf(Block block) {
        return matches.computeIfAbsent(
                block, key -> new Match(block, new LinkedHashMap<>(), new BitSet(), new BitSet()));
    }

    private static BitSet only(int line) {
        BitSet lines = new BitSet();
        lines.set(line);
        return lines;
    }
}
