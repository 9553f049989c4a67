package dev.logledger.ledger.load;

import dev.logledger.ledger.source.Content;
import dev.logledger.ledger.store.Block;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.Settings;
import dev.logledger.ledger.store.Source;
import dev.logledger.parse.Opening;
import dev.logledger.parse.Reading;
import dev.logledger.parse.format.Profile;
import dev.logledger.parse.input.Chunk;
import dev.logledger.parse.input.ChunkReader;
import dev.logledger.parse.input.OpeningKey;
import dev.logledger.parse.input.Position;
import dev.logledger.parse.text.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One pass that brings a source up to date with a text that extends it. */
final class SourceLoad {
    private static final int TAIL_BYTES = Block.Hashes.TAIL_BYTES;

    private final Run run;
    private final Ledger ledger;
    private final Content content;
    private final Settings settings;
    private final String path;
    private final Consumer<Source> stored;
    private final RunAccount.Share share;
    private final long storedBefore;

    private Source source;
    private Profile profile;
    private boolean openingComplete;
    private Position start = Position.START;
    private String chain = "";
    /** The source's last bytes before the next batch. */
    private byte[] tail = {};

    /** The ids of blocks that are read again and come out as they were. */
    private Map<Block.Extent, Long> keptIds = Map.of();

    private @Nullable Runnable beforeFirstBatch = () -> {};
    private volatile boolean reachedEnd;

    /** @param stored runs in each batch's transaction, with the source as it then stands */
    SourceLoad(Run run, Source source, Content content, String path, Settings settings, Consumer<Source> stored) {
        this.run = run;
        this.ledger = run.ledger;
        this.source = source;
        this.content = content;
        this.path = path;
        this.settings = settings;
        this.stored = stored;
        share = run.account.shareOf(source);
        storedBefore = source.byteCount();
        profile = source.profile();
        openingComplete = source.openingComplete();
    }

    /** Work that commits with the first batch, or not at all. */
    void beforeFirstBatch(Runnable work) {
        beforeFirstBatch = work;
    }

    /**
     * Goes back over a provisional end, or to the start if the opening lines now show another kind of log. Returns whether
     * it read to the end, and was not stopped.
     */
    boolean load() throws IOException {
        if (!openingComplete) {
            readOpening();
        }
        long from = ledger.blocks
                .last(source.id())
                .filter(last -> profile.equals(source.profile()))
                .map(last -> last.extent().provisional() ? last.extent().offset() : source.byteCount())
                .orElse(0L);
        // What a path says of its lines still holds when rotation has renamed the file.
        String firstPath = ledger.blocks
                .last(source.id())
                .map(last -> ledger.readings.byId(last.readingId()).path())
                .filter(known -> !known.isEmpty())
                .orElse(path);
        return loadFrom(from, new Reading(settings.options(), profile, firstPath), share.countFrom());
    }

    /** Reads everything from a block's start again, and counts it all. */
    void reload(long from, Reading before) throws IOException {
        if (from == 0) {
            readOpening();
            openingComplete |= source.openingComplete();
        }
        keptIds =
                ledger.blocks.from(source.id(), from).stream().collect(Collectors.toMap(Block::extent, Block::firstId));
        loadFrom(from, before.withOptions(settings.options(), profile, path), 0);
    }

    /** The source as it is stored now. */
    Source source() {
        return source;
    }

    private void readOpening() throws IOException {
        try (InputStream in = content.openAt(0)) {
            Opening opening = Opening.read(in, settings.options());
            profile = opening.profile();
            openingComplete = opening.isComplete();
        }
    }

    private boolean loadFrom(long from, Reading reading, long countFrom) throws IOException {
        ledger.blocks.before(source.id(), from).ifPresent(block -> {
            start = block.extent().end();
            chain = block.hashes().chain();
        });
        Batch.Plan plan = new Batch.Plan(
                source.id(), reading, settings, countFrom, Batch.Pruned.of(ledger.blocks.from(source.id(), from)));
        int tailLength = (int) Math.min(from, TAIL_BYTES);
        try (InputStream in = content.openAt(from - tailLength)) {
            tail = in.readNBytes(tailLength);
            ChunkReader chunks = new ChunkReader(
                    in::read,
                    start,
                    Reading.boundaries(settings.options(), reading::profile),
                    settings.options().maxLineBytes(),
                    run.chunking,
                    run.chunkBuffers);
            run.workers.run(() -> nextJob(chunks, plan), batch -> write(batch, plan));
        }
        return reachedEnd;
    }

    private @Nullable Supplier<Batch> nextJob(ChunkReader chunks, Batch.Plan plan) throws IOException {
        if (run.listener.stopRequested()) {
            return null;
        }
        Chunk chunk = chunks.next();
        reachedEnd = chunk == null;
        if (chunk == null) {
            return null;
        }
        Long keptId = keptIds.get(Block.Extent.of(chunk));
        return run.prepare(
                chunk,
                keptId != null ? keptId : run.reserveIds(chunk.lines()),
                plan,
                content.modifiedAt(chunk.end().offset()).truncatedTo(ChronoUnit.SECONDS));
    }

    private void write(Batch batch, Batch.Plan plan) {
        run.write(batch, plan, this::makeRoom, () -> checkpoint(batch, plan));
        run.chunkBuffers.giveBack(batch.chunk.bytes());
    }

    private void makeRoom() {
        if (beforeFirstBatch != null) {
            beforeFirstBatch.run();
            beforeFirstBatch = null;
            if (start.offset() < source.byteCount()) {
                ledger.removeFrom(source.id(), start);
                share.takeBack(start.offset() == 0);
            }
        }
    }

    private void checkpoint(Batch batch, Batch.Plan plan) {
        Chunk chunk = batch.chunk;
        byte[] key = chunk.start().offset() >= OpeningKey.TEXT_BYTES
                        || chunk.end().offset() <= storedBefore
                ? source.openingKey()
                : OpeningKey.of(join(tail, 0, chunk.bytes(), 0, Math.min(chunk.length(), OpeningKey.TEXT_BYTES)));
        int fromChunk = Math.min(chunk.length(), TAIL_BYTES);
        tail = join(
                tail,
                Math.max(0, tail.length + fromChunk - TAIL_BYTES),
                chunk.bytes(),
                chunk.length() - fromChunk,
                chunk.length());
        chain = Block.Hashes.chain(chain, batch.sha256);
        Block block = new Block(
                ledger.blocks.nextId(),
                source.id(),
                Block.Extent.of(chunk),
                batch.firstId,
                batch.counts(),
                batch.times(),
                new Block.Hashes(batch.sha256, chain, Sha256.of(tail)),
                ledger.readings.idOf(plan.reading()));
        ledger.blocks.put(block);
        ledger.archive.put(block, batch.archived);
        source = new Source(
                source.id(),
                path,
                source.origin(),
                chunk.end().linesBefore(),
                chunk.end().offset(),
                chain,
                settings,
                profile,
                openingComplete,
                key);
        ledger.sources.put(source);
        share.add(batch.counted, chunk);
        stored.accept(source);
    }

    private static byte[] join(byte[] first, int firstFrom, byte[] second, int from, int to) {
        byte[] joined = Arrays.copyOfRange(first, firstFrom, first.length + to - from);
        System.arraycopy(second, from, joined, first.length - firstFrom, to - from);
        return joined;
    }
}
