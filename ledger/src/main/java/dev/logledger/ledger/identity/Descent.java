package dev.logledger.ledger.identity;

import static java.util.Objects.requireNonNull;

import dev.logledger.ledger.identity.Ancestor.Link;
import dev.logledger.ledger.source.FileText;
import dev.logledger.ledger.source.InputText;
import dev.logledger.ledger.source.OpenFile;
import dev.logledger.ledger.store.FileState;
import dev.logledger.ledger.store.KnownFile;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.Source;
import dev.logledger.parse.decoding.DamagedArchiveException;
import dev.logledger.parse.files.InputFinder;
import dev.logledger.parse.files.RotatedNames;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the loaded files that a file may descend from. The file is one that was read before if it grew or was renamed
 * ({@link #byInode}, {@link #moved}), was replaced at its path ({@link #replaced}), or is the rotated or compressed form
 * of one that has gone or been emptied, in its own folder ({@link #rotatedFrom}) or in any other
 * ({@link #rotatedElsewhere}). A file has at most one descendant. {@link Judgement} then checks that the bytes agree.
 *
 * <p>An instance caches lookups, so it is valid for one turn only.
 */
public final class Descent {

    /** Among more rotations of one name than this, only those in a folder of the log's own folder's name are compared. */
    private static final int FEW_ROTATIONS = 100;

    private final Ledger ledger;
    private final Identifier identifier;
    private final Folders folders = new Folders();

    /** The turn's inputs that have a rotated name, by their name before rotation. */
    private final Map<String, List<Path>> rotatedInputs = new HashMap<>();

    private final Map<String, List<FileState>> inputsWithoutLiveFile = new HashMap<>();

    private @Nullable List<Source> withHalfALine;

    /** Sources with a higher id were created in this turn. */
    private final long lastEarlierSource;

    public Descent(Ledger ledger, Identifier identifier) {
        this.ledger = ledger;
        this.identifier = identifier;
        lastEarlierSource = ledger.sources.highestId();
    }

    /** Names the files of this turn. A live file may be loaded before its rotation in another folder is. */
    public void expect(Stream<Path> inputs) {
        inputs.forEach(input -> {
            String name = String.valueOf(input.getFileName());
            String liveName = RotatedNames.liveName(name);
            if (!liveName.equals(RotatedNames.uncompressed(name))) {
                rotatedInputs
                        .computeIfAbsent(liveName, key -> new ArrayList<>())
                        .add(input);
            }
        });
    }

    /** Whether the file in which the source continues is still at the path where it was last seen. */
    public static boolean hasOwnFile(Ledger ledger, Source source) {
        return ledger.files.holding(source.id()).stream()
                .anyMatch(file ->
                        file.role() == KnownFile.Role.OWN && file.state().isStillThere());
    }

    /** Whether the source's own files were deleted, and not just renamed or rotated since they were last seen. */
    static boolean isGone(Ledger ledger, Source source) {
        Folders folders = new Folders();
        return ledger.files.holding(source.id()).stream()
                .filter(file ->
                        file.role() == KnownFile.Role.OWN && !file.state().isStream())
                .noneMatch(file -> file.state().isStillThere() || hasHeirInItsFolder(file.state(), folders));
    }

    /** Whether the file has not been written to since it was loaded. */
    static boolean isAsLoaded(KnownFile file) {
        return Folders.stateOf(Path.of(file.state().path()))
                .filter(now -> now.key().equals(file.state().key()))
                .map(now -> now.modified().equals(file.state().modified()))
                .orElse(true);
    }

    /** Returns the path of the live log that a file is, or is a rotation of. */
    public static String logOf(FileState file) {
        return file.isStream()
                ? file.path()
                : RotatedNames.livePath(Path.of(file.path())).toString();
    }

    /** Returns the known file that last had this inode. An empty origin label, on either side, matches any label. */
    public Optional<KnownFile> withSameInode(FileState file, String origin) {
        return withOrigin(ledger.files.withKey(file.key()), origin).findFirst();
    }

    /** Returns the file's possible ancestors, the likeliest first. */
    public List<Ancestor> ancestorsOf(FileState file, InputText text, String origin) throws IOException {
        List<Ancestor> ancestors = new ArrayList<>(rotatedFrom(file, origin));
        // A file that has gone is a likelier ancestor than an earlier rotation that is still there.
        int stillThere = (int) ancestors.stream()
                .takeWhile(ancestor -> !ancestor.isStillThere() || isCompressedFrom(ancestor, file))
                .count();
        ancestors.addAll(stillThere, rotatedElsewhere(file, text, origin));
        Optional<KnownFile> sameInode = withSameInode(file, origin);
        if (sameInode.isPresent() && !hasAnotherDescendant(sameInode.get(), file)) {
            Ancestor ancestor = byInode(sameInode.get(), file);
            ancestors.add(isLikeliest(ancestor, file) ? 0 : ancestors.size(), ancestor);
        }
        ancestors.addAll(moved(file, origin));
        replaced(file, origin, sameInode).ifPresent(ancestors::add);
        return ancestors;
    }

    /** The file grew or was renamed, unless its inode was reused. */
    private Ancestor byInode(KnownFile known, FileState file) {
        return ancestor(known, linkByInode(known, file), false);
    }

    /** The same size with a new mtime more likely means the next rotation in a reused inode. */
    private static boolean isLikeliest(Ancestor byInode, FileState file) {
        FileState then = byInode.file().state();
        boolean isRewritten = then.size() == file.size() && !isUntouched(then, file);
        return byInode.link() == Link.CERTAIN && !isRewritten && byInode.file().role() != KnownFile.Role.COPY;
    }

    /** A move to another file system changes the inode, and keeps the size and the mtime. */
    private List<Ancestor> moved(FileState file, String origin) {
        return withOrigin(ledger.files.withTimeAndSize(file), origin)
                .filter(known ->
                        known.goesOn() && !known.state().isStillThere() && !hasHeirInItsFolder(known.state(), folders))
                .map(known -> ancestor(known, Link.CERTAIN, false))
                .toList();
    }

    /** An editor, rsync or a download puts a new inode at the file's path. */
    private Optional<Ancestor> replaced(FileState file, String origin, Optional<KnownFile> sameInode)
            throws IOException {
        Optional<KnownFile> known =
                withOrigin(ledger.files.at(file.path()), origin).findFirst();
        return known.isEmpty() || known.equals(sameInode) || hasAnotherDescendant(known.get(), file)
                ? Optional.empty()
                : known.map(last -> ancestor(last, last.goesOn() ? Link.CERTAIN : Link.WEAK, false));
    }

    /**
     * Returns the files of the same name in other folders that this one may be the rotated form of, as under logrotate's
     * {@code olddir}. Those whose folder has the same name come first.
     */
    private List<Ancestor> rotatedElsewhere(FileState file, InputText text, String origin) throws IOException {
        Path log = Path.of(logOf(file));
        if (Files.exists(log)) {
            return List.of();
        }
        List<Ancestor> ancestors = new ArrayList<>();
        for (Source source : mayStartLike(text)) {
            for (KnownFile known :
                    withOrigin(ledger.files.holding(source.id()), origin).toList()) {
                FileState then = known.state();
                Path otherLog = Path.of(logOf(then));
                if (known.goesOn()
                        && !otherLog.equals(log)
                        && Objects.equals(otherLog.getFileName(), log.getFileName())
                        && !isNewer(then.modified(), file.modified())
                        && !hasHeirInItsFolder(then, folders)
                        && isGoneOrEmptied(known, file)) {
                    ancestors.add(
                            folderName(otherLog).equals(folderName(log)) ? 0 : ancestors.size(),
                            new Ancestor(known, source, Link.CERTAIN, false));
                }
            }
        }
        return ancestors;
    }

    /** A source that has only half of its first line cannot be found by that line's mark. */
    private List<Source> mayStartLike(InputText text) throws IOException {
        if (withHalfALine == null) {
            withHalfALine = ledger.sources.withHalfALine();
        }
        return Stream.concat(identifier.startingLike(text).stream(), withHalfALine.stream())
                .flatMap(source -> ledger.sources.byId(source.id()).stream())
                .toList();
    }

    /** A job may write the same lines again after each rotation, so a file that has changed but not grown was emptied. */
    private boolean isGoneOrEmptied(KnownFile known, FileState rotated) throws IOException {
        FileState then = known.state();
        String name =
                RotatedNames.uncompressed(String.valueOf(Path.of(rotated.path()).getFileName()));
        boolean isRewritten = !RotatedNames.liveName(name).equals(name)
                && Folders.stateOf(Path.of(then.path()))
                        .filter(now -> !isUntouched(then, now) && !isNewer(rotated.modified(), now.modified()))
                        .filter(now -> !now.key().equals(then.key()) || now.size() <= then.size())
                        .isPresent();
        return isRewritten || !holds(then.path(), known);
    }

    private static boolean isCompressedFrom(Ancestor ancestor, FileState file) {
        return ancestor.file().state().path().equals(RotatedNames.uncompressed(file.path()));
    }

    private static boolean hasSameFolderName(FileState one, FileState other) {
        return folderName(Path.of(one.path())).equals(folderName(Path.of(other.path())));
    }

    private static String folderName(Path file) {
        return String.valueOf(requireNonNull(file.getParent()).getFileName());
    }

    private static boolean hasHeirInItsFolder(FileState then, Folders folders) {
        return folders.renamed(then).filter(now -> now.size() >= then.size()).isPresent()
                || folders.rotationsOf(Path.of(then.path())).stream()
                        .anyMatch(rotated -> !isNewer(then.modified(), rotated.modified()));
    }

    /** Whether a copy made from a live log may now be all that is left, the original having been removed or emptied. */
    public boolean mayHaveTakenOver(KnownFile copy, FileState file) {
        return rotatedFrom(file, "").stream()
                .anyMatch(ancestor -> ancestor.source().id() == copy.sourceId() && !ancestor.isStillThere());
    }

    /**
     * Returns the known files that this file may be a rotation of, newest first, with those still in use last unless
     * they are being compressed. Rotation and gzip preserve the mtime, so newer files are excluded.
     */
    private List<Ancestor> rotatedFrom(FileState file, String origin) {
        Path path = Path.of(file.path());
        String uncompressed = RotatedNames.uncompressed(file.path());
        List<Ancestor> ancestors = new ArrayList<>();
        for (Path earlier : RotatedNames.earlierPaths(path)) {
            for (KnownFile known :
                    withOrigin(ledger.files.at(earlier.toString()), origin).toList()) {
                FileState then = known.state();
                if (!known.goesOn() || isNewer(then.modified(), file.modified()) || wasRenamed(known, file)) {
                    continue;
                }
                boolean beingCompressed = then.path().equals(uncompressed);
                boolean inUse = Folders.stateOf(earlier)
                        .filter(now -> now.key().equals(then.key())
                                && (beingCompressed || isNotEmptied(then, now) || isCopiedFrom(file, now)))
                        .isPresent();
                // copytruncate makes its copy a moment before it empties the file.
                boolean beingCopied = known.sourceId() <= lastEarlierSource
                        && Folders.stateOf(earlier)
                                .filter(now -> file.size() <= now.size())
                                .isPresent();
                if (!inUse || beingCompressed || beingCopied) {
                    ancestors.add(ancestor(known, Link.CERTAIN, inUse));
                }
            }
        }
        ancestors.sort(Comparator.comparing(
                        (Ancestor ancestor) -> ancestor.isStillThere() && !isCompressedFrom(ancestor, file))
                .thenComparing(ancestor -> ancestor.file().state().modified(), Comparator.reverseOrder()));
        return ancestors;
    }

    /**
     * Whether the mtime is unchanged and the file has not shrunk. It may seem larger, as {@code now} counts trailing
     * NULs.
     */
    private static boolean isNotEmptied(FileState then, FileState now) {
        return then.modified().equals(now.modified()) && now.size() >= then.size();
    }

    /**
     * Whether {@code copy} looks like a copy of an intact original. Truncation would have given the original the later
     * mtime.
     */
    private static boolean isCopiedFrom(FileState copy, FileState original) {
        return copy.modified().isAfter(original.modified()) && copy.size() <= original.size() && original.size() > 0;
    }

    private static Link linkByInode(KnownFile known, FileState file) {
        FileState then = known.state();
        if (isUntouched(then, file)) {
            return Link.CERTAIN;
        }
        if (!known.goesOn() || isCompressed(then) != isCompressed(file)) {
            return Link.WEAK;
        }
        boolean sameName = file.path().startsWith(then.path())
                || RotatedNames.earlierPaths(Path.of(file.path())).contains(Path.of(then.path()))
                || then.isStillThere();
        return sameName ? Link.CERTAIN : file.size() > then.size() ? Link.LIKELY : Link.WEAK;
    }

    /**
     * Whether the known file was renamed to something other than {@code file}. If both could be its descendant, the one
     * with the older mtime wins.
     */
    private boolean wasRenamed(KnownFile known, FileState file) {
        return !known.state().key().equals(file.key())
                && !known.state().isStillThere()
                && folders.renamed(known.state())
                        .filter(now -> linkByInode(known, now) == Link.CERTAIN
                                && !isNewer(known.state().modified(), now.modified())
                                && !now.modified().isAfter(file.modified()))
                        .isPresent();
    }

    /**
     * Whether the known file's descendant is some file other than {@code file}, such as a renamed or rotated sibling
     * that holds its lines.
     */
    private boolean hasAnotherDescendant(KnownFile known, FileState file) throws IOException {
        FileState then = known.state();
        if (!known.goesOn() || !then.path().equals(file.path())) {
            return known.role() == KnownFile.Role.ROTATED && !isUntouched(then, file);
        }
        List<FileState> others = new ArrayList<>();
        if (!then.key().equals(file.key())) {
            folders.renamed(then).ifPresent(others::add);
        }
        // A file that has only grown is not looked for, as a fleet has thousands of rotations of one name.
        boolean hasGrown = then.key().equals(file.key()) && file.size() > then.size();
        List<FileState> elsewhere = hasGrown || isUntouched(then, file) ? List.of() : rotationsElsewhere(then);
        elsewhere.stream().filter(other -> other.key().equals(then.key())).forEach(others::add);
        Stream.concat(
                        folders.rotationsOf(Path.of(then.path())).stream(),
                        elsewhere.stream()
                                .filter(other -> hasSameFolderName(other, then) || elsewhere.size() <= FEW_ROTATIONS))
                .filter(other -> isMadeBetween(other, then, file) && !isAccountedFor(other))
                .forEach(others::add);
        for (FileState other : others) {
            if (holds(other.path(), known)) {
                return true;
            }
        }
        return false;
    }

    /** Returns the turn's inputs that may be rotations of a file in a folder without a live file, as under {@code olddir}. */
    private List<FileState> rotationsElsewhere(FileState file) {
        Path live = Path.of(file.path());
        return inputsWithoutLiveFile.computeIfAbsent(
                String.valueOf(live.getFileName()),
                name -> rotatedInputs.getOrDefault(name, List.of()).stream()
                        .filter(other -> !Files.exists(RotatedNames.livePath(other)))
                        .flatMap(other -> Folders.stateOf(InputFinder.realPath(other)).stream())
                        .toList());
    }

    /** Whether the file at a path has the lines that the known file had. */
    private boolean holds(String path, KnownFile known) throws IOException {
        Source source = sourceOf(known);
        try (OpenFile open = OpenFile.of(Path.of(path))) {
            return identifier.holds(
                    new FileText(open, source.settings().options().encoding()), source, known);
        } catch (NoSuchFileException | AccessDeniedException | DamagedArchiveException showsNothing) {
            return false;
        }
    }

    private static boolean isMadeBetween(FileState other, FileState then, FileState now) {
        boolean keepsTime = isCompressed(other);
        boolean isBeingCompressed = RotatedNames.uncompressed(other.path()).equals(now.path())
                && !isNewer(now.modified(), other.modified());
        return !isUntouched(then, now)
                && !isBeingCompressed
                && (keepsTime
                        ? !isNewer(then.modified(), other.modified())
                        : other.modified().isAfter(then.modified()))
                && !other.modified().isAfter(now.modified());
    }

    /** Whether the file's inode already identifies it as the descendant of a known file. */
    private boolean isAccountedFor(FileState file) {
        return ledger.files.withKey(file.key()).stream()
                .limit(1)
                .anyMatch(known -> known.goesOn()
                        && linkByInode(known, file) == Link.CERTAIN
                        && (isUntouched(known.state(), file) || !isCompressed(file)));
    }

    private static boolean isCompressed(FileState file) {
        return !RotatedNames.uncompressed(file.path()).equals(file.path());
    }

    private static boolean isUntouched(FileState then, FileState now) {
        return then.size() == now.size() && then.modified().equals(now.modified());
    }

    /**
     * Whether {@code known} is later than {@code other}, at the precision of {@code other}. Some compressors preserve
     * the mtime only to the second or microsecond.
     */
    public static boolean isNewer(Instant known, Instant other) {
        ChronoUnit unit = other.getNano() == 0
                ? ChronoUnit.SECONDS
                : other.getNano() % 1000 == 0 ? ChronoUnit.MICROS : ChronoUnit.NANOS;
        return known.truncatedTo(unit).isAfter(other);
    }

    private Stream<KnownFile> withOrigin(List<KnownFile> files, String origin) {
        return files.stream()
                .filter(file -> ledger.sources
                        .byId(file.sourceId())
                        .filter(source -> origin.isEmpty()
                                || source.origin().isEmpty()
                                || source.origin().equals(origin))
                        .isPresent());
    }

    private Ancestor ancestor(KnownFile file, Link link, boolean isStillThere) {
        return new Ancestor(file, sourceOf(file), link, isStillThere);
    }

    private Source sourceOf(KnownFile file) {
        return ledger.sources.byId(file.sourceId()).orElseThrow();
    }
}
