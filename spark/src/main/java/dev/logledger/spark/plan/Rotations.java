package dev.logledger.spark.plan;

import dev.logledger.parse.files.RotatedNames;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Groups a job's files into logs by their names, and tells which logs have had lines of their own. */
final class Rotations {

    private final Map<String, List<LogFile>> byLog;
    private final Set<String> names;

    /** For each file, the logs that have a file with the same lines. */
    private final Map<LogFile, Set<String>> lookalikes = new HashMap<>();

    Rotations(List<LogFile> files) {
        byLog = files.stream().collect(Collectors.groupingBy(Rotations::logOf));
        names = files.stream().map(LogFile::name).collect(Collectors.toSet());
    }

    static boolean areOneLog(LogFile one, LogFile other) {
        return logOf(one).equals(logOf(other));
    }

    void addLookalikes(LogFile one, LogFile other) {
        lookalikes.computeIfAbsent(one, key -> new HashSet<>()).add(logOf(other));
        lookalikes.computeIfAbsent(other, key -> new HashSet<>()).add(logOf(one));
    }

    /**
     * Whether the rotation before this file has lines that the other's log lacks. An archive or a backup, which keeps
     * the log's name and has no live file, is no log of its own.
     */
    boolean hasOwnLinesBefore(LogFile file, LogFile other) {
        String log = logOf(file);
        String otherLog = logOf(other);
        boolean isArchive = nameOf(log).equals(nameOf(otherLog)) && !(names.contains(log) && names.contains(otherLog));
        return !isArchive
                && byLog.getOrDefault(log, List.of()).stream()
                        .filter(earlier -> earlier.modifiedAt().isBefore(file.modifiedAt()))
                        .max(Comparator.comparing(LogFile::modifiedAt))
                        .filter(earlier ->
                                !lookalikes.getOrDefault(earlier, Set.of()).contains(otherLog))
                        .isPresent();
    }

    private static String logOf(LogFile file) {
        String path = file.name();
        return path.substring(0, path.lastIndexOf('/') + 1) + RotatedNames.liveName(nameOf(path));
    }

    private static String nameOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
