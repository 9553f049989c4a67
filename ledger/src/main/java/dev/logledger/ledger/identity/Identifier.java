package dev.logledger.ledger.identity;

import static java.util.Objects.requireNonNull;

import dev.logledger.ledger.source.InputText;
import dev.logledger.ledger.source.StoredLines;
import dev.logledger.ledger.store.Block;
import dev.logledger.ledger.store.DigestKey;
import dev.logledger.ledger.store.KnownFile;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.LineMarks;
import dev.logledger.ledger.store.Source;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.chunks.Lines;
import dev.logledger.parse.chunks.Position;
import dev.logledger.parse.formats.time.Times;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds out what inputs are. Use one for a single turn. */
public final class Identifier {

    /** Of a file that has grown, so many bytes at its start and before the new ones are compared. */
    private static final int CHECKED_BYTES = 128 << 10;

    /**
     * An input, and what is known of it.
     *
     * @param origin its label, given or remembered; empty for none
     * @param zone of its times that name none
     */
    public record Subject(InputText text, List<Ancestor> ancestors, String origin, ZoneId zone, boolean isStream) {

        Times times() {
            return new Times(zone, text.modifiedAt(0));
        }
    }

    private final Ledger ledger;
    private final LineMarks marks;
    private final Landmarks landmarks;

    public Identifier(Ledger ledger, DigestKey key) {
        this.ledger = ledger;
        marks = new LineMarks(key);
        landmarks = new Landmarks(ledger);
    }

    /** Takes the mark of a line that has just become a source's landmark. */
    public void addLandmark(int mark) {
        landmarks.add(mark);
    }

    /** Compares all of the input with every source that it has a line of. */
    public Identity identify(Subject input) throws IOException {
        return new Judgement(ledger, input, compare(input, Set.of(), List.of())).decide();
    }

    /**
     * Takes an input for a new source, as {@code --replace} and {@code --as-new} ask. Lines that were pruned stay out of it.
     *
     * @param former the source whose place it takes, or beside which it will stand
     * @param keepsOverlaps whether lines that yet other sources have are left out too
     * @param isEdit whether the input is known to be {@code former} with changes
     */
    public Reload anew(Subject input, Source former, boolean keepsOverlaps, boolean isEdit) throws IOException {
        Map<Boolean, List<SharedRun>> runs = compare(input, dependentsOf(former), List.of(former)).stream()
                .collect(Collectors.partitioningBy(run -> run.source().id() == former.id()));
        List<Overlap> overlaps =
                keepsOverlaps ? Overlaps.among(runs.getOrDefault(false, List.of()), List.of()) : List.of();
        return Reload.of(ledger, former, runs.getOrDefault(true, List.of()), overlaps, isEdit);
    }

    /** Whether an input has a source's first and last lines where a known file had them. It reads nothing else. */
    public boolean stillHolds(InputText text, Source source, KnownFile.Trim trim) throws IOException {
        long end = source.byteCount() - trim.bytes();
        if (trim.bytes() < 0 || end <= 0 || !canResume(ledger, source, trim)) {
            return false;
        }
        long tailStart = end <= 4L * CHECKED_BYTES ? 0 : end - CHECKED_BYTES;
        byte[] tail = text.read(tailStart, (int) (end - tailStart));
        // A piece from the middle starts inside a line, which is passed over.
        int from = tailStart == 0 ? 0 : Bytes.indexOf(tail, 0, tail.length, '\n') + 1;
        if (tail.length < end - tailStart || from >= tail.length) {
            return false;
        }
        byte[] lines = Arrays.copyOfRange(tail, from, tail.length);
        int count = (int) Lines.count(lines, lines.length);
        boolean endsAlike = (tail[tail.length - 1] != '\n') == (source.end().openBytes() > 0);
        if (!endsAlike || !hasLines(source, source.lineCount() - count, lines, count)) {
            return false;
        }
        byte[] head = tailStart == 0 ? new byte[0] : text.read(0, CHECKED_BYTES);
        return hasLines(source, trim.lines(), head, Bytes.count(head, 0, head.length, '\n'));
    }

    /** Whether a file holds all of what a known one did, from its first line on. */
    public boolean holds(InputText text, Source source, KnownFile file) throws IOException {
        Comparison comparison = new Comparison(ledger, marks, Position.START, Set.of());
        comparison.add(source, file.trim().lines());
        return comparison.run(text).stream()
                .anyMatch(run ->
                        run.start().linesBefore() == 0 && run.bytesBefore().isPresent());
    }

    /**
     * The overlaps in the lines that a source is about to get.
     *
     * @param text with the source's offsets
     */
    public List<Overlap> overlapsAfter(Source source, Position start, InputText text) throws IOException {
        if (ledger.sources.highestId() <= 1) {
            return List.of();
        }
        // An overlap that the source ended in may go on. So may the lines that followed its own in a file that was
        // joined from it.
        Set<Alignment> resumed = Stream.concat(
                        ledger.blocks.before(source.id(), start).stream(), ledger.blocks.last(source.id()).stream())
                .filter(Block::isOverlap)
                .map(block -> Alignment.of(block.extent().start().linesBefore(), requireNonNull(block.storedAs())))
                .collect(Collectors.toSet());
        Set<Alignment> joined = ledger.blocks.overlapsOf(source.id()).stream()
                .map(block -> new Alignment(
                        block.sourceId(),
                        block.extent().start().linesBefore()
                                - requireNonNull(block.storedAs()).linesBefore()))
                .collect(Collectors.toSet());
        Set<Alignment> alignments = new AlignmentFinder(ledger, marks, landmarks).find(text, start, null);
        alignments.addAll(resumed);
        alignments.addAll(joined);
        alignments.removeIf(alignment -> alignment.sourceId() == source.id());
        // Another source's overlap with this one has no lines of its own to offer.
        Comparison comparison = new Comparison(ledger, marks, start, Set.of(source.id()));
        add(comparison, alignments, other -> mayShareLines(source.origin(), other));
        List<SharedRun> runs = comparison.run(text);
        List<SharedRun> proven = runs.stream()
                .filter(run -> {
                    Alignment alignment = new Alignment(run.source().id(), run.offset());
                    return (resumed.contains(alignment) && run.start().linesBefore() == start.linesBefore())
                            || (joined.contains(alignment)
                                    && run.start().linesBefore() <= source.lineCount()
                                    && run.evidence().hasTimedLine());
                })
                .toList();
        return Overlaps.among(runs, proven);
    }

    /** False if the input starts inside the source's last record, which would have to be read again. */
    static boolean canResume(Ledger ledger, Source source, KnownFile.Trim trim) {
        return ledger.blocks
                .last(source.id())
                .filter(block -> block.extent().resumeAt().offset() >= trim.bytes())
                .isPresent();
    }

    private List<SharedRun> compare(Subject input, Set<Long> ignoredHolders, List<Source> more) throws IOException {
        if (ledger.sources.highestId() == 0) {
            return List.of();
        }
        AlignmentFinder finder = new AlignmentFinder(ledger, marks, landmarks);
        Set<Alignment> alignments = new LinkedHashSet<>();
        Set<Long> kin = new HashSet<>();
        for (Ancestor ancestor : input.ancestors) {
            alignments.add(
                    new Alignment(ancestor.source().id(), ancestor.file().trim().lines()));
            if (kin.add(ancestor.source().id()) && ancestor.link() != Ancestor.Link.WEAK) {
                finder.lookOutFor(ancestor.source());
            }
        }
        for (Source source : more) {
            alignments.add(new Alignment(source.id(), 0));
            kin.add(source.id());
            finder.lookOutFor(source);
        }
        alignments.addAll(finder.find(input.text, Position.START, input.times()));
        Comparison comparison = new Comparison(ledger, marks, Position.START, ignoredHolders);
        add(comparison, alignments, source -> kin.contains(source.id()) || mayShareLines(input.origin, source));
        return comparison.run(input.text);
    }

    private void add(Comparison comparison, Set<Alignment> alignments, Predicate<Source> wanted) {
        Map<Long, Optional<Source>> sources = new HashMap<>();
        for (Alignment alignment : alignments) {
            sources.computeIfAbsent(
                            alignment.sourceId(), id -> ledger.sources.byId(id).filter(wanted))
                    .ifPresent(source -> comparison.add(source, alignment.offset()));
        }
    }

    /** Another label means another host. A source without one is this host's only if no file is there to say that it is another's. */
    private boolean mayShareLines(String origin, Source source) {
        return origin.isEmpty()
                || origin.equals(source.origin())
                || (source.origin().isEmpty() && !Descent.hasOwnFile(ledger, source));
    }

    /** The source, and all whose overlaps lead to it. */
    private Set<Long> dependentsOf(Source source) {
        Set<Long> dependents = new HashSet<>();
        Deque<Long> unvisited = new ArrayDeque<>(List.of(source.id()));
        while (!unvisited.isEmpty()) {
            long id = unvisited.remove();
            if (dependents.add(id)) {
                ledger.blocks.overlapsOf(id).forEach(block -> unvisited.add(block.sourceId()));
            }
        }
        return dependents;
    }

    private boolean hasLines(Source source, long linesBefore, byte[] bytes, int count) {
        StoredLines stored = new StoredLines(ledger, source.id());
        int[] found = marks.ofLines(bytes, bytes.length, count);
        return IntStream.range(0, count).allMatch(line -> stored.hasMark(linesBefore + line, found[line]));
    }
}
