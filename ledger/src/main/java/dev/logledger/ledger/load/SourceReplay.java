package dev.logledger.ledger.load;

import dev.logledger.ledger.source.Content;
import dev.logledger.ledger.source.SourceBytes;
import dev.logledger.ledger.store.Block;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.PrunedLines;
import dev.logledger.ledger.store.RowIds;
import dev.logledger.ledger.store.Settings;
import dev.logledger.ledger.store.Source;
import dev.logledger.ledger.store.UsersColumns;
import dev.logledger.ledger.write.BlockPlan;
import dev.logledger.ledger.write.StoppedException;
import dev.logledger.parse.Opening;
import dev.logledger.parse.ReadOptions;
import dev.logledger.parse.format.Format;
import dev.logledger.parse.format.Profile;
import dev.logledger.parse.input.Position;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Parses all the stored lines of one source again. Each row keeps its id, and what the user's own columns hold. */
final class SourceReplay {
    private final Run run;
    private final Ledger ledger;
    private final Source source;
    private final ReadOptions asked;

    SourceReplay(Run run, Source source, ReadOptions asked) {
        this.run = run;
        this.source = source;
        this.asked = asked;
        ledger = run.ledger;
    }

    /** Returns the options that the source is to keep; empty if it had no lines to parse. */
    Optional<ReadOptions> replay() throws IOException {
        // The old blocks are read from a snapshot while the new ones replace them.
        try (Ledger snapshot = Ledger.openForReading(ledger.path());
                SourceBytes bytes = new SourceBytes(snapshot, source)) {
            List<List<Block>> stretches = stretchesAtHand(bytes);
            if (stretches.isEmpty()) {
                return Optional.empty();
            }
            // A format that made rows before must go on doing so, or they would turn into rejects.
            ReadOptions own = stretches.stream()
                    .flatMap(List::stream)
                    .map(Block::readingId)
                    .distinct()
                    .map(id -> ledger.readings.byId(id).options())
                    .reduce(source.settings().options(), ReadOptions::alongWithFormatsOf);
            ReadOptions options = asked.joining(own);
            Map<String, Long> before = run.account.total().formats();
            Profile profile = profile(stretches.get(0), bytes, options);
            UsersColumns usersColumns = ledger.logs.usersColumns();
            for (List<Block> stretch : stretches) {
                reload(stretch, new StoredContent(stretch, bytes), options, profile, usersColumns);
            }
            ledger.sources.put(source.readWith(source.settings(), profile, source.openingComplete()));
            List<String> askedNames = asked.formats().stream().map(Format::name).toList();
            boolean used = run.account.total().formats().entrySet().stream()
                    .anyMatch(rows -> !rows.getValue().equals(before.get(rows.getKey()))
                            && askedNames.contains(rows.getKey().replaceFirst(".*/", "")));
            return Optional.of(
                    used || asked.hasPipelines()
                            ? options
                            : asked.withoutFormats().over(own));
        }
    }

    /** The runs of blocks that have lines of their own, and whose bytes are to be had. A run is archived throughout, or not at all. */
    private List<List<Block>> stretchesAtHand(SourceBytes bytes) {
        List<List<Block>> stretches = new ArrayList<>();
        Block previous = null;
        Block missing = null;
        for (Block block : ledger.blocks.of(source.id())) {
            boolean archived = ledger.archive.holdsBytes(block);
            // A hole of NULs at a stretch's end would be taken for a line.
            boolean isHole =
                    block.extent().lineCount() == 0 && !block.extent().start().insideLongLine();
            boolean wanted = !block.isOverlap() && !block.counts().isErased() && !isHole;
            boolean atHand = wanted && (archived || bytes.fromFile(block).isPresent());
            missing = wanted && !atHand ? block : missing;
            if (atHand && (previous == null || archived != ledger.archive.holdsBytes(previous))) {
                stretches.add(new ArrayList<>());
            }
            if (atHand) {
                stretches.get(stretches.size() - 1).add(block);
            }
            previous = atHand ? block : null;
        }
        if (missing != null) {
            run.listener.error(
                    "Cannot replay all of it: " + bytes.whyMissing(missing) + ". Such lines stay as they are.");
        }
        return stretches;
    }

    /** Other options may show another kind of log, if the opening lines are still there. */
    private Profile profile(List<Block> first, SourceBytes bytes, ReadOptions options) throws IOException {
        Position start = first.get(0).extent().start();
        if (start.linesBefore() > 0) {
            return source.profile();
        }
        try (InputStream in = new StoredContent(first, bytes).openAt(start.offset())) {
            return Opening.read(in, options).profile();
        }
    }

    private void reload(
            List<Block> stretch, Content content, ReadOptions options, Profile profile, UsersColumns usersColumns)
            throws IOException {
        Block first = stretch.get(0);
        Block last = stretch.get(stretch.size() - 1);
        boolean archived = ledger.archive.holdsBytes(first);
        Settings unarchived = new Settings(options, source.settings().raw());
        if (archived && !unarchived.archives()) {
            run.listener.note("The archive of " + source.describe()
                    + " still holds all of its bytes; load --replace with these options stores it without them.");
        }
        BlockPlan plan = new BlockPlan(
                source.id(),
                ledger.readings.byId(last.readingId()).withOptions(options, profile, source.path()),
                archived ? new Settings(options, Settings.Raw.ALL) : unarchived,
                0,
                PrunedLines.of(stretch),
                run.key());
        RowIds ids = RowIds.join(stretch.stream().map(Block::rowIds).toList());
        long linesBefore = first.extent().start().linesBefore();
        stretch.forEach(usersColumns::save);
        run.writer.delete(stretch);
        boolean reachedEnd = new BlockReader(
                        run,
                        content,
                        first.extent().start(),
                        List.of(),
                        plan,
                        chunk -> ids.slice(
                                chunk.start().linesBefore() - linesBefore,
                                chunk.end().linesBefore() - linesBefore))
                .read(last.extent().end().offset() == source.byteCount(), block -> {
                    run.writer.reinsert(block, usersColumns);
                    run.account.total().add(block.counted());
                    run.listener.progress(block.chunk().end().offset(), source.byteCount());
                });
        if (!reachedEnd) {
            throw new StoppedException();
        }
    }
}
