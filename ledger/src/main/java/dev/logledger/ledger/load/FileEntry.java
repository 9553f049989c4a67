package dev.logledger.ledger.load;

import dev.logledger.ledger.store.FileState;
import dev.logledger.ledger.store.KnownFile;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.Source;
import java.time.Duration;
import java.util.Optional;

/** One input's entry in the {@code files} table, and the keeping of it up to date. */
final class FileEntry {
    /** While lines trickle in, an entry may lag by so much: to the next load, the file has then merely grown. */
    private static final Duration LAG = Duration.ofSeconds(30);

    private final Ledger ledger;
    private final FileState state;
    private final boolean mayLag;

    /** The entry of the file that last had this inode, or of the last stream. */
    private Optional<KnownFile> stored;

    FileEntry(Ledger ledger, FileState state, Optional<KnownFile> stored, boolean mayLag) {
        this.ledger = ledger;
        this.state = state;
        this.stored = stored;
        this.mayLag = mayLag;
    }

    FileState state() {
        return state;
    }

    /** @param isWhole whether the input has been read to its end */
    KnownFile record(long sourceId, KnownFile.Role role, KnownFile.Trim trim, long lastLine, boolean isWhole) {
        KnownFile now = new KnownFile(0, isWhole ? state : state.unfinished(), sourceId, role, trim, lastLine);
        // An entry of another source stays, as the rotated form of that file may turn up.
        KnownFile old = stored.filter(known -> known.sourceId() == sourceId || !known.goesOn() || state.isStream())
                .orElse(null);
        boolean inPlace = old != null && old.state().path().equals(state.path()) && old.sourceId() == sourceId;
        if (old != null && inPlace && mayLag && isRecent(old, now)) {
            return now;
        }
        if (old != null && !inPlace) {
            ledger.files.delete(old);
        }
        // The next stream may start anywhere, so this one's trim says nothing about it.
        stored = Optional.of(ledger.files.put(new KnownFile(
                old != null && inPlace ? old.id() : 0,
                now.state(),
                sourceId,
                role,
                state.isStream() ? KnownFile.Trim.NONE : trim,
                lastLine)));
        return now;
    }

    /** A file has one descendant. The entry of one that is still there stays, so that it is not compared again. */
    void succeed(KnownFile ancestor) {
        if (ancestor.state().isStream() || ancestor.state().key().equals(state.key())) {
            return;
        }
        if (ancestor.state().isStillThere()) {
            ledger.files.setRole(ancestor, KnownFile.Role.ROTATED);
        } else {
            ledger.files.delete(ancestor);
        }
    }

    /** Forgets that this file held a source, which it no longer does. */
    void leave(Source source) {
        for (KnownFile file : ledger.files.holding(source.id())) {
            if (!file.state().isStream()
                    && (file.state().key().equals(state.key())
                            || file.state().path().equals(state.path()))) {
                ledger.files.delete(file);
                stored = stored.filter(known -> known.id() != file.id());
            }
        }
    }

    private boolean isRecent(KnownFile old, KnownFile now) {
        return old.role() == now.role()
                && (state.isStream()
                        || (old.trim().equals(now.trim()) && old.state().size() < state.size()))
                && state.modified().isBefore(old.state().modified().plus(LAG));
    }
}
