package dev.logledger.parse.files;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** Expands paths with wildcards, in which {@code **} crosses folders. */
public final class Globs {
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[]");

    private Globs() {}

    /** Returns the matching files, sorted by name. A path without wildcards is returned unchecked. */
    public static List<Path> files(String glob) throws IOException {
        try {
            boolean hasWildcard = WILDCARD.matcher(glob).find();
            return filesAndFolders(glob).stream()
                    .filter(match -> !hasWildcard || Files.isRegularFile(match))
                    .toList();
        } catch (InvalidPathException e) {
            throw new IOException("it is no path: " + e.getReason(), e);
        } catch (PatternSyntaxException e) {
            throw new IOException("its wildcards are wrong: " + e.getDescription(), e);
        }
    }

    /** @throws IllegalArgumentException if the glob is malformed */
    private static List<Path> filesAndFolders(String glob) throws IOException {
        Matcher wildcard = WILDCARD.matcher(glob);
        if (!wildcard.find()) {
            return List.of(Path.of(glob));
        }
        int restStart = glob.lastIndexOf('/', wildcard.start()) + 1;
        Path folder = Path.of(glob.substring(0, restStart));
        String rest = glob.substring(restStart);
        if (Files.notExists(folder)) {
            return List.of();
        }
        PathMatcher matcher = folder.getFileSystem().getPathMatcher("glob:" + rest.replace("**/", "{**/,}"));
        try (Stream<Path> files = Files.walk(
                folder,
                rest.contains("**") ? Integer.MAX_VALUE : rest.split("/").length,
                FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(file -> !file.equals(folder) && matcher.matches(folder.relativize(file)))
                    .sorted()
                    .toList();
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }
}
