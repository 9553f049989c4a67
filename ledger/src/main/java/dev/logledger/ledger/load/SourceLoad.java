package dev.logledger.ledger.load;

import static java.util.Objects.requireNonNull;

import dev.logledger.ledger.identity.Identity;
import dev.logledger.ledger.identity.Overlap;
import dev.logledger.ledger.source.InputText;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.account.Block;
import dev.logledger.ledger.store.account.PrunedLines;
import dev.logledger.ledger.store.account.RowIds;
import dev.logledger.ledger.store.account.Source;
import dev.logledger.ledger.store.inputs.KnownFile;
import dev.logledger.ledger.write.BlockPlan;
import dev.logledger.ledger.write.ParsedBlock;
import dev.logledger.parse.chunks.Chunk;
import dev.logledger.parse.chunks.Position;
import dev.logledger.parse.files.RotatedNames;
import dev.logledger.parse.formats.OrphanLines;
import dev.logledger.parse.formats.SourceTraits;
import dev.logledger.parse.formats.time.DateOrder;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.parser.FormatDetector;
import dev.logledger.parse.parser.OrphanSearch;
import dev.logledger.parse.parser.ParseSetup;
import dev.logledger.parse.parser.SourceHints;
import dev.logledger.parse.records.ParserState;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One pass that brings a source up to date with a text that extends it. */
final class SourceLoad implements Closeable {
    private final Run run;
    private final Ledger ledger;

    /** The input, addressed by the source's offsets. */
    private final InputText text;

    private final RunAccount.Share share;
    private final long linesBefore;
    private Source source;
    private Position start = Position.START;
    private List<Overlap> overlaps = List.of();
    private PrunedLines pruned = PrunedLines.NONE;

    /** The blocks that are being read again. They are deleted in the first transaction. */
    private List<Block> outdated = List.of();

    private FormerIds formerIds = FormerIds.NONE;

    /** Rows that keep their ids are replaced in one transaction, which lasts until the source has this length again. */
    private long atomicEnd;

    private @Nullable BlockReader blocks;
    private boolean isFirstBlock = true;

    private SourceLoad(Run run, Source source, InputText text) {
        this.run = run;
        this.source = source;
        this.text = text;
        ledger = run.ledger;
        share = run.account.shareOf(source);
        linesBefore = source.wholeLines();
    }

    /** @param empty a source with no lines; if it has the id of a stored source, it replaces that source */
    static SourceLoad starting(Run run, Source empty, InputText text, Identity.NewSource identity) throws IOException {
        Source superseded = identity.supersedes();
        if (superseded != null) {
            run.account.shareOf(superseded).takeBack(true);
        }
        SourceLoad load = new SourceLoad(run, empty, text);
        load.detectFormats();
        load.overlaps = identity.overlaps();
        load.pruned = identity.pruned();
        load.outdated = run.ledger.account.blocks.of(empty.id());
        if (superseded != null) {
            load.keep(FormerIds.of(load.outdated));
        }
        return load;
    }

    /** Reads a source again from the first of its holes that now has lines. */
    static SourceLoad filling(Run run, Source source, InputText text, Identity.Filled filled) throws IOException {
        SourceLoad load = new SourceLoad(run, source, text);
        load.start = filled.from();
        load.outdated = run.ledger.account.blocks.from(source.id(), load.start);
        load.keep(FormerIds.of(load.outdated, filled.kept()));
        load.pruned = filled.reload().identity().pruned();
        load.overlaps = run.identifier().overlapsAfter(source, load.start, text);
        Overlap first = filled.kept().get(0);
        load.share.countFrom(first.start().linesBefore() == 0 ? first.end().offset() : 0);
        return load;
    }

    /**
     * Resumes a stored source. Rereads a provisional last block, or everything if format detection now gives another
     * result.
     */
    static SourceLoad continuing(Run run, Source source, InputText text, KnownFile.Trim trim) throws IOException {
        SourceLoad load = new SourceLoad(run, source, text.after(trim.bytes()));
        boolean mayReread = true;
        if (!source.detectionIsFinal() && trim.bytes() == 0) {
            load.detectFormats();
            if (!load.source.detected().parsesLike(source.detected()) && load.hasUsersValues()) {
                // Under other formats a row may become a reject, or part of another row, and lose those values.
                load.source = source.readWith(source.settings(), source.detected(), true);
            }
        } else if (trim.bytes() == 0 && FormatDetector.awaitsDateOrder(source.detected(), source.byteCount())) {
            load.detectDateOrder();
            mayReread = load.holdsAllItsLines();
        }
        Ledger ledger = run.ledger;
        if (!mayReread || load.source.detected().parsesLike(source.detected())) {
            load.start = ledger.account
                    .blocks
                    .last(source.id())
                    .map(last -> last.extent().resumeAt())
                    .orElse(Position.START);
        }
        load.outdated = ledger.account.blocks.from(source.id(), load.start);
        load.keep(FormerIds.of(load.outdated));
        load.pruned = ledger.account.sources.prunedLines(source.id()).and(PrunedLines.of(load.outdated));
        load.overlaps = run.identifier().overlapsAfter(source, load.start, load.text);
        return load;
    }

    /** Appends the next block, leaving its transaction open. Returns false at the end or after a stop request. */
    boolean appendNext() throws IOException {
        if (blocks == null) {
            blocks = open();
        }
        Optional<ParsedBlock> block = blocks.next();
        block.ifPresent(this::append);
        if (block.isEmpty() && reachedEnd() && !pruned.equals(PrunedLines.NONE)) {
            run.writer.sources.setPrunedLines(source, PrunedLines.NONE);
        }
        return block.isPresent();
    }

    boolean reachedEnd() {
        return blocks != null && blocks.reachedEnd();
    }

    @Override
    public void close() throws IOException {
        if (blocks != null) {
            blocks.close();
        }
    }

    /** The source as it is stored now. */
    Source source() {
        return source;
    }

    /** Returns how many new lines were left out as overlaps, by the source that stores them. */
    Map<Source, Long> overlapLines() {
        Map<Source, Long> byHolder = new LinkedHashMap<>();
        for (Overlap overlap : overlaps) {
            long lines = Math.min(overlap.end().linesBefore(), source.lineCount())
                    - Math.max(overlap.start().linesBefore(), linesBefore);
            byHolder.merge(overlap.holder(), Math.max(0, lines), Long::sum);
        }
        return byHolder;
    }

    private BlockReader open() throws IOException {
        // Freeze detection if there are overlaps or pruned lines: rereading the source would load them as new.
        source = source.readWith(
                source.settings(),
                source.detected()
                        .withOrphanLines(
                                orphanLinesFrom(start, source.detected().orphanLines())),
                source.detectionIsFinal() || !overlaps.isEmpty() || pruned.before() != 0);
        BlockPlan plan = new BlockPlan(
                source.id(), setup(), source.settings(), share.countFrom(), pruned, ledger.privacy.erased(), run.key());
        return new BlockReader(run, text, start, overlaps, plan, this::idsFor)
                .uninterruptedUpTo(atomicEnd)
                .start(true);
    }

    private RowIds idsFor(Chunk chunk, boolean isOverlap) {
        return isOverlap ? formerIds.forOverlap(chunk) : formerIds.forLines(chunk, run.writer::reserveIds);
    }

    /** Makes the outdated rows keep their ids, and the values in the user's own columns. */
    private void keep(FormerIds ids) {
        formerIds = ids;
        if (!ids.isEmpty()) {
            atomicEnd = outdated.get(outdated.size() - 1).extent().end().offset();
        }
    }

    private boolean hasUsersValues() {
        return ledger.rows.hasUsersValues(ledger.account.blocks.of(source.id()));
    }

    /** A pipe has no path, so nothing is expected of it. */
    static SourceHints hintsFor(Ledger ledger, Source source, Instant modifiedAt) {
        Optional<Source> before = source.path().equals(Source.STANDARD_INPUT)
                ? Optional.empty()
                : ledger.account.sources.previous(source);
        return new SourceHints(
                source.path(), modifiedAt, before.map(Source::detected).orElse(null));
    }

    private void detectFormats() throws IOException {
        FormatDetector detector = readStart();
        source = source.readWith(
                source.settings(),
                detector.detected().withOrphanLines(orphanLinesFrom(Position.START, leftByPreviousSource())),
                detector.isComplete());
    }

    /** An older rotation that is loaded late does not go on with the lines of a newer one. */
    private OrphanLines leftByPreviousSource() {
        return ledger.account
                .sources
                .previous(source)
                .flatMap(earlier -> ledger.account
                        .blocks
                        .last(earlier.id())
                        .filter(last -> RotatedNames.isRotatedBefore(earlier.path(), source.path())
                                || !last.modifiedAt().isAfter(text.modifiedAt(Long.MAX_VALUE)))
                        .map(last -> ParserState.parse(last.extent().end().parserState())
                                .unfinishedStreams())
                        .map(earlier.detected().orphanLines()::ofNextFile))
                .orElse(OrphanLines.NONE);
    }

    private OrphanLines orphanLinesFrom(Position from, OrphanLines before) throws IOException {
        if (before.isComplete()) {
            return before;
        }
        try (InputStream in = text.openAt(from.offset())) {
            return OrphanSearch.in(in, from, before, source.settings().options());
        }
    }

    /** The formats are final by now, so only the order of day and month is taken from the longer text. */
    private void detectDateOrder() throws IOException {
        DateOrder order = readStart().detected().traits().dateOrder();
        if (order.isKnown()) {
            SourceTraits traits = source.detected().traits();
            source = source.readWith(
                    source.settings(), source.detected().with(traits.withDates(order, traits.years())), true);
        }
    }

    private FormatDetector readStart() throws IOException {
        try (InputStream in = text.openAt(0)) {
            return FormatDetector.read(in, redacting(), hintsFor(ledger, source, text.modifiedAt(Long.MAX_VALUE)));
        }
    }

    /** Reading the source again would load its overlaps and pruned lines as new. */
    private boolean holdsAllItsLines() {
        return ledger.account.blocks.overlapsOf(source.id()).isEmpty()
                && ledger.account.blocks.overlapsIn(source.id()).isEmpty()
                && ledger.account
                        .sources
                        .prunedLines(source.id())
                        .and(PrunedLines.of(ledger.account.blocks.of(source.id())))
                        .equals(PrunedLines.NONE);
    }

    /** Returns the setup with the path of the earlier blocks, so that values taken from the path survive a rotation. */
    private ParseSetup setup() {
        String path = ledger.account
                .blocks
                .last(source.id())
                .map(last -> ledger.account.setups.byId(last.setupId()).path())
                .filter(known -> !known.isEmpty())
                .orElse(source.path());
        return new ParseSetup(redacting(), source.detected(), path);
    }

    private ReadOptions redacting() {
        return source.settings().options().withRedaction(ledger.privacy.redaction());
    }

    private void append(ParsedBlock block) {
        boolean isAtomic = block.chunk().start().offset() < atomicEnd;
        if (isFirstBlock || !isAtomic) {
            run.transactions.beginBlock(block, requireNonNull(blocks)::peek);
        }
        if (isFirstBlock) {
            makeRoom();
        }
        source = source.endingAt(source.end().after(block.chunk()));
        run.writer.append(source, block);
        if (isAtomic) {
            run.writer.restoreUsersValues(block.rowIds());
        }

        if (isFirstBlock && !pruned.equals(PrunedLines.NONE)) {
            run.writer.sources.setPrunedLines(source, pruned);
        }
        isFirstBlock = false;
        block.timedEnds().ifPresent(ends -> {
            run.identifier().addLandmark(ends.first().mark());
            run.identifier().addLandmark(ends.last().mark());
        });
        share.add(block.counted(), block.chunk());
    }

    private void makeRoom() {

        if (!outdated.isEmpty()) {
            run.writer.rewind(source, start.offset(), outdated, !formerIds.isEmpty());
            share.takeBack(start.offset() == 0);
        }
    }
}
