package dev.logledger.ledger.erase;

import static java.util.Objects.requireNonNull;

import dev.logledger.ledger.source.BlockRecords;
import dev.logledger.ledger.source.SourceBytes;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.account.ArchiveTable;
import dev.logledger.ledger.store.account.Block;
import dev.logledger.ledger.store.account.RejectsTable;
import dev.logledger.ledger.store.account.Source;
import dev.logledger.ledger.store.account.StoredRecord;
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
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Finds the records that meet some criteria, and their lines. It changes nothing. */
final class RecordSearch {
    /** A block, and the lines in which something was found, counted from 0. */
    private record Scanned(Block block, Map<Reason, BitSet> lines, BitSet headers) {}

    private static final int SEAM_BYTES = 4096;

    private final Ledger ledger;
    private final Source source;
    private final Charset encoding;
    private final TextSearch search;
    private final CandidateRows candidates;
    private final OrderedWorkers workers;
    private final Decompressor decompressor;
    private final Map<Block, Match> matches = new LinkedHashMap<>();

    /** For each block, the lines in which something was found, whether they go or stay. */
    private final Map<Block, Map<Reason, BitSet>> findings = new LinkedHashMap<>();

    RecordSearch(
            Ledger ledger,
            Source source,
            Criteria criteria,
            CandidateRows candidates,
            OrderedWorkers workers,
            Decompressor decompressor) {
        this.decompressor = decompressor;
        this.ledger = ledger;
        this.source = source;
        this.workers = workers;
        this.candidates = candidates;
        encoding = source.settings().options().lineEncoding();
        search = criteria.searchIn(encoding);
    }

    /** Returns what goes, and counts the reasons. */
    List<Match> run(ReasonCounts reasonCounts) throws IOException {
        List<Block> blocks = ledger.account.blocks.of(source.id()).stream()
                .filter(block -> !block.isOverlap() && !block.counts().isErased())
                .toList();
        List<Scanned> scanned = scanText(blocks);
        try (SourceBytes bytes = new SourceBytes(ledger, source)) {
            scanned.forEach(found -> addRecords(found, bytes));
            blocks.stream().filter(candidates::needsSearch).forEach(block -> searchValues(block, bytes));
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
        addTo(reasonCounts);
        return List.copyOf(matches.values());
    }

    /** A line that goes is not counted as a mention, and a name is counted once in a line. */
    private void addTo(ReasonCounts reasonCounts) {
        try (SourceBytes bytes = new SourceBytes(ledger, source)) {
            Samples samples = new Samples(ledger, bytes, search, encoding);
            findings.forEach((block, found) -> found.forEach((reason, lines) -> {
                BitSet counted = (BitSet) lines.clone();
                if (!reason.erases() && matches.containsKey(block)) {
                    counted.andNot(matchOf(block).lines);
                }
                if (reason.kind() == Reason.Kind.PART_OF_LONGER) {
                    counted.andNot(
                            found.getOrDefault(new Reason(Reason.Kind.NAME_ELSEWHERE, reason.value()), new BitSet()));
                } else if (reason.kind() == Reason.Kind.USER_IN_TEXT) {
                    counted.andNot(
                            found.getOrDefault(new Reason(Reason.Kind.USER_COLUMN, reason.value()), new BitSet()));
                }
                reasonCounts.add(reason, counted, line -> samples.of(block, line, reason));
            }));
        }
    }

    /** Only the workers' feeding thread uses the database until this returns. */
    private List<Scanned> scanText(List<Block> blocks) throws IOException {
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
                                text -> text.lines() == 0 ? scanLaterPart(block, before, text) : scan(block, text));
                    },
                    result -> result.ifPresent(found::add));
        }
        return found;
    }

    /** Without an archive the file is searched, since restore and replay would bring back from it what no row shows. */
    private Supplier<Optional<Scanned>> withText(
            Block block, SourceBytes bytes, Function<Chunk, Optional<Scanned>> scan) {
        Optional<ArchiveTable.Compressed> compressed = ledger.account.archive.compressed(block);
        if (compressed.isPresent()) {
            return () -> decompressor.with(block, compressed.get(), false, scan);
        }
        Optional<Chunk> inFile = block.counts().prunedBefore() != 0 ? Optional.empty() : bytes.asParsed(block);
        return () -> inFile.flatMap(scan);
    }

    /** A value may start in the part of an overlong line before this one. */
    private Optional<Scanned> scanLaterPart(Block block, Optional<Chunk> before, Chunk part) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        before.ifPresent(earlier -> text.write(
                earlier.bytes(), Math.max(0, earlier.length() - SEAM_BYTES), Math.min(earlier.length(), SEAM_BYTES)));
        text.write(part.bytes(), 0, part.length());
        Map<Reason, BitSet> found = search.findIn(text.toByteArray());
        return found.isEmpty() ? Optional.empty() : Optional.of(new Scanned(block, found, new BitSet()));
    }

    private Optional<Scanned> scan(Block block, Chunk text) {
        String csvHeader = source.detected().traits().header();
        Map<Reason, BitSet> found = search.findIn(text, !csvHeader.isEmpty());
        if (found.isEmpty()) {
            return Optional.empty();
        }
        int[] starts = text.lineStarts();
        found.replaceAll((reason, positions) -> linesAt(positions, starts));
        BitSet headers = new BitSet();
        union(found).stream()
                .filter(line ->
                        isHeader(Arrays.copyOfRange(text.bytes(), starts[line], starts[line + 1]), csvHeader, encoding))
                .forEach(headers::set);
        return Optional.of(new Scanned(block, found, headers));
    }

    /** A CSV or W3C header is never erased, as the lines after it cannot be parsed again without it. */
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

    private void addRecords(Scanned scanned, SourceBytes bytes) {
        Block block = scanned.block;
        if (block.extent().lineCount() == 0) {
            // This is a later part of an overlong line, whose reject is in the block where it starts.
            ledger.account
                    .blocks
                    .holding(block.sourceId(), block.extent().lastLine())
                    .ifPresent(start -> {
                        scanned.lines.replaceAll(
                                (reason, positions) -> only(start.extent().lineCount() - 1));
                        addRecords(new Scanned(start, scanned.lines, scanned.headers), bytes);
                    });
            return;
        }
        BlockRecords records = new BlockRecords(ledger, block, () -> bytes.of(block));
        union(scanned.lines).stream().forEach(line -> {
            List<Reason> reasons = new ArrayList<>(scanned.lines.keySet());
            reasons.removeIf(
                    reason -> !requireNonNull(scanned.lines.get(reason)).get(line));
            StoredRecord record = records.holding(line).orElse(null);
            if (record == null && scanned.headers.get(line)) {
                return;
            }
            if (record != null && reasons.stream().anyMatch(reason -> search.isUser(reason.value()))) {
                records.rowOf(record).ifPresent(row -> reasons.addAll(search.findUserIn(row)));
            }
            if (!note(block, line, reasons)) {
                return;
            }
            if (record == null) {
                matchOf(block).lines.set(line);
            } else {
                matchOf(block).add(record, records.linesOf(record));
                matchOf(block).hits.set(line);
            }
        });
    }

    private void searchValues(Block block, SourceBytes bytes) {
        BlockRecords records = new BlockRecords(ledger, block, () -> bytes.of(block));

        for (Map<Column, Object> row : candidates.in(block)) {
            List<Reason> reasons = new ArrayList<>(search.findUserIn(row));
            reasons.addAll(search.findIn(Samples.valuesOf(row)).keySet());
            if (!reasons.isEmpty()) {
                ledger.rows
                        .lastRecordUpTo(block, block.lineOf((Long) requireNonNull(row.get(Column.ID))))
                        .ifPresent(record -> addByValues(block, record, reasons, records));
            }
        }
        for (RejectsTable.Replayable reject : ledger.account.rejects.withBytes(block)) {
            addByValues(
                    block,
                    new StoredRecord(reject.lineNo(), reject.lineCount(), false, null, null),
                    List.copyOf(search.findIn(requireNonNull(reject.raw())).keySet()),
                    records);
        }
    }

    /** The reasons count for the record's first line, unless they were found in its text already. */
    private void addByValues(Block block, StoredRecord record, List<Reason> reasons, BlockRecords records) {
        int first = (int) (record.lineNo() - block.extent().firstLine());
        Map<Reason, BitSet> known = findings.getOrDefault(block, Map.of());
        List<Reason> added = reasons.stream()
                .filter(reason -> known.getOrDefault(reason, new BitSet())
                        .get(first, first + record.lineCount())
                        .isEmpty())
                .toList();
        note(block, first, added);
        if (reasons.stream().anyMatch(Reason::erases)) {
            matchOf(block).add(record, records.linesOf(record));
        }
    }

    /** Returns whether one of the reasons erases the line. */
    private boolean note(Block block, int line, List<Reason> reasons) {
        reasons.forEach(reason -> findings.computeIfAbsent(block, key -> new HashMap<>())
                .computeIfAbsent(reason, key -> new BitSet())
                .set(line));
        return reasons.stream().anyMatch(Reason::erases);
    }

    private static BitSet union(Map<Reason, BitSet> found) {
        BitSet lines = new BitSet();
        found.values().forEach(lines::or);
        return lines;
    }

    private Match matchOf(Block block) {
        return matches.computeIfAbsent(block, Match::new);
    }

    private static BitSet only(int line) {
        BitSet lines = new BitSet();
        lines.set(line);
        return lines;
    }
}
