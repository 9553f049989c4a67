package dev.logledger.ledger.load;

import dev.logledger.ledger.identity.Ancestor;
import dev.logledger.ledger.identity.Identifier;
import dev.logledger.ledger.identity.Identity;
import dev.logledger.ledger.identity.Overlap;
import dev.logledger.ledger.store.FileState;
import dev.logledger.ledger.store.Source;
import dev.logledger.parse.files.Input;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What {@code --replace} and {@code --as-new} make of an input's identity. */
final class Overrides {
    private Overrides() {}

    /** The source whose place the input takes: it is an edit of it, is to be read with other options, or was named and is no longer it. */
    static Optional<Source> replaced(
            Identity identity, Identifier.Subject subject, FileState file, Input input, SettingsChoice choice) {
        if (identity instanceof Identity.Edit edit) {
            return Optional.of(edit.source());
        }
        if (subject.isStream()) {
            return Optional.empty();
        }
        if (identity instanceof Identity.Continuation next) {
            return Optional.of(next.source())
                    .filter(source -> succeeds(next.ancestor())
                            && (input.named() || next.trim().bytes() == 0)
                            && choice.changes(source));
        }
        // In a folder, other bytes at a path are what rotation leaves.
        return subject.ancestors().stream()
                .filter(ancestor -> input.named()
                        && ancestor.isSucceeded()
                        && ancestor.file().state().path().equals(file.path()))
                .filter(ancestor -> !(identity instanceof Identity.Copy copy)
                        || (ancestor.equals(copy.ancestor()) && copy.linesBefore() == 0))
                .map(Ancestor::source)
                .findFirst();
    }

    /** The source beside which the input is loaded whole. A file that simply goes on is not loaded twice. */
    static Optional<Source> doubled(Identity identity, Input input) {
        if (identity instanceof Identity.Edit edit) {
            return Optional.of(edit.source());
        }
        if (!input.named()) {
            return Optional.empty();
        }
        if (identity instanceof Identity.Continuation next) {
            return Optional.of(next.source()).filter(source -> input.isStream() || !succeeds(next.ancestor()));
        }
        if (identity instanceof Identity.Copy copy) {
            return Optional.of(copy.source()).filter(source -> input.isStream() || !succeeds(copy.ancestor()));
        }
        return ((Identity.NewSource) identity)
                .overlaps().stream().map(Overlap::holder).findFirst();
    }

    static boolean succeeds(@Nullable Ancestor ancestor) {
        return ancestor != null && ancestor.isSucceeded();
    }
}
