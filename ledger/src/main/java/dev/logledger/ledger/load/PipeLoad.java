package dev.logledger.ledger.load;

import dev.logledger.ledger.source.Agreement;
import dev.logledger.ledger.source.Agreement.Relation;
import dev.logledger.ledger.source.Comparer;
import dev.logledger.ledger.source.Identifier;
import dev.logledger.ledger.source.OpenFile;
import dev.logledger.ledger.source.PipeContent;
import dev.logledger.ledger.store.Block;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.Settings;
import dev.logledger.ledger.store.Source;
import dev.logledger.parse.Opening;
import dev.logledger.parse.ReadOptions;
import dev.logledger.parse.input.BinaryFiles;
import dev.logledger.parse.input.Compression;
import dev.logledger.parse.input.Input;
import dev.logledger.parse.input.OpeningKey;
import dev.logledger.parse.input.PausingSource;
import dev.logledger.parse.input.PrivateFiles;
import dev.logledger.parse.input.WideText;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Loads a stream by the same rules as a file. It takes a turn for each pass, so that an idle pipe keeps nobody out. */
final class PipeLoad {
    /** Bounds the time that other loads wait and, once the stream is known to be new, the spool file. */
    private static final long PASS_BYTES = 64L << 20;

    private final Run run;
    private final Ledger ledger;
    private final LoadRequest request;
    private final Input input;

    /** The source as this load left it, once it has added to one. */
    private @Nullable Source source;
    /** Up to here its blocks are final. */
    private long settledBytes;

    /** How the stream so far compares with the source that holds all of it. */
    private @Nullable Agreement copy;

    private @Nullable IOException failure;
    private volatile boolean compressed;
    private boolean binary;

    PipeLoad(Run run, LoadRequest request, Input input) {
        this.run = run;
        this.ledger = run.ledger;
        this.request = request;
        this.input = input;
    }

    void load(InputStream standardInput) throws IOException {
        Path spoolFile =
                Path.of(ledger.path() + "-spool-" + ProcessHandle.current().pid() + "-" + System.nanoTime());
        try (PausingSource pipe = new PausingSource(() -> open(standardInput));
                FileChannel spool = PrivateFiles.open(
                        spoolFile,
                        StandardOpenOption.CREATE_NEW,
                        StandardOpenOption.READ,
                        StandardOpenOption.DELETE_ON_CLOSE)) {
            PipeContent content = new PipeContent(pipe, spool);
            while (!binary && content.startPass(this::stopsWhileWaiting)) {
                // An archive is checked to its end before any of it is stored, so it only gathers in the spool.
                if (!compressed) {
                    inTurn(() -> pass(content));
                }
                if (source != null && source.openingComplete()) {
                    content.release(settledBytes - Block.Hashes.TAIL_BYTES);
                }
            }
            if (compressed && !run.listener.stopRequested()) {
                OpenFile file = new OpenFile(spool, spoolFile.toString(), spool.size(), Instant.now());
                inTurn(() -> new FileLoad(
                                run,
                                request,
                                request.mode(),
                                input,
                                file,
                                false,
                                done -> run.listener.progress(done, -1))
                        .load());
            }
        }
        if (copy != null) {
            run.listener.skippedCopy(
                    input.toString(),
                    copy.relation() == Relation.SHORT_COPY,
                    copy.source().describe());
        }
    }

    private InputStream open(InputStream standardInput) throws IOException {
        BufferedInputStream in = new BufferedInputStream(input.open(standardInput));
        compressed = Compression.detect(in) != null;
        return compressed ? in : WideText.convertIfWide(in, request.options().encoding());
    }

    private boolean stopsWhileWaiting() {
        run.listener.interim(run.account.total());
        return run.listener.stopRequested();
    }

    /** A failure to read must not undo the batches before it. */
    private void inTurn(Ledger.Work work) throws IOException {
        run.turn(() -> {
            try {
                work.run();
            } catch (IOException e) {
                failure = e;
            }
        });
        if (failure != null) {
            throw failure;
        }
    }

    private void pass(PipeContent content) throws IOException {
        Source found = source == null || source.isFragment() ? identify(content) : resume(source, content);
        if (found != null) {
            Settings settings = found.byteCount() == 0 ? found.settings() : run.adoptSettings(request, found, input);
            content.limitPass(PASS_BYTES);
            SourceLoad load = new SourceLoad(
                    run,
                    ledger.sources.byId(found.id()).orElse(found),
                    content,
                    found.path(),
                    settings,
                    now -> run.listener.progress(now.byteCount(), -1));
            load.load();
            source = load.source();
            settledBytes = ledger.blocks
                    .last(found.id())
                    .map(block -> block.extent().provisional()
                            ? block.extent().offset()
                            : block.extent().end().offset())
                    .orElse(0L);
        }
    }

    /** The source to add to; null if there is nothing to add, so far. */
    private @Nullable Source identify(PipeContent content) throws IOException {
        Optional<Agreement> match = compareFurther(content);
        if (match.isEmpty()) {
            Identifier.Identity identity = new Identifier(ledger, request.origin())
                    .fully(
                            content,
                            content.read(0, OpeningKey.TEXT_BYTES),
                            source == null ? Set.of() : Set.of(source.id()),
                            request.mode() == LoadRequest.Mode.AS_NEW);
            ledger.sql.begin();
            identity.mistaken().ifPresent(run::erase);
            match = identity.match();
        }
        source = null;
        copy = match.filter(agreement -> agreement.relation() != Relation.EXTENDS)
                .orElse(null);
        if (match.isPresent()) {
            return copy == null ? match.get().source() : null;
        }
        binary = Opening.read(content.openAt(0), ReadOptions.NONE).isBinary();
        if (binary) {
            BinaryFiles.report(input, run.listener);
            return null;
        }
        return Source.empty(run.newSourceId(), "-", request.origin(), request.over(Settings.DEFAULT));
    }

    /** Goes on where the last pass's comparison stopped, if the stream still agrees. */
    private Optional<Agreement> compareFurther(PipeContent content) throws IOException {
        Source same =
                copy == null ? null : ledger.sources.byId(copy.source().id()).orElse(null);
        if (copy == null || same == null) {
            return Optional.empty();
        }
        return Optional.of(compareFrom(same, content, copy.bytes()))
                .filter(agreement -> agreement.relation() != Relation.DIVERGES);
    }

    /** Between passes, another load may have added to the source. */
    private @Nullable Source resume(Source left, PipeContent content) throws IOException {
        Source stored = ledger.sources.byId(left.id()).orElse(null);
        if (stored != null && stored.checksum().equals(left.checksum())) {
            return stored;
        }
        boolean hasStart = !left.openingComplete() || settledBytes <= Block.Hashes.TAIL_BYTES;
        long from = hasStart ? 0 : settledBytes;
        boolean comparable = stored != null
                && (from == 0
                        || ledger.blocks
                                .before(left.id(), from)
                                .filter(block -> block.extent().end().offset() == from)
                                .isPresent());
        Relation relation = stored != null && comparable
                ? new Comparer(ledger).compare(stored, content, from).relation()
                : Relation.DIVERGES;
        if (relation != Relation.DIVERGES) {
            return relation == Relation.EXTENDS ? stored : null;
        }
        // The start may be gone from the spool, but it is in the database: the rest becomes a source of its own.
        content.restartAt(from);
        source = null;
        return identify(content);
    }

    private Agreement compareFrom(Source stored, PipeContent content, long agreedBytes) throws IOException {
        return new Comparer(ledger)
                .compare(
                        stored,
                        content,
                        ledger.blocks
                                .before(stored.id(), agreedBytes)
                                .map(block -> block.extent().offset())
                                .orElse(0L));
    }
}
