package dev.logledger.parse.files;

import dev.logledger.parse.text.LogledgerException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;

/** Globs for files and folders to leave out. They are matched against a name, and against each tail of a path. */
public final class Excludes {
    private final List<PathMatcher> globs;

    public Excludes(List<String> patterns) {
        globs = patterns.stream().map(Excludes::glob).toList();
    }

    public boolean match(Path path) {
        for (PathMatcher glob : globs) {
            Path absolute = path.toAbsolutePath().normalize();
            int names = absolute.getNameCount();
            if (glob.matches(path)
                    || glob.matches(absolute)
                    || IntStream.range(0, names).anyMatch(i -> glob.matches(absolute.subpath(i, names)))) {
                return true;
            }
        }
        return false;
    }

    private static PathMatcher glob(String pattern) {
        try {
            return FileSystems.getDefault().getPathMatcher("glob:" + pattern.replaceFirst("(?<=.)/$", ""));
        } catch (PatternSyntaxException e) {
            throw new LogledgerException(
                    "The glob '" + pattern + "' is malformed (" + e.getDescription() + "); try one like '*.gz'.", e);
        }
    }
}
