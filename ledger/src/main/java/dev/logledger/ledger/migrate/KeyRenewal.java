package dev.logledger.ledger.migrate;

import dev.logledger.ledger.source.FileText;
import dev.logledger.ledger.source.OpenFile;
import dev.logledger.ledger.source.SourceBytes;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.account.Block;
import dev.logledger.ledger.store.account.BlocksTable;
import dev.logledger.ledger.store.account.Source;
import dev.logledger.ledger.store.inputs.FileState;
import dev.logledger.ledger.store.inputs.KnownFile;
import dev.logledger.ledger.store.key.DigestKey;
import dev.logledger.ledger.store.key.LineMarks;
import dev.logledger.ledger.write.LedgerWriter;
import dev.logledger.ledger.write.TimedEnds;
import dev.logledger.ledger.write.WriteListener;
import dev.logledger.parse.chunks.Chunk;
import dev.logledger.parse.text.Notices;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives a database whose key is lost a new one, and marks its lines again from the archive or from their files. */
public final class KeyRenewal {
    private final Ledger ledger;
    private final LedgerWriter writer;
    private final DigestKey key;
    private final Rotations rotations = new Rotations();
    private long unmarkedLines;

    private KeyRenewal(Ledger ledger, Notices notices) {
        this.ledger = ledger;
        writer = new LedgerWriter(ledger, notices);
        key = ledger.privacy.key.replace();
        ledger.privacy.key.moveOutOfDatabase();
    }

    /** Replaces a lost key. Does nothing if the key is still available. */
    public static void renew(Path database, WriteListener listener) {
        Ledger.requireExisting(database);
        try (Ledger ledger = Migrations.openCurrent(database, listener)) {
            ledger.takeTurn(listener::waitOrStop, () -> {
                if (ledger.privacy.key.find().isPresent()) {
                    return;
                }
                KeyRenewal renewal = new KeyRenewal(ledger, listener);
                for (Source source : ledger.account.sources.all()) {
                    renewal.renew(source);
                }
                listener.note(
                        "Made a new key."
                                + (renewal.unmarkedLines == 0
                                        ? ""
                                        : " " + renewal.unmarkedLines
                                                + " lines are in neither the archive nor a known file, so a copy of them would be loaded as new."));
            });
        }
    }

    private void renew(Source source) throws IOException {
        List<KnownFile> files = ledger.inputs.files.holding(source.id()).stream()
                .filter(file -> !file.state().isMember() && file.state().isStillThere())
                .toList();
        ledger.account.sources.clearLandmarks(source.id());
        List<Block> blocks = ledger.account.blocks.of(source.id());
        try (UnverifiedFile file = new UnverifiedFile(ledger, source, likeliestFile(source, blocks))) {
            markBlocks(source, blocks, file);
        }
        for (KnownFile known : files) {
            try (OpenFile file = OpenFile.of(Path.of(known.state().path()))) {
                FileState now = FileText.stateOf(file, known.state().path(), key);
                if (!known.state().stamp().isEmpty()
                        && now.unfinished().equals(known.state().unfinished())) {
                    ledger.inputs.files.put(
                            new KnownFile(known.id(), now, source.id(), known.role(), known.trim(), known.lastLine()));
                }
            }
        }
    }

    /** Returns the file that agrees with most of the source's first blocks. It is needed only for what the archive lacks. */
    private UnverifiedFile.Place likeliestFile(Source source, List<Block> blocks) {
        UnverifiedFile.Place best = UnverifiedFile.Place.NOWHERE;
        if (blocks.stream()
                .allMatch(block ->
                        ledger.account.archive.holdsBytes(block) && !ledger.account.archive.isRewritten(block))) {
            return best;
        }
        long mostAgreeing = 0;
        for (UnverifiedFile.Place place : placesOf(source)) {
            long agreeing = agreeingBlocks(source, blocks, place);
            if (agreeing > mostAgreeing) {
                best = place;
                mostAgreeing = agreeing;
            }
        }
        return best;
    }

    /** A file that has changed comes after its rotations, since {@code copytruncate} leaves other lines in its inode. */
    private List<UnverifiedFile.Place> placesOf(Source source) {
        List<UnverifiedFile.Place> places = new ArrayList<>();
        for (KnownFile known : ledger.inputs.files.holding(source.id())) {
            FileState last = known.state();
            if (known.role() == KnownFile.Role.OWN && known.trim().bytes() >= 0 && !last.isStream()) {
                Optional<FileState> now = FileState.of(Path.of(last.path()));
                boolean isUntouched = now.equals(Optional.of(last.unfinished()));
                Stream.concat(isUntouched ? Stream.empty() : rotations.since(last), now.stream())
                        .flatMap(file -> UnverifiedFile.Place.inEachReading(
                                file.path(), known.trim().bytes()))
                        .forEach(places::add);
            }
        }
        return places.stream().distinct().toList();
    }

    /** Returns 0 if the file differs from the first archived block, however well the blocks before that seem to fit. */
    private long agreeingBlocks(Source source, List<Block> blocks, UnverifiedFile.Place place) {
        long agreeing = 0;
        boolean isConfirmed = false;
        try (UnverifiedFile file = new UnverifiedFile(ledger, source, place)) {
            for (Block block : blocks) {
                if (block.extent().offset() >= place.bytesBefore()
                        && block.extent().lineCount() > 0) {
                    Optional<byte[]> archived = archivedAsItCame(block);
                    if (file.read(block)
                            .filter(bytes -> Arrays.equals(bytes, archived.orElse(bytes)))
                            .isEmpty()) {
                        return isConfirmed || archived.isEmpty() ? agreeing : 0;
                    }
                    isConfirmed |= archived.isPresent();
                    agreeing++;
                }
            }
        }
        return agreeing;
    }

    private Optional<byte[]> archivedAsItCame(Block block) {
        return ledger.account
                .archive
                .text(block)
                .filter(text -> text.rewrite() == null)
                .map(Chunk::bytes);
    }

    /** Returns an overlap's bytes from the archive of the source that stores its lines. */
    private Optional<byte[]> heldElsewhere(Block block) {
        return Optional.ofNullable(block.storedAs())
                .flatMap(start ->
                        SourceBytes.archivedLines(ledger, start, block.extent().lineCount()))
                .filter(bytes -> bytes.length == block.extent().byteCount());
    }

    private void markBlocks(Source source, List<Block> blocks, UnverifiedFile file) {
        String checksum = "";
        for (Block block : blocks) {
            Block.Extent extent = block.extent();
            boolean archived = ledger.account.archive.holdsBytes(block);
            byte[] bytes = archivedAsItCame(block)
                    .or(() -> file.read(block))
                    .or(() -> heldElsewhere(block))
                    .orElse(null);
            Block marked = block;
            if (bytes == null) {
                unmarkedLines += extent.lineCount();
            } else {
                BlocksTable.Marks marks =
                        BlocksTable.Marks.of(new LineMarks(key).ofLines(bytes, bytes.length, extent.lineCount()));
                marked = archived ? block : block.withSha256(marks.sha256());
                ledger.account.blocks.setMarks(marked, marks);
                TimedEnds.of(extent.chunkOf(bytes), marks.values())
                        .ifPresent(ends -> ledger.account.sources.addLandmarks(source.id(), ends.first(), ends.last()));
            }
            if (!archived && ledger.account.setups.hadPipeline(block)) {
                writer.privacy.clearHashes(block);
            }
            checksum = marked.toggleIn(checksum);
        }
        ledger.account.sources.setChecksum(source.id(), checksum);
    }
}
