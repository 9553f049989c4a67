package dev.logledger.ledger.identity;

import dev.logledger.ledger.source.SourceBytes;
import dev.logledger.ledger.store.KnownFile;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.PrunedLines;
import dev.logledger.ledger.store.Source;
import dev.logledger.ledger.store.SourceLine;
import dev.logledger.parse.bytes.Bytes;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides an input's {@link Identity} from its ancestors and the runs of lines that it shares with sources. */
final class Judgement {

    private final Ledger ledger;
    private final Identifier.Subject input;
    private final List<SharedRun> runs;

    Judgement(Ledger ledger, Identifier.Subject input, List<SharedRun> runs) {
        this.ledger = ledger;
        this.input = input;
        this.runs = runs;
    }

    Identity decide() throws IOException {
        for (Ancestor ancestor : input.ancestors()) {
            Optional<Identity> same = sameStart(ancestor).or(() -> laterStart(ancestor));
            if (same.isPresent()) {
                return mistakenStart(ancestor).orElse(same.get());
            }
        }
        List<Overlap> overlaps = Overlaps.among(runs, List.of());
        Optional<Identity> byContent = byContent(overlaps);
        if (byContent.isPresent()) {
            return byContent.get();
        }
        Changes changes = new Changes(ledger, input);
        List<Ancestor> closestFirst = input.ancestors().stream()
                .sorted(Comparator.comparing(ancestor -> -Changes.coveredLines(runsWith(ancestor.source()))))
                .toList();
        for (Ancestor ancestor : closestFirst) {
            List<SharedRun> shared = runsWith(ancestor.source());
            if (changes.isEdit(ancestor, shared, overlaps)) {
                return edit(ancestor.source(), shared, ancestor);
            }
            List<SharedRun> proven = changes.overlapsWith(ancestor, shared);
            if (!proven.isEmpty()) {
                return newSource(Overlaps.among(runs, proven), ancestor.source(), null);
            }
        }
        return sharedSources().stream()
                .filter(source -> changes.isEditUnderAnotherName(source, runsWith(source)))
                .findFirst()
                .map(source -> edit(source, runsWith(source), null))
                .orElseGet(() -> newSource(overlaps, null, null));
    }

    /** Returns a continuation or a copy if the input starts at the same source line as its ancestor. */
    private Optional<Identity> sameStart(Ancestor ancestor) {
        KnownFile.Trim known = ancestor.file().trim();
        return runsWith(ancestor.source()).stream()
                .filter(run -> run.start().linesBefore() == 0 && run.offset() == known.lines())
                .filter(run -> ancestor.isConfirmedBy(run.evidence()))
                .flatMap(run -> continuation(run, ancestor)
                        .or(() -> isShortCopy(run, ancestor) ? Optional.of(copy(run, ancestor)) : Optional.empty())
                        .stream())
                .findFirst();
    }

    /**
     * Whether the input is a partial copy. A file that has shrunk to a few untimed lines is not: it was truncated, and
     * its banner was written again.
     */
    private boolean isShortCopy(SharedRun run, Ancestor ancestor) {
        return run.reachesInputEnd()
                && (ancestor.isStillThere()
                        || input.text().isUnfinished()
                        || run.sourceEnd() >= ancestor.file().lastLine()
                        || run.evidence().hasTimedLine()
                        || Changes.isSubstantial(List.of(run), ancestor.file()));
    }

    /**
     * Returns a continuation or a copy if the input is a window on its ancestor's source, or was trimmed at its start.
     */
    private Optional<Identity> laterStart(Ancestor ancestor) {
        List<SharedRun> shared = runsWith(ancestor.source());
        // Lines that also open the source may be a banner that a restart has written again.
        long opening = shared.stream()
                .filter(run -> run.start().linesBefore() == 0
                        && run.offset() == ancestor.file().trim().lines())
                .mapToLong(SharedRun::lines)
                .max()
                .orElse(0);
        return shared.stream()
                .filter(run -> ancestor.link() != Ancestor.Link.WEAK && ancestor.isConfirmedBy(run.evidence()))
                .filter(run -> run.isTelling() && run.lines() > opening && run.reachesAnEnd() && startsInput(run))
                .max(Comparator.comparing(SharedRun::lines))
                .flatMap(run -> continuation(run, ancestor)
                        .or(() -> run.reachesInputEnd() ? Optional.of(copy(run, ancestor)) : Optional.empty()));
    }

    /** Whether the run starts the input, allowing for a partial first line such as {@code tail -c} produces. */
    private boolean startsInput(SharedRun run) {
        if (run.start().linesBefore() != 1 || run.offset() < 0) {
            return run.start().linesBefore() == 0;
        }
        byte[] whole = SourceBytes.archivedLines(
                        ledger, new SourceLine(run.source().id(), run.offset()), 1)
                .orElse(new byte[0]);
        int length = (int) Math.min(run.start().offset(), whole.length + 1L);
        try {
            return length <= whole.length
                    && Bytes.startsWith(
                            whole,
                            whole.length - length,
                            whole.length,
                            input.text().read(0, length));
        } catch (IOException readAgainWhenItIsLoaded) {
            return false;
        }
    }

    private Optional<Identity> continuation(SharedRun run, @Nullable Ancestor ancestor) {
        KnownFile.Trim trim = new KnownFile.Trim(run.offset(), run.bytesBefore().orElse(-1));
        return trim.bytes() >= 0 && Identifier.canResume(ledger, run.source(), trim)
                ? Optional.of(new Identity.Continuation(run.source(), trim, ancestor))
                : Optional.empty();
    }

    private static Identity copy(SharedRun run, @Nullable Ancestor ancestor) {
        return new Identity.Copy(run.source(), run.offset(), run.end().linesBefore(), ancestor);
    }

    /**
     * Returns a new source to supersede the ancestor's, if that source turns out to be the start of a copy. A copy
     * first seen with only a line or two has too little evidence to be recognised.
     */
    private Optional<Identity> mistakenStart(Ancestor ancestor) {
        Source small = ancestor.source();
        if (small.detectionIsFinal() || !ledger.blocks.overlapsOf(small.id()).isEmpty()) {
            return Optional.empty();
        }
        List<SharedRun> others =
                runs.stream().filter(run -> run.source().id() != small.id()).toList();
        List<Overlap> overlaps = Overlaps.among(others, List.of());
        boolean covered = !overlaps.isEmpty()
                && overlaps.get(0).start().linesBefore() == 0
                && overlaps.get(0).lines() >= small.lineCount()
                && overlaps.get(0).end().offset() > small.byteCount();
        return covered ? Optional.of(newSource(overlaps, small, small)) : Optional.empty();
    }

    /** Returns a copy or a continuation if distinctive lines alone prove it, whatever the file's name. */
    private Optional<Identity> byContent(List<Overlap> overlaps) {
        return runs.stream()
                .filter(run -> run.evidence().isDistinctive() && run.reachesAnEnd() && startsInput(run))
                .min(Comparator.comparing((SharedRun run) -> -run.end().linesBefore())
                        .thenComparing(run ->
                                ledger.privacy.isErasedSource(run.source().id()))
                        .thenComparing(run -> run.offset() != 0)
                        .thenComparing(run -> run.source().id()))
                .filter(run -> overlaps.stream()
                        .allMatch(overlap ->
                                overlap.end().linesBefore() <= run.end().linesBefore()))
                .flatMap(run -> (run.offset() == 0 && run.start().linesBefore() == 0
                                ? continuation(run, null)
                                : Optional.<Identity>empty())
                        .or(() -> run.reachesInputEnd() ? Optional.of(copy(run, null)) : Optional.empty()));
    }

    private static Identity edit(Source source, List<SharedRun> shared, @Nullable Ancestor ancestor) {
        long sameLines = shared.stream()
                .filter(run -> run.start().linesBefore() == 0)
                .mapToLong(SharedRun::lines)
                .max()
                .orElse(0);
        return new Identity.Edit(source, sameLines, ancestor);
    }

    private Identity newSource(List<Overlap> overlaps, @Nullable Source parent, @Nullable Source supersedes) {
        List<Source> related = runs.stream()
                .filter(run -> run.evidence().isDistinctive() || (run.reachesAnEnd() && run.lines() > 0))
                .map(SharedRun::source)
                .distinct()
                .toList();
        return new Identity.NewSource(overlaps, PrunedLines.NONE, related, parent, supersedes);
    }

    private List<Source> sharedSources() {
        return runs.stream().map(SharedRun::source).distinct().toList();
    }

    private List<SharedRun> runsWith(Source source) {
        return runs.stream().filter(run -> run.source().id() == source.id()).toList();
    }
}
