package dev.logledger.pipeline.benthos;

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

/** Expands a path with wildcards, in which {@code **} crosses folders. */
final class Globs {
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[]");

    private Globs() {}

    /** In order of name. A path without wildcards is given as it is. */
    static List<Path> expand(String glob) throws IOException {
        try {
            return matches(glob);
        } catch (InvalidPathException e) {
            throw new IOException("it is no path: " + e.getReason(), e);
        }
    }

    private static List<Path> matches(String glob) throws IOException {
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
        try (Stream<Path> files = Files.walk(
                folder,
                rest.contains("**") ? Integer.MAX_VALUE : rest.split("/").length,
                FileVisitOption.FOLLOW_LINKS)) {
            PathMatcher matcher = folder.getFileSystem().getPathMatcher("glob:" + rest.replace("**/", "{**/,}"));
            return files.filter(file -> Files.isRegularFile(file) && matcher.matches(folder.relativize(file)))
                    .sorted()
                    .toList();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } catch (PatternSyntaxException e) {
            throw new IOException("its wildcards are wrong: " + e.getDescription(), e);
        }
    }
}
