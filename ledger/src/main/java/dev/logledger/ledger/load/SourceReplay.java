package dev.logledger.ledger.load;

import dev.logledger.ledger.source.SourceBytes;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.account.Block;
import dev.logledger.ledger.store.account.PrunedLines;
import dev.logledger.ledger.store.account.RejectsTable;
import dev.logledger.ledger.store.account.RowIds;
import dev.logledger.ledger.store.account.Settings;
import dev.logledger.ledger.store.account.Source;
import dev.logledger.ledger.store.account.StoredRecord;
import dev.logledger.ledger.write.BlockPlan;
import dev.logledger.ledger.write.ParsedBlock;
import dev.logledger.ledger.write.StoppedException;
import dev.logledger.parse.chunks.Position;
import dev.logledger.parse.formats.DetectedFormats;
import dev.logledger.parse.formats.Format;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.options.RememberedOptions;
import dev.logledger.parse.parser.FormatDetector;
import dev.logledger.parse.parser.ParserPool;
import dev.logledger.parse.redaction.Redaction;
import dev.logledger.parse.row.RejectKind;
import dev.logledger.parse.text.LogledgerException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Parses all the stored lines of one source again. Rows keep their ids and the values of user-added columns. */
final class SourceReplay {
    private final Run run;
    private final Ledger ledger;
    private final Source source;
    private final ReadOptions asked;
    private final Settings.@Nullable Raw askedRaw;
    private long unarchivedLines;

    /** @param askedRaw which bytes stay under the pipeline that {@code asked} gives; null to keep the archive as it is */
    SourceReplay(Run run, Source source, ReadOptions asked, Settings.@Nullable Raw askedRaw) {
        this.askedRaw = askedRaw;
        this.run = run;
        this.source = source;
        this.asked = asked;
        ledger = run.ledger;
    }

    /** How many lines the replay has taken out of the archive. */
    long unarchivedLines() {
        return unarchivedLines;
    }

    /** Returns the settings that the source is to keep; empty if they stay as they are. */
    Optional<Settings> replay() throws IOException {
        // The old blocks are read from a snapshot while the new ones replace them.
        try (Ledger snapshot = Ledger.openForReading(ledger.path());
                SourceBytes bytes = new SourceBytes(snapshot, source)) {
            List<List<Block>> stretches = stretchesAtHand(bytes);
            if (stretches.isEmpty()) {
                // A source whose lines are all pruned or an overlap may still grow, and its new lines need the
                // pipeline.
                return askedRaw == null
                        ? Optional.empty()
                        : Optional.of(settingsFor(RememberedOptions.forReplay(
                                asked, source.settings().options())));
            }
            // Keep every format that was used before, or its rows would turn into rejects.
            ReadOptions own = stretches.stream()
                    .flatMap(List::stream)
                    .map(Block::setupId)
                    .distinct()
                    .map(id -> ledger.account.setups.byId(id).options())
                    .reduce(source.settings().options(), RememberedOptions::withFormatsOf);
            ReadOptions options = RememberedOptions.forReplay(asked, own);
            List<String> askedNames =
                    asked.formats().allowed().stream().map(Format::name).toList();
            long rowsBefore = run.account.total().rowsOf(askedNames);
            DetectedFormats detected = detected(stretches.get(0), bytes, options);

            for (List<Block> stretch : stretches) {
                boolean wasArchived = ledger.account.archive.holdsBytes(stretch.get(0));
                ReadOptions redacting = options.withRedaction(redactionOf(stretch));
                Settings settings = wasArchived && askedRaw == null
                        ? new Settings(redacting, Settings.Raw.ALL)
                        : settingsFor(redacting);
                reload(stretch, new StoredText(stretch, bytes), snapshot, settings, detected);
                if (wasArchived && !settings.archives()) {
                    stretch.forEach(block -> leaveArchive(block, bytes));
                } else if (wasArchived && !settingsFor(options).archives()) {
                    run.listener.note("The archive of " + source.describe()
                            + " still holds all of its bytes; replay --all --pipeline deletes it.");
                }
            }
            run.writer.sources.setDetected(source, detected);
            boolean used = run.account.total().rowsOf(askedNames) > rowsBefore;
            return Optional.of(settingsFor(
                    used || asked.hasPipelines() ? options : RememberedOptions.forLoad(asked.withoutFormats(), own)));
        }
    }

    /** An earlier {@code --no-raw} holds under a new pipeline, but an earlier {@code --keep-raw} is no consent for it. */
    private Settings settingsFor(ReadOptions options) {
        Settings.Raw own = source.settings().raw();
        return new Settings(
                options,
                askedRaw == null || (askedRaw == Settings.Raw.DEFAULT && own == Settings.Raw.NONE) ? own : askedRaw);
    }

    /** Counts a replaced block's lines, or stops the replay if its archive was the last copy of a line that is now a reject. */
    private void leaveArchive(Block replaced, SourceBytes bytes) {
        unarchivedLines += replaced.extent().lineCount();
        if (askedRaw == Settings.Raw.NONE) {
            return;
        }
        Set<Long> keptWhole = ledger.account.rejects.withBytes(replaced).stream()
                .filter(reject -> reject.kind() != RejectKind.TOO_LONG)
                .map(RejectsTable.Replayable::lineNo)
                .collect(Collectors.toSet());
        Optional<StoredRecord> lost = ledger.account.rejects.records(replaced).stream()
                .filter(reject -> !keptWhole.contains(reject.lineNo()))
                .findFirst();
        if (lost.isPresent() && bytes.fromFile(replaced).isEmpty()) {
            throw new LogledgerException(
                    "Nothing was changed: under this pipeline, line "
                            + lost.get().lineNo() + " of "
                            + source.describe()
                            + " is a reject, and the archive has its only copy. 'logledger restore --source "
                            + source.id() + " | logledger parse - --pipeline FILE' shows all such lines."
                            + " Mend the pipeline, or add --keep-raw to keep the archive, or --no-raw to give up rejected lines.");
        }
    }

    /**
     * Returns the runs of consecutive blocks that have lines of their own and whose bytes are available. Within a run,
     * all blocks are archived in the same way.
     */
    private List<List<Block>> stretchesAtHand(SourceBytes bytes) {
        List<List<Block>> stretches = new ArrayList<>();
        Block previous = null;
        List<List<Block>> missing = new ArrayList<>();
        Redaction redaction = ledger.privacy.redaction();
        for (Block block : ledger.account.blocks.of(source.id())) {
            boolean archived = ledger.account.archive.holdsBytes(block);
            // A hole of NULs at a stretch's end would be taken for a line.
            boolean isHole =
                    block.extent().lineCount() == 0 && !block.extent().start().insideLongLine();
            boolean wanted = !block.isOverlap() && !block.counts().isErased() && !isHole;
            boolean atHand = wanted && (archived || bytes.fromFile(block).isPresent());
            if (wanted && !atHand) {
                addToRuns(block, missing);
                if (redaction.isActive()) {
                    run.writer.privacy.redactValues(block, redaction, run.account.total());
                }
            }
            if (atHand && (previous == null || !isKeptAlike(block, previous))) {
                stretches.add(new ArrayList<>());
            }
            if (atHand) {
                stretches.get(stretches.size() - 1).add(block);
            }
            previous = atHand ? block : null;
        }
        missing.forEach(gap -> reportMissing(bytes.whyMissing(gap.get(0), gap.get(gap.size() - 1))));
        return stretches;
    }

    /** Adds a block to the last run if it comes right after that, and else starts a new one. */
    private static void addToRuns(Block block, List<List<Block>> runs) {
        List<Block> last = runs.isEmpty() ? List.of() : runs.get(runs.size() - 1);
        if (last.isEmpty()
                || last.get(last.size() - 1).extent().end().offset()
                        != block.extent().offset()) {
            runs.add(new ArrayList<>());
        }
        runs.get(runs.size() - 1).add(block);
    }

    private void reportMissing(String why) {
        if (asked.activeRedaction().isActive()) {
            run.listener.note(
                    "Some lines could not be parsed again: " + why + ". Their stored values were redacted in place.");
        } else {
            run.listener.error("Cannot replay all of it: " + why + ". Such lines are not parsed again.");
        }
    }

    private boolean isKeptAlike(Block one, Block other) {
        return ledger.account.archive.holdsBytes(one) == ledger.account.archive.holdsBytes(other)
                && ledger.account.archive.isRewritten(one) == ledger.account.archive.isRewritten(other);
    }

    /** What was removed from lines stays removed, though their file still has it. */
    private Redaction redactionOf(List<Block> stretch) {
        return stretch.stream()
                .map(Block::setupId)
                .distinct()
                .map(id -> ledger.account.setups.byId(id).options().activeRedaction())
                .reduce(ledger.privacy.redaction(), Redaction::plus);
    }

    /** Detects the formats again with the new options, if the source's first lines are still available. */
    private DetectedFormats detected(List<Block> first, SourceBytes bytes, ReadOptions options) throws IOException {
        Position start = first.get(0).extent().start();
        if (start.linesBefore() > 0) {
            return source.detected();
        }
        try (InputStream in = new StoredText(first, bytes).openAt(start.offset())) {
            return FormatDetector.read(
                            in,
                            options,
                            SourceLoad.hintsFor(
                                    ledger, source, first.get(first.size() - 1).modifiedAt()))
                    .detected()
                    // The previous file may have been pruned since, or an orphan line erased.
                    .withOrphanLines(source.detected().orphanLines());
        }
    }

    private void reload(
            List<Block> stretch, StoredText text, Ledger snapshot, Settings settings, DetectedFormats detected)
            throws IOException {
        Block first = stretch.get(0);
        Block last = stretch.get(stretch.size() - 1);
        BlockPlan plan = new BlockPlan(
                source.id(),
                ledger.account.setups.byId(last.setupId()).withOptions(settings.options(), detected, source.path()),
                settings,
                0,
                PrunedLines.of(stretch),
                ledger.privacy.erased(),
                run.key());
        boolean isRewritten = ledger.account.archive.isRewritten(first);
        RowIds ids = RowIds.join(stretch.stream().map(Block::rowIds).toList());
        long linesBefore = first.extent().start().linesBefore();
        run.writer.deleteForReparsing(stretch);
        if (isRewritten) {
            reloadEach(stretch, text, snapshot, plan);
            return;
        }
        try (BlockReader blocks = new BlockReader(
                        run,
                        text,
                        first.extent().start(),
                        List.of(),
                        plan,
                        (chunk, isOverlap) -> ids.slice(
                                chunk.start().linesBefore() - linesBefore,
                                chunk.end().linesBefore() - linesBefore))
                .start(last.extent().end().offset() == source.byteCount())) {
            for (Optional<ParsedBlock> next = blocks.next(); next.isPresent(); next = blocks.next()) {
                reinsert(next.get());
            }
            if (!blocks.reachedEnd()) {
                throw new StoppedException();
            }
        }
    }

    /** Rewritten text no longer gives its lines' marks or offsets, so each of its blocks keeps its bounds and its marks. */
    private void reloadEach(List<Block> stretch, StoredText text, Ledger snapshot, BlockPlan plan) throws IOException {
        Iterator<Block> blocks = stretch.iterator();
        run.workers.<ParsedBlock>run(
                () -> {
                    if (run.listener.stopRequested()) {
                        throw new StoppedException();
                    }
                    if (!blocks.hasNext()) {
                        return null;
                    }
                    Block block = blocks.next();
                    ParsedBlock.Job job = new ParsedBlock.Job(
                            text.textOf(block),
                            block.rowIds(),
                            false,
                            block.modifiedAt(),
                            null,
                            snapshot.account.blocks.marks(block).values(),
                            false);
                    return ParserPool.schedule(
                            plan.setup().options(),
                            () -> run.transactions.parser().parse(job, plan));
                },
                parsed -> reinsert(parsed));
    }

    private void reinsert(ParsedBlock block) {
        run.writer.reinsert(block);
        run.account.total().add(block.counted());
        run.listener.progress(block.chunk().end().offset(), source.byteCount());
    }
}
