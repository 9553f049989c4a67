package dev.logledger.ledger.migrate;

import dev.logledger.ledger.source.FileText;
import dev.logledger.ledger.source.OpenFile;
import dev.logledger.ledger.store.Block;
import dev.logledger.ledger.store.BlocksTable;
import dev.logledger.ledger.store.DigestKey;
import dev.logledger.ledger.store.FileState;
import dev.logledger.ledger.store.KnownFile;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.LineMarks;
import dev.logledger.ledger.store.Source;
import dev.logledger.ledger.write.LedgerWriter;
import dev.logledger.ledger.write.TimedEnds;
import dev.logledger.ledger.write.WriteListener;
import dev.logledger.parse.chunks.Chunk;
import dev.logledger.parse.chunks.Lines;
import dev.logledger.parse.decoding.Decoding;
import dev.logledger.parse.text.Notices;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.IOUtils;

/** Gives a database whose key is lost a new one, and marks its lines again from the archive or from their files. */
public final class KeyRenewal {
    private final Ledger ledger;
    private final LedgerWriter writer;
    private final DigestKey key;
    private long unmarkedLines;

    private KeyRenewal(Ledger ledger, Notices notices) {
        this.ledger = ledger;
        writer = new LedgerWriter(ledger, notices);
        key = ledger.key.replace();
        ledger.key.moveOutOfDatabase();
    }

    /** Replaces a lost key. Does nothing if the key is still available. */
    public static void renew(Path database, WriteListener listener) {
        Ledger.requireExisting(database);
        try (Ledger ledger = Migrations.openCurrent(database, listener)) {
            ledger.takeTurn(listener::waitOrStop, () -> {
                if (ledger.key.find().isPresent()) {
                    return;
                }
                KeyRenewal renewal = new KeyRenewal(ledger, listener);
                for (Source source : ledger.sources.all()) {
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
        List<KnownFile> files = ledger.files.holding(source.id()).stream()
                .filter(file -> file.state().isStillThere())
                .toList();
        KnownFile own = files.stream()
                .filter(file -> file.role() == KnownFile.Role.OWN && file.trim().bytes() >= 0)
                .findFirst()
                .orElse(null);
        ledger.sources.clearLandmarks(source.id());
        if (own == null) {
            markBlocks(source, InputStream.nullInputStream(), Long.MAX_VALUE);
        } else {
            try (OpenFile file = OpenFile.of(Path.of(own.state().path()));
                    InputStream in =
                            new FileText(file, source.settings().options().encoding()).openAt(0)) {
                markBlocks(source, in, own.trim().bytes());
            }
        }
        for (KnownFile known : files) {
            try (OpenFile file = OpenFile.of(Path.of(known.state().path()))) {
                FileState now = FileText.stateOf(file, known.state().path(), key);
                if (!known.state().stamp().isEmpty()
                        && now.unfinished().equals(known.state().unfinished())) {
                    ledger.files.put(
                            new KnownFile(known.id(), now, source.id(), known.role(), known.trim(), known.lastLine()));
                }
            }
        }
    }

    /** @param file the source's bytes from {@code fileStart} on */
    private void markBlocks(Source source, InputStream file, long fileStart) throws IOException {

        long position = fileStart;
        String checksum = "";
        for (Block block : ledger.blocks.of(source.id())) {
            Block.Extent extent = block.extent();
            boolean archived = ledger.archive.holdsBytes(block);
            byte[] bytes = ledger.archive
                    .text(block)
                    .filter(text -> text.rewrite() == null)
                    .map(Chunk::bytes)
                    .orElse(null);
            if ((!archived || ledger.archive.isRewritten(block)) && extent.offset() >= position) {
                IOUtils.skip(file, extent.offset() - position);
                position = extent.end().offset();
                byte[] read = Decoding.read(file, extent.byteCount());
                // Without the old key no digest can verify the file, but other text is unlikely to have the same line
                // and byte counts.
                bytes = read.length == extent.byteCount() && Lines.count(read, read.length) == extent.lineCount()
                        ? read
                        : null;
            }
            Block marked = block;
            if (bytes == null) {
                unmarkedLines += extent.lineCount();
            } else {
                BlocksTable.Marks marks =
                        BlocksTable.Marks.of(new LineMarks(key).ofLines(bytes, bytes.length, extent.lineCount()));
                marked = archived ? block : block.withSha256(marks.sha256());
                ledger.blocks.setMarks(marked, marks);
                TimedEnds.of(extent.chunkOf(bytes), marks.values())
                        .ifPresent(ends -> ledger.sources.addLandmarks(source.id(), ends.first(), ends.last()));
            }
            if (!archived && ledger.setups.hadPipeline(block)) {
                writer.clearHashes(block);
            }
            checksum = marked.toggleIn(checksum);
        }
        ledger.sources.setChecksum(source.id(), checksum);
    }
}
