package dev.logledger.ledger.load;

import dev.logledger.ledger.source.Agreement;
import dev.logledger.ledger.source.Whereabouts;
import dev.logledger.ledger.store.KnownFile;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.Settings;
import dev.logledger.ledger.store.Source;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the database knows of one open file and of its path, and the keeping of that up to date. */
final class FileMemory {
    /** In place of a stamp: the file was found to be an edit of its source, and stays one under any name. */
    private static final String REFUSED = "refused";

    /** What logrotate appends to a name: a number or a date, the mark of a compressor, or both. */
    static final Pattern ROTATION_SUFFIX = Pattern.compile("([._-]\\d[\\d._T-]*)?(\\.(gz|zst|xz|bz2))?$");

    /** Empty if the file no longer has a path that we know, or never had one. */
    final String path;

    final Optional<KnownFile> atPath;
    /** Where this very file was last seen, else what was last at its path. */
    final Optional<KnownFile> familiar;

    private final Ledger ledger;
    private final String origin;
    private final String key;

    FileMemory(Ledger ledger, String origin, String path, String key) {
        this.ledger = ledger;
        this.origin = origin;
        this.path = path;
        this.key = key;
        atPath = ledger.files.at(origin, path);
        Optional<KnownFile> holding = atPath.filter(known -> known.sourceId() != 0);
        familiar = holding.filter(known -> known.fileKey().equals(key))
                .or(() -> ledger.files.withKey(origin, key).stream().findFirst())
                .or(() -> holding);
    }

    /** Keeps the settings with which a folder was loaded, for the files that rotation will add to it. */
    static void rememberFolder(Ledger ledger, LoadRequest request, Path folder) {
        FileMemory memory = new FileMemory(
                ledger, request.origin(), folder.toAbsolutePath().normalize().toString(), "");
        memory.rememberSettings(request.over(memory.settings()));
    }

    /** Both, since an editor may save under an inode that some other file had. */
    Set<Long> familiarSources() {
        return Stream.concat(familiar.stream(), atPath.stream())
                .map(KnownFile::sourceId)
                .collect(Collectors.toSet());
    }

    /**
     * Those last used at the path, else at the one that it was rotated from, else in the nearest folder above it. The live file's
     * pipeline holds for its rotated names in any case, since it may be there to remove secrets.
     */
    Settings settings() {
        Optional<KnownFile> live =
                ledger.files.at(origin, ROTATION_SUFFIX.matcher(path).replaceFirst(""));
        return live.filter(known -> known.settings().options().hasPipelines())
                .filter(known -> atPath.filter(own -> own.settings().options().hasPipelines())
                        .isEmpty())
                .or(() -> atPath)
                .or(() -> live)
                .or(() -> Stream.iterate(Path.of(path).getParent(), Objects::nonNull, Path::getParent)
                        .flatMap(folder -> ledger.files.at(origin, folder.toString()).stream())
                        .findFirst())
                .map(KnownFile::settings)
                .orElse(Settings.DEFAULT);
    }

    /** Whether the file is one of its familiar sources with a change in what was loaded. */
    boolean isEdit(Agreement agreement) {
        return Stream.concat(
                        atPath.stream(), familiar.filter(known -> known.stamp().equals(REFUSED)).stream())
                .anyMatch(known ->
                        known.sourceId() == agreement.source().id() && agreement.isEditWithin(known.agreedBytes()));
    }

    /** Returns whether this file is the source's own, and not a copy. */
    boolean remember(Source source, long agreedBytes, long size, String stamp, Settings settings) {
        if (path.isEmpty()) {
            return false;
        }
        ledger.sql.begin();
        return new Whereabouts(ledger)
                .record(new KnownFile(origin, path, source.id(), agreedBytes, key, size, stamp, settings));
    }

    void rememberRefusal(Source source, long size) {
        remember(source, source.byteCount(), size, REFUSED, settings());
    }

    /** For a path that has nothing to load yet. */
    void rememberSettings(Settings settings) {
        if (!path.isEmpty() && !settings.equals(settings())) {
            ledger.sql.begin();
            ledger.files.put(atPath.map(known -> known.with(settings))
                    .orElse(new KnownFile(origin, path, 0, 0, "", 0, "", settings)));
        }
    }
}
