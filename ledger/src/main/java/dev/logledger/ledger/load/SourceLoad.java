package dev.logledger.ledger.load;

import dev.logledger.ledger.identity.Identity;
import dev.logledger.ledger.identity.Overlap;
import dev.logledger.ledger.source.Content;
import dev.logledger.ledger.store.Block;
import dev.logledger.ledger.store.KnownFile;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.PrunedLines;
import dev.logledger.ledger.store.Source;
import dev.logledger.ledger.write.BlockPlan;
import dev.logledger.ledger.write.ParsedBlock;
import dev.logledger.parse.Opening;
import dev.logledger.parse.Reading;
import dev.logledger.parse.input.Position;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One pass that brings a source up to date with a text that extends it. */
final class SourceLoad {
    private final Run run;
    private final Ledger ledger;

    /** With the source's offsets. */
    private final Content content;

    private final Map<Source, Long> overlapLines = new LinkedHashMap<>();
    private Source source;
    private Position start = Position.START;
    private List<Overlap> overlaps = List.of();
    private PrunedLines pruned = PrunedLines.NONE;

    /** The blocks that are read again. They go in the first transaction, as does a source that this one supersedes. */
    private List<Block> outdated = List.of();

    private @Nullable Source superseded;
    private boolean isFirstBlock = true;

    private SourceLoad(Run run, Source source, Content content) {
        this.run = run;
        this.source = source;
        this.content = content;
        ledger = run.ledger;
    }

    /** @param empty has the id of a stored source if it is to replace that one */
    static SourceLoad starting(Run run, Source empty, Content content, Identity.NewSource identity) throws IOException {
        SourceLoad load = new SourceLoad(run, empty, content);
        load.readOpening();
        load.overlaps = identity.overlaps();
        load.pruned = identity.pruned();
        load.superseded = identity.supersedes();
        load.outdated = run.ledger.blocks.of(empty.id());
        return load;
    }

    /** Goes back over a provisional end, or to the start if the opening lines now show another kind of log. */
    static SourceLoad continuing(Run run, Source source, Content content, KnownFile.Trim trim) throws IOException {
        SourceLoad load = new SourceLoad(run, source, content.after(trim.bytes()));
        if (!source.openingComplete() && trim.bytes() == 0) {
            load.readOpening();
        }
        Ledger ledger = run.ledger;
        if (load.source.profile().equals(source.profile())) {
            load.start = ledger.blocks
                    .last(source.id())
                    .map(last -> last.extent().resumeAt())
                    .orElse(Position.START);
        }
        load.outdated = ledger.blocks.from(source.id(), load.start);
        load.pruned = ledger.sources.prunedLines(source.id()).and(PrunedLines.of(load.outdated));
        load.overlaps = run.identifier().overlapsAfter(source, load.start, load.content);
        return load;
    }

    /**
     * Returns whether it read to the end, and was not stopped.
     *
     * @param stored runs in each block's transaction, with the source as it then stands
     */
    boolean load(Consumer<Source> stored) throws IOException {
        // Parsing the opening afresh would take the overlaps for the source's own lines.
        source = source.readWith(
                source.settings(),
                source.profile(),
                source.openingComplete() || !overlaps.isEmpty() || pruned.before() != 0);
        RunAccount.Share share = run.account.shareOf(source);
        long linesBefore = source.wholeLines();
        BlockPlan plan = new BlockPlan(source.id(), reading(), source.settings(), share.countFrom(), pruned, run.key());
        boolean reachedEnd = new BlockReader(
                        run, content, start, overlaps, plan, chunk -> run.writer.reserveIds(chunk.lines()))
                .read(true, block -> {
                    append(block, share);
                    stored.accept(source);
                });
        for (Overlap overlap : overlaps) {
            long lines = Math.min(overlap.end().linesBefore(), source.lineCount())
                    - Math.max(overlap.start().linesBefore(), linesBefore);
            overlapLines.merge(overlap.holder(), Math.max(0, lines), Long::sum);
        }
        if (reachedEnd && !pruned.equals(PrunedLines.NONE)) {
            ledger.sources.setPrunedLines(source.id(), PrunedLines.NONE);
        }
        return reachedEnd;
    }

    /** The source as it is stored now. */
    Source source() {
        return source;
    }

    /** How many lines were left out, by the source that has them. */
    Map<Source, Long> overlapLines() {
        return overlapLines;
    }

    private void readOpening() throws IOException {
        try (InputStream in = content.openAt(0)) {
            Opening opening = Opening.read(in, source.settings().options());
            source = source.readWith(source.settings(), opening.profile(), opening.isComplete());
        }
    }

    /** What a path says of its lines still holds when rotation has renamed the file. */
    private Reading reading() {
        String path = ledger.blocks
                .last(source.id())
                .map(last -> ledger.readings.byId(last.readingId()).path())
                .filter(known -> !known.isEmpty())
                .orElse(source.path());
        return new Reading(source.settings().options(), source.profile(), path);
    }

    private void append(ParsedBlock block, RunAccount.Share share) {
        run.transactions.beginBlock(block);
        if (isFirstBlock) {
            makeRoom(share);
        }
        source = source.endingAt(source.end().after(block.chunk()));
        run.writer.append(source, block);
        if (isFirstBlock && !pruned.equals(PrunedLines.NONE)) {
            ledger.sources.setPrunedLines(source.id(), pruned);
        }
        isFirstBlock = false;
        block.timedEnds().ifPresent(ends -> {
            run.identifier().addLandmark(ends.first().mark());
            run.identifier().addLandmark(ends.last().mark());
        });
        share.add(block.counted(), block.chunk());
    }

    private void makeRoom(RunAccount.Share share) {
        if (superseded != null) {
            run.account.shareOf(superseded).takeBack(true);
            run.writer.deleteSource(superseded);
        }
        if (!outdated.isEmpty()) {
            run.writer.delete(outdated);
            share.takeBack(start.offset() == 0);
            if (start.offset() == 0) {
                ledger.sources.clearLandmarks(source.id());
            }
        }
    }
}
