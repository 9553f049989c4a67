package dev.logledger.ledger.migrate;

import dev.logledger.ledger.source.SourceBytes;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.account.Block;
import dev.logledger.ledger.store.account.BlocksTable;
import dev.logledger.ledger.store.account.Settings;
import dev.logledger.ledger.store.account.Source;
import dev.logledger.ledger.store.account.SourcesTable;
import dev.logledger.ledger.store.inputs.FileState;
import dev.logledger.ledger.store.inputs.KnownFile;
import dev.logledger.ledger.store.key.DigestKey;
import dev.logledger.ledger.store.key.LineMarks;
import dev.logledger.ledger.store.schema.Format1;
import dev.logledger.ledger.write.LedgerWriter;
import dev.logledger.ledger.write.StoppedException;
import dev.logledger.ledger.write.TimedEnds;
import dev.logledger.ledger.write.WriteListener;
import dev.logledger.parse.bytes.Sha256;
import dev.logledger.parse.chunks.Chunk;
import dev.logledger.parse.files.InputFinder;
import dev.logledger.parse.files.RotatedNames;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Upgrades format 1 to 2: marks every line, and removes the traces that format 1 kept of removed text. */
final class FromFormat1 {
    private final Ledger ledger;
    private final WriteListener listener;
    private final Format1 tables;
    private final LedgerWriter writer;
    private final Rotations rotations = new Rotations();
    private long doneBytes;
    private long totalBytes;

    FromFormat1(Ledger ledger, WriteListener listener) {
        this.ledger = ledger;
        this.listener = listener;
        tables = ledger.schema.format1();
        writer = new LedgerWriter(ledger, listener);
    }

    void migrate() {
        List<Format1.PathEntry> paths = tables.pathEntries();
        tables.convertTables();
        tables.addColumns()
                .forEach(name ->
                        listener.note("Your own column of logs is now " + name + ", as logledger has taken its name."));
        // The writer tells the segments of the rows that it changes, so their tables must be there.
        ledger.schema.views.renew(false);
        writer.refresh();
        DigestKey key = ledger.privacy.key.require();
        List<Source> sources = ledger.account.sources.all();
        totalBytes = sources.stream().mapToLong(Source::byteCount).sum();
        for (Source source : sources) {
            markLines(source, key);
            removeTraces(source, key);
            convertFiles(source, key);
        }
        rememberSettings(paths);
        tables.finish();
    }

    private void markLines(Source source, DigestKey key) {
        LineMarks lineMarks = new LineMarks(key);
        Source.End end = Source.End.EMPTY;
        String checksum = "";
        try (SourceBytes sourceBytes = new SourceBytes(ledger, source, rotatedSince(source))) {
            for (Block block : ledger.account.blocks.of(source.id())) {
                Chunk chunk = sourceBytes.of(block).orElse(null);
                BlocksTable.Marks marks =
                        chunk == null ? chainedMarks(block, lineMarks) : BlocksTable.Marks.of(lineMarks.ofLines(chunk));
                Block marked = ledger.account.archive.holdsBytes(block) ? block : block.withSha256(marks.sha256());
                ledger.account.blocks.setMarks(marked, marks);
                checksum = marked.toggleIn(checksum);
                (chunk == null ? firstLineAsEnds(block, marks) : TimedEnds.of(chunk, marks.values()))
                        .ifPresent(ends -> ledger.account.sources.addLandmarks(source.id(), ends.first(), ends.last()));
                end = chunk == null ? likelyEnd(source, block) : end.after(chunk);
                tables.fillAddedColumns(block);
                report(block);
            }
        }
        ledger.account.sources.put(
                source.endingAt(new Source.End(source.lineCount(), source.byteCount(), end.openBytes())));
        ledger.account.sources.setChecksum(source.id(), checksum);
    }

    /** Returns the paths that the source's files may have been renamed or rotated to since its last load. */
    private List<String> rotatedSince(Source source) {
        return ledger.inputs.files.holding(source.id()).stream()
                .map(KnownFile::state)
                .flatMap(rotations::since)
                .map(FileState::path)
                .toList();
    }

    /**
     * Makes marks for a block whose bytes are gone, from format 1's running CRCs. Keying them keeps them from
     * confirming a guess at the text.
     */
    private BlocksTable.Marks chainedMarks(Block block, LineMarks lineMarks) {
        int[] running =
                Arrays.copyOf(tables.runningChecksums(block), block.extent().lineCount());
        return new BlocksTable.Marks(IntStream.of(running).map(lineMarks::ofCrc).toArray(), true);
    }

    /** Uses the first line as both landmarks, since only the first chained mark covers a single line. */
    private static Optional<TimedEnds> firstLineAsEnds(Block block, BlocksTable.Marks marks) {
        return IntStream.of(marks.values())
                .limit(block.times().min() == null || block.extent().provisional() ? 0 : 1)
                .mapToObj(mark -> new SourcesTable.Landmark(mark, block.extent().firstLine()))
                .map(first -> new TimedEnds(first, first))
                .findFirst();
    }

    /**
     * Guesses the source's end without the block's bytes. In an access log, only an unterminated line is provisional.
     */
    private static Source.End likelyEnd(Source source, Block block) {
        Block.Extent extent = block.extent();
        boolean isOpen = extent.provisional()
                && extent.lineCount() == 1
                && source.detected().accessLog();
        return new Source.End(extent.lastLine(), extent.end().offset(), isOpen ? extent.byteCount() : 0);
    }

    private void removeTraces(Source source, DigestKey key) {
        for (Block block : ledger.account.blocks.of(source.id())) {
            if (!ledger.account.archive.holdsBytes(block) && ledger.account.setups.hadPipeline(block)) {
                ledger.privacy.key.moveOutOfDatabase();
                writer.privacy.keyHashes(block, key);
            }
            long before = block.counts().prunedBefore();
            if (before != 0) {
                ledger.privacy.key.moveOutOfDatabase();
                writer.finishPruning(block);
            }
        }
    }

    private void convertFiles(Source source, DigestKey key) {
        if (!source.path().equals(Source.STANDARD_INPUT)) {
            ledger.account.sources.setLog(
                    source.id(),
                    RotatedNames.livePath(InputFinder.realPath(Path.of(source.path())))
                            .toString());
        }
        List<KnownFile> files = ledger.inputs.files.holding(source.id());
        boolean hasOwnFile = ledger.inputs.files.hasOwnFile(source.id());
        for (KnownFile file : files) {
            FileState old = file.state();
            Path path = InputFinder.realPath(Path.of(old.path()));
            Instant modified = FileState.of(path)
                    .filter(now -> now.key().equals(old.key()) && now.size() == old.size())
                    .map(FileState::modified)
                    .orElse(old.modified());
            String stamp = old.stamp().length() == Sha256.HEX_LENGTH ? key.keyed(old.stamp()) : "";
            if (hasOwnFile && !old.isStillThere()) {
                ledger.inputs.files.delete(file);
            } else {
                ledger.inputs.files.put(new KnownFile(
                        file.id(),
                        new FileState(path.toString(), old.key(), old.size(), modified, stamp),
                        source.id(),
                        file.role(),
                        file.trim(),
                        file.lastLine()));
            }
        }
        // Format 1 recognised a stream by its bytes alone. Record each origin's last source as the one that the next
        // stream may continue.
        if (source.path().equals(Source.STANDARD_INPUT)) {
            ledger.inputs.files.stream(source.origin()).ifPresent(ledger.inputs.files::delete);
            ledger.inputs.files.put(new KnownFile(
                    0, FileState.ofStream(), source.id(), KnownFile.Role.OWN, KnownFile.Trim.NONE, source.lineCount()));
        }
    }

    /**
     * Stores each path's settings. Paths with pipelines go first, because a newer pipeline on a folder would override a
     * file in it that was loaded without one.
     */
    private void rememberSettings(List<Format1.PathEntry> entries) {
        List<Format1.PathEntry> withPipeline = entries.stream()
                .filter(entry -> entry.settings().options().hasPipelines())
                .toList();
        Stream<Format1.PathEntry> others = entries.stream()
                .filter(entry -> !entry.settings().options().hasPipelines()
                        && RotatedNames.livePath(Path.of(entry.path())).equals(Path.of(entry.path())))
                .filter(entry -> !entry.settings().equals(Settings.DEFAULT) || !withPipeline.isEmpty());
        Stream.concat(withPipeline.stream(), others)
                .forEach(entry -> Stream.of(
                                entry.path(),
                                InputFinder.realPath(Path.of(entry.path())).toString())
                        .distinct()
                        .forEach(path -> ledger.inputs.pathSettings.put(path, entry.origin(), entry.settings())));
    }

    private void report(Block block) {
        doneBytes += block.extent().byteCount();
        listener.upgrading(doneBytes, totalBytes);
        if (listener.stopRequested()) {
            throw new StoppedException();
        }
    }
}
