package dev.logledger.ledger.load;

import dev.logledger.ledger.load.LoadRequest.Mode;
import dev.logledger.ledger.source.Agreement;
import dev.logledger.ledger.source.Agreement.Relation;
import dev.logledger.ledger.source.FileContent;
import dev.logledger.ledger.source.Identifier;
import dev.logledger.ledger.source.Identifier.Identity;
import dev.logledger.ledger.source.OpenFile;
import dev.logledger.ledger.source.RewrittenException;
import dev.logledger.ledger.store.KnownFile;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.Settings;
import dev.logledger.ledger.store.Source;
import dev.logledger.parse.Opening;
import dev.logledger.parse.ReadOptions;
import dev.logledger.parse.input.BinaryFiles;
import dev.logledger.parse.input.DamagedArchiveException;
import dev.logledger.parse.input.Input;
import dev.logledger.parse.input.OpeningKey;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.function.LongConsumer;

/** Loads one file: finds its source, and adds what is new. Runs within a turn. */
final class FileLoad {
    private static final int ATTEMPTS = 3;

    private final Run run;
    private final Ledger ledger;
    private final LoadRequest request;
    private final Mode mode;
    private final Input input;
    private final LongConsumer progress;
    private final FileMemory memory;
    private OpenFile file;

    /**
     * @param pathIsCurrent false if the file no longer has the input's path, or never had one
     * @param progress hears how many of the file's bytes are done
     */
    FileLoad(
            Run run,
            LoadRequest request,
            Mode mode,
            Input input,
            OpenFile file,
            boolean pathIsCurrent,
            LongConsumer progress) {
        this.run = run;
        this.ledger = run.ledger;
        this.request = request;
        this.mode = mode;
        this.input = input;
        this.file = file;
        this.progress = progress;
        memory = new FileMemory(
                ledger,
                request.origin(),
                pathIsCurrent ? input.path().toAbsolutePath().normalize().toString() : "",
                file.key());
    }

    void load() throws IOException {
        for (int attempt = 1; ; attempt++) {
            try {
                if (!skipIfUnchanged()) {
                    loadChanged();
                }
                return;
            } catch (RewrittenException e) {
                if (attempt == ATTEMPTS) {
                    throw e;
                }
                file = file.asItIsNow();
            }
        }
    }

    private boolean skipIfUnchanged() throws IOException {
        KnownFile known = memory.familiar.orElse(null);
        if (known == null || mode == Mode.REPLACE || !known.stamp().equals(FileContent.stampOf(file))) {
            return false;
        }
        Source source = ledger.sources
                .byId(known.sourceId())
                .filter(stored -> stored.byteCount() >= known.agreedBytes())
                .orElse(null);
        if (source != null) {
            Settings settings = source.path().equals(known.path())
                    ? run.adoptSettings(request, source, input)
                    : request.over(known.settings());
            if (!known.path().equals(memory.path) || !known.settings().equals(settings)) {
                memory.remember(source, known.agreedBytes(), known.size(), known.stamp(), settings);
            }
        }
        return source != null;
    }

    private void loadChanged() throws IOException {
        Settings ofPath = request.over(memory.settings());
        Charset encoding = request.over(memory.atPath
                        .or(() -> memory.familiar)
                        .map(KnownFile::settings)
                        .orElse(ofPath))
                .options()
                .encoding();
        FileContent content = new FileContent(file, encoding);
        if (memory.familiar.isEmpty() && !content.isPlain() && isBinary(content)) {
            return;
        }
        Optional<DamagedArchiveException> cut = content.checkArchive();
        byte[] start = content.read(0, OpeningKey.TEXT_BYTES);
        if (start.length == 0) {
            memory.rememberSettings(ofPath);
        } else {
            loadAs(identify(content, start), content, ofPath, cut.isEmpty());
        }
        if (cut.isPresent()) {
            throw cut.get();
        }
    }

    private Identity identify(FileContent content, byte[] start) throws IOException {
        Identifier identifier = new Identifier(ledger, request.origin());
        Optional<Identity> quick = memory.familiar.isPresent() && mode == Mode.REFUSE_EDITED
                ? identifier.quickly(content, start, memory.familiar.get())
                : Optional.empty();
        // In a folder, a copy is what rotation leaves, and is not what the user wants loaded anew.
        return quick.isPresent()
                ? quick.get()
                : identifier.fully(content, start, memory.familiarSources(), mode == Mode.AS_NEW && input.named());
    }

    private void loadAs(Identity identity, FileContent content, Settings ofPath, boolean whole) throws IOException {
        Optional<Agreement> edit = identity.withFamiliar().stream()
                .filter(agreement -> identity.match().isEmpty() && memory.isEdit(agreement))
                .findFirst();
        Optional<Source> replaced =
                mode == Mode.REPLACE ? edit.map(Agreement::source).or(() -> replaceable(identity)) : Optional.empty();
        if (identity.match().isPresent() && replaced.isEmpty()) {
            ledger.sql.begin();
            identity.mistaken().ifPresent(run::erase);
            continueSource(identity.match().get(), content, whole);
        } else if (mode == Mode.REFUSE_EDITED && edit.isPresent()) {
            memory.rememberRefusal(edit.get().source(), content.size());
            run.listener.error(
                    input + " was edited: it differs from "
                            + edit.get().source().describe() + " after byte "
                            + edit.get().bytes()
                            + ". Nothing was loaded from it. Load it with --replace to put it in place of the old rows, or with --as-new to keep both.");
        } else if (!isBinary(content)) {
            store(
                    Source.empty(
                            run.newSourceId(),
                            input.isStream()
                                    ? "-"
                                    : input.path().toAbsolutePath().toString(),
                            request.origin(),
                            ofPath),
                    content,
                    ofPath,
                    replaced);
        }
    }

    /** Reports it if it is. */
    private boolean isBinary(FileContent content) throws IOException {
        try (InputStream in = content.openAt(0)) {
            boolean binary = Opening.read(in, ReadOptions.NONE).isBinary();
            if (binary) {
                BinaryFiles.report(input, run.listener);
            }
            return binary;
        }
    }

    /** The path's own source, if it is to be read with other options, or the user named a file that is no longer it. */
    private Optional<Source> replaceable(Identity identity) {
        return memory.atPath
                .flatMap(known -> ledger.sources.byId(known.sourceId()))
                .filter(source -> source.path().equals(memory.path))
                .filter(source -> identity.match()
                        .map(match -> match.source().id() == source.id()
                                && ((match.relation() == Relation.SHORT_COPY && input.named())
                                        || !request.over(source.settings()).equals(source.settings())))
                        .orElse(input.named()));
    }

    private void continueSource(Agreement agreement, FileContent content, boolean whole) throws IOException {
        Source source = agreement.source();
        if (agreement.relation() == Relation.EXTENDS) {
            Settings settings = run.adoptSettings(request, source, input);
            store(ledger.sources.byId(source.id()).orElseThrow(), content, settings, Optional.empty());
            return;
        }
        long heldBefore = memory.atPath
                .filter(known -> known.sourceId() == source.id())
                .map(KnownFile::agreedBytes)
                .orElse(-1L);
        if (memory.remember(
                source,
                Math.max(agreement.bytes(), heldBefore),
                content.size(),
                whole ? content.stamp() : "",
                request.over(source.settings()))) {
            run.adoptSettings(request, source, input);
        } else if (heldBefore < 0 && (!memory.path.isEmpty() || input.isStream())) {
            run.listener.skippedCopy(input.toString(), agreement.relation() == Relation.SHORT_COPY, source.describe());
        }
    }

    private void store(Source source, FileContent content, Settings settings, Optional<Source> replaced)
            throws IOException {
        String stamp = content.stamp();
        SourceLoad load = new SourceLoad(
                run, source, content, memory.path.isEmpty() ? source.path() : memory.path, settings, stored -> {
                    memory.remember(stored, stored.byteCount(), content.size(), "", settings);
                    progress.accept(content.bytesRead());
                });
        replaced.ifPresent(old -> load.beforeFirstBatch(() -> {
            run.erase(old);
            run.listener.note("Replaced the " + old.lineCount() + " lines of " + old.describe() + ".");
        }));
        if (load.load() && load.source().byteCount() > 0) {
            memory.remember(load.source(), load.source().byteCount(), content.size(), stamp, settings);
        }
    }
}
