package dev.logledger.spark.plan;

import dev.logledger.parse.input.Excludes;
import dev.logledger.parse.input.Notices;
import dev.logledger.parse.text.LogledgerException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Turns paths and globs into files, each once and the oldest first. */
public final class FileFinder {
    private final Configuration hadoop;
    private final Excludes excludes;
    private final Predicate<Path> isOutput;
    private final Notices notices;
    private final Map<URI, LogFile> found = new HashMap<>();

    /** @param isOutput tells the job's own files and folders, which are no logs even in a log folder */
    public FileFinder(Configuration hadoop, List<String> excludes, Predicate<Path> isOutput, Notices notices) {
        this.hadoop = hadoop;
        this.excludes = new Excludes(excludes);
        this.isOutput = isOutput;
        this.notices = notices;
    }

    public List<LogFile> find(List<String> paths) {
        for (String path : paths) {
            try {
                addMatches(new Path(path));
            } catch (IOException e) {
                notices.error(LogledgerException.cannot("read " + path, e).getMessage());
            } catch (IllegalArgumentException e) {
                notices.error("Cannot read '" + path + "': it is not a path (" + e.getMessage() + ").");
            }
        }
        return found.values().stream()
                .sorted(Comparator.comparing(LogFile::modifiedAt).thenComparing(LogFile::uri))
                .toList();
    }

    private void addMatches(Path path) throws IOException {
        FileSystem system = LogFile.systemOf(path, hadoop);
        if (system.exists(path)) {
            add(system, system.getFileStatus(system.makeQualified(path)), true);
            return;
        }
        FileStatus[] matches = system.globStatus(path);
        if (matches == null || matches.length == 0) {
            throw new NoSuchFileException(path.toString());
        }
        for (FileStatus match : matches) {
            add(system, match, false);
        }
    }

    private void add(FileSystem system, FileStatus status, boolean named) {
        URI uri = status.getPath().toUri();
        if (isOutput.test(status.getPath())
                || (!(named && status.isDirectory()) && excludes.match(java.nio.file.Path.of(uri.getPath())))) {
            return;
        }
        if (status.isDirectory()) {
            try {
                for (FileStatus child : system.listStatus(status.getPath())) {
                    add(system, child, false);
                }
            } catch (IOException e) {
                notices.error(
                        LogledgerException.cannot("read " + status.getPath(), e).getMessage());
            }
        } else if (status.getLen() > 0) {
            found.putIfAbsent(
                    uri, new LogFile(uri, status.getLen(), Instant.ofEpochMilli(status.getModificationTime()), named));
        }
    }
}
