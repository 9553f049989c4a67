package dev.logledger.ledger.load;

import dev.logledger.ledger.load.LineStyle.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The model of one log among others that say the same: the entries of each of its generations, from rotation to rotation. */
final class FleetLog {
    /** Where a log's lines are to be found besides its live file. */
    enum Keeping {
        ROTATED_IN_PLACE,
        ROTATED_INTO_ANOTHER_TREE,
        MIRRORED
    }

    /** @param hasHistory whether an earlier generation shows that the log is no copy */
    private record Generation(List<Entry> entries, boolean hasHistory) {}

    final String name;
    final Keeping keeping;
    final SimulatedLog files;
    final Path rotatedFolder;
    private final Path mirror;
    private final LineStyle style;
    private final List<Generation> generations = new ArrayList<>(List.of(new Generation(new ArrayList<>(), false)));

    FleetLog(History history, Path root, String name, LineStyle style, Keeping keeping) throws IOException {
        this.name = name;
        this.style = style;
        this.keeping = keeping;
        Path path = root.resolve("log").resolve(name);
        Files.createDirectories(path.getParent());
        files = new SimulatedLog(history, path, "", () -> "");
        rotatedFolder = keeping == Keeping.ROTATED_INTO_ANOTHER_TREE
                ? Files.createDirectories(root.resolve("old").resolve(name).getParent())
                : path.getParent();
        mirror = root.resolve("backup-of-" + name.replace('/', '-'));
    }

    Stream<Entry> entries() {
        return generations.stream().flatMap(generation -> generation.entries.stream());
    }

    boolean isEmpty() {
        return current().entries.isEmpty();
    }

    void record(List<Entry> entries) {
        current().entries.addAll(entries);
    }

    /** Only a rotated file beside the live file is the log's history, and a mirror has as much history as its original. */
    void beginGeneration(List<FleetLog> others) {
        boolean hasHistory = keeping == Keeping.ROTATED_IN_PLACE && (current().hasHistory || !isPieceOfAny(others));
        generations.add(new Generation(new ArrayList<>(), hasHistory));
    }

    /** Whether a rule could not tell this log or another from a copy, if the current generation ended here. */
    boolean wouldEndInDoubt(List<FleetLog> others) {
        List<Entry> entries = current().entries;
        return (!current().hasHistory && isEvidence(entries) && isPieceOfAny(others))
                || isJoinOfStarts(entries, 0, others)
                || (isEvidence(entries) && others.stream().anyMatch(this::mayHaveBeenAppendedTo))
                || others.stream()
                        .flatMap(other -> other.generations.stream())
                        .anyMatch(other -> !other.hasHistory && endsWithStartOf(other.entries));
    }

    /** Brings the mirror up to date as rsync does: a changed file gets a new inode, and its original's time. */
    void synchronizeMirror() throws IOException {
        Files.createDirectories(mirror);
        List<Path> originals = Stream.concat(files.rotated.stream(), Stream.of(files.live))
                .map(file -> file.path)
                .toList();
        try (Stream<Path> copies = Files.list(mirror)) {
            for (Path copy : copies.toList()) {
                if (!originals.contains(files.live.path.resolveSibling(copy.getFileName()))) {
                    Files.delete(copy);
                }
            }
        }
        for (Path original : originals) {
            Path copy = mirror.resolve(original.getFileName());
            if (!Files.exists(copy) || Files.mismatch(original, copy) >= 0) {
                Path transfer = Files.copy(original, mirror.resolve(".transfer"), StandardCopyOption.COPY_ATTRIBUTES);
                Files.move(transfer, copy, StandardCopyOption.REPLACE_EXISTING);
            }
        }
    }

    private Generation current() {
        return generations.get(generations.size() - 1);
    }

    private boolean isPieceOfAny(List<FleetLog> others) {
        return others.stream()
                .anyMatch(other -> Collections.indexOfSubList(other.entries().toList(), current().entries) >= 0);
    }

    /**
     * Whether the current generation is in the middle of another log as if by {@code cat}: that log has all of the
     * generation before, or none of it.
     */
    private boolean mayHaveBeenAppendedTo(FleetLog other) {
        List<Entry> previous = generations.subList(0, generations.size() - 1).stream()
                .map(Generation::entries)
                .filter(entries -> !entries.isEmpty())
                .reduce(List.of(), (earlier, later) -> later);
        return other.generations.stream()
                .map(Generation::entries)
                .anyMatch(entries -> Collections.indexOfSubList(entries, current().entries) > 0
                        && (entries.containsAll(previous) || Collections.disjoint(entries, previous)));
    }

    /** Whether the entries are what {@code cat} would have made of several files of other logs at some moment. */
    private static boolean isJoinOfStarts(List<Entry> entries, int pieces, List<FleetLog> others) {
        if (entries.isEmpty()) {
            return pieces > 1;
        }
        return others.stream().flatMap(other -> other.generations.stream()).anyMatch(other -> {
            int mismatch = Arrays.mismatch(entries.toArray(), other.entries.toArray());
            int shared = mismatch < 0 ? entries.size() : mismatch;
            return shared > 0 && isJoinOfStarts(entries.subList(shared, entries.size()), pieces + 1, others);
        });
    }

    private boolean endsWithStartOf(List<Entry> other) {
        List<Entry> entries = current().entries;
        return IntStream.rangeClosed(1, Math.min(entries.size(), other.size()))
                .mapToObj(count -> other.subList(0, count))
                .anyMatch(start -> start.equals(entries.subList(entries.size() - start.size(), entries.size()))
                        && isEvidence(start));
    }

    private boolean isEvidence(List<Entry> run) {
        return run.stream().map(Entry::time).distinct().count() >= style.timesForEvidence;
    }
}
