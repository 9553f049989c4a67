package dev.logledger.ledger.identity;

import static java.util.Objects.requireNonNull;

import dev.logledger.ledger.store.FileState;
import dev.logledger.parse.files.InputFinder;
import dev.logledger.parse.files.RotatedNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Caches folder listings, so that a folder with a thousand logs is not listed for each. The cache is never refreshed,
 * so use a new instance for each scan.
 */
public final class Folders {

    /** For each folder, the files in it and in its archive folders, grouped by their name before rotation. */
    private final Map<Path, Map<String, List<Path>>> rotated = new HashMap<>();

    private final Map<Path, Map<String, FileState>> byKey = new HashMap<>();

    /** Returns the file's metadata without a stamp, or empty if it is missing, inaccessible or not a regular file. */
    public static Optional<FileState> stateOf(Path file) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return Optional.of(new FileState(
                            file.toString(),
                            InputFinder.keyOf(file, attributes),
                            attributes.size(),
                            attributes.lastModifiedTime().toInstant(),
                            ""))
                    .filter(state -> attributes.isRegularFile());
        } catch (IOException gone) {
            return Optional.empty();
        }
    }

    /** Returns the files whose names make them possible rotations of {@code file}, oldest first. */
    public List<FileState> rotationsOf(Path file) {
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        return rotated
                .computeIfAbsent(
                        folder,
                        key -> list(folder).stream()
                                .collect(Collectors.groupingBy(
                                        each -> RotatedNames.liveName(String.valueOf(each.getFileName())))))
                .getOrDefault(RotatedNames.liveName(String.valueOf(file.getFileName())), List.of())
                .stream()
                .filter(other -> RotatedNames.earlierPaths(other).contains(file.toAbsolutePath()))
                .flatMap(other -> stateOf(other).stream())
                .sorted(Comparator.comparing(FileState::modified))
                .toList();
    }

    /**
     * Returns the file that now has this inode under another path, searching the same folder and its archive folders.
     */
    public Optional<FileState> renamed(FileState file) {
        Path folder = requireNonNull(Path.of(file.path()).toAbsolutePath().getParent());
        return Optional.ofNullable(byKey.computeIfAbsent(
                                folder,
                                key -> list(folder).stream()
                                        .flatMap(each -> stateOf(each).stream())
                                        .collect(Collectors.toMap(FileState::key, state -> state, (one, other) -> one)))
                        .get(file.key()))
                .filter(now -> !now.path().equals(file.path()));
    }

    private static List<Path> list(Path folder) {
        List<Path> files = new ArrayList<>();
        for (String name : namesIn(folder)) {
            files.add(folder.resolve(name));
            if (RotatedNames.isArchiveFolder(name)) {
                namesIn(folder.resolve(name))
                        .forEach(inner -> files.add(folder.resolve(name).resolve(inner)));
            }
        }
        return files;
    }

    private static List<String> namesIn(Path folder) {
        String[] names = folder.toFile().list();
        return names == null ? List.of() : List.of(names);
    }
}
