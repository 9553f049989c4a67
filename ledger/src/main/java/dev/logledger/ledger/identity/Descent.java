package dev.logledger.ledger.identity;

import dev.logledger.ledger.identity.Ancestor.Link;
import dev.logledger.ledger.source.FileText;
import dev.logledger.ledger.source.OpenFile;
import dev.logledger.ledger.store.FileState;
import dev.logledger.ledger.store.KnownFile;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.Source;
import dev.logledger.parse.decoding.DamagedArchiveException;
import dev.logledger.parse.files.RotatedNames;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds the loaded files that a file may descend from: it grew, was renamed or replaced, or is the rotated or compressed form
 * of one that has gone or been emptied. A file has one descendant. Use one for a single turn.
 */
public final class Descent {

    private final Ledger ledger;
    private final Identifier identifier;
    private final Folders folders = new Folders();

    /** Sources after this one were first seen in this turn. */
    private final long lastEarlierSource;

    public Descent(Ledger ledger, Identifier identifier) {
        this.ledger = ledger;
        this.identifier = identifier;
        lastEarlierSource = ledger.sources.highestId();
    }

    /** Whether the file in which the source goes on is still where it was last seen. */
    public static boolean hasOwnFile(Ledger ledger, Source source) {
        return ledger.files.holding(source.id()).stream()
                .anyMatch(file ->
                        file.role() == KnownFile.Role.OWN && file.state().isStillThere());
    }

    /** The file that last had this inode. A label that is left out, or given for the first time, makes no other file of it. */
    public Optional<KnownFile> withSameInode(FileState file, String origin) {
        return withOrigin(ledger.files.withKey(file.key()), origin).findFirst();
    }

    /** The likeliest first. */
    public List<Ancestor> ancestorsOf(FileState file, String origin) throws IOException {
        List<Ancestor> ancestors = new ArrayList<>(rotatedFrom(file, origin));
        Optional<KnownFile> sameInode = withSameInode(file, origin);
        if (sameInode.isPresent() && !hasAnotherDescendant(sameInode.get(), file)) {
            KnownFile known = sameInode.get();
            Link link = linkByInode(known, file);
            // A file that was written again to the same length is more likely the next rotation, in an inode that came
            // back.
            boolean rewritten = known.state().size() == file.size() && !isUntouched(known.state(), file);
            ancestors.add(
                    link == Link.CERTAIN && !rewritten && known.role() != KnownFile.Role.COPY ? 0 : ancestors.size(),
                    ancestor(known, link, false));
        }
        for (KnownFile moved :
                withOrigin(ledger.files.withTimeAndSize(file), origin).toList()) {
            if (moved.goesOn()
                    && !moved.state().isStillThere()
                    && folders.renamed(moved.state()).isEmpty()) {
                ancestors.add(ancestor(moved, Link.CERTAIN, false));
            }
        }
        Optional<KnownFile> replaced =
                withOrigin(ledger.files.at(file.path()), origin).findFirst();
        if (replaced.isPresent() && !replaced.equals(sameInode) && !hasAnotherDescendant(replaced.get(), file)) {
            ancestors.add(ancestor(replaced.get(), replaced.get().goesOn() ? Link.CERTAIN : Link.WEAK, false));
        }
        return ancestors;
    }

    /** Whether a copy that was made while its original was in use has since become all that is left of it. */
    public boolean mayHaveTakenOver(KnownFile copy, FileState file) {
        return rotatedFrom(file, "").stream()
                .anyMatch(ancestor -> ancestor.source().id() == copy.sourceId() && !ancestor.isStillThere());
    }

    /** The latest that is not newer than the file comes first, as rotation and gzip keep a file's time. */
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
        ancestors.sort(Comparator.comparing((Ancestor ancestor) -> ancestor.isStillThere()
                        && !ancestor.file().state().path().equals(uncompressed))
                .thenComparing(ancestor -> ancestor.file().state().modified(), Comparator.reverseOrder()));
        return ancestors;
    }

    /** The size of a file that was only looked at includes any NULs at its end. */
    private static boolean isNotEmptied(FileState then, FileState now) {
        return then.modified().equals(now.modified()) && now.size() >= then.size();
    }

    /** Emptying the original would have made it the newer of the two. */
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

    /** Whether the known file lives on under another name than this file's. Of two that may be it, the older is. */
    private boolean wasRenamed(KnownFile known, FileState file) {
        return !known.state().key().equals(file.key())
                && !known.state().isStillThere()
                && folders.renamed(known.state())
                        .filter(now -> linkByInode(known, now) == Link.CERTAIN
                                && !isNewer(known.state().modified(), now.modified())
                                && !now.modified().isAfter(file.modified()))
                        .isPresent();
    }

    /** Whether the file at a known one's path is another, because that one is beside it under a new name. */
    private boolean hasAnotherDescendant(KnownFile known, FileState file) throws IOException {
        FileState then = known.state();
        if (!known.goesOn() || !then.path().equals(file.path())) {
            return known.role() == KnownFile.Role.ROTATED && !isUntouched(then, file);
        }
        List<FileState> others = new ArrayList<>();
        if (!then.key().equals(file.key())) {
            folders.renamed(then).ifPresent(others::add);
        }
        folders.rotationsOf(Path.of(then.path())).stream()
                .filter(other -> isMadeBetween(other, then, file) && !isAccountedFor(other))
                .forEach(others::add);
        Source source = sourceOf(known);
        for (FileState other : others) {
            try (OpenFile open = OpenFile.of(Path.of(other.path()))) {
                if (identifier.holds(
                        new FileText(open, source.settings().options().encoding()), source, known)) {
                    return true;
                }
            } catch (NoSuchFileException | AccessDeniedException | DamagedArchiveException showsNothing) {
                continue;
            }
        }
        return false;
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

    /** Whether a file is known to be the descendant of some other. */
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

    /** Some compressors keep a file's time only to the second or microsecond. */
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
