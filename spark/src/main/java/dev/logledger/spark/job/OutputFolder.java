package dev.logledger.spark.job;

import dev.logledger.parse.text.LogledgerException;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * The folder that a job writes to. Everything is made in a work folder inside it, and counts from the moment that the
 * manifest appears there. Moving it into place can then be finished by any later job.
 */
final class OutputFolder implements Closeable {
    static final String LOGS = "logs";
    static final String REJECTS = "rejects";
    static final String MANIFEST = "manifest.json";

    private static final List<String> TABLES = List.of(REJECTS, LOGS);
    private static final Pattern WORK_NAME = Pattern.compile("_logledger-[0-9a-f-]{36}");

    /** In a work folder: the manifest that its own replaces, and the marks that it is in use and that room is made. */
    private static final String REPLACED = "replaced.json";

    private static final String CLAIMED = "claimed";
    private static final String CLEARED = "cleared";

    final FileSystem system;
    final Path folder;
    final Path work;

    OutputFolder(String name, Configuration hadoop) throws IOException {
        Path path = new Path(name);
        system = path.getFileSystem(hadoop);
        folder = system.makeQualified(path);
        work = new Path(folder, "_logledger-" + UUID.randomUUID());
    }

    boolean isOurs(Path path) {
        return folder.equals(path.getParent())
                && (TABLES.contains(path.getName())
                        || path.getName().matches("\\.?" + MANIFEST + "(\\.crc)?")
                        || WORK_NAME.matcher(path.getName()).matches());
    }

    /** Takes the folder over from any job that died, or is still running, and returns the manifest of what it holds. */
    Optional<Manifest> claim() throws IOException {
        if (system.exists(folder) && !system.getFileStatus(folder).isDirectory()) {
            throw new LogledgerException(folder + " is a file; name a folder with --out.");
        }
        refuseForeignFiles();
        if (!system.mkdirs(work)) {
            throw new IOException("the folder cannot be made; check the owner and mode of its parent");
        }
        system.setPermission(work, new FsPermission("700"));
        system.create(new Path(work, CLAIMED)).close();
        for (Path other : workFolders()) {
            if (!other.getName().equals(work.getName())) {
                system.delete(new Path(other, CLAIMED), false);
                finishOrDiscard(other);
            }
        }
        return Manifest.read(system, new Path(folder, MANIFEST));
    }

    /** Whether none of a job's files has been deleted since. */
    boolean holdsAllOf(Manifest manifest) throws IOException {
        return new HashSet<>(tableFiles(folder)).containsAll(manifest.files());
    }

    /** The files of both tables, from a folder that holds them. */
    List<String> tableFiles(Path parent) throws IOException {
        List<String> files = new ArrayList<>();
        for (String table : TABLES) {
            if (system.exists(new Path(parent, table))) {
                addFiles(system.getFileStatus(new Path(parent, table)), table, files);
            }
        }
        Collections.sort(files);
        return files;
    }

    void commit(Manifest manifest) throws IOException {
        refuseForeignFiles();
        for (String table : TABLES) {
            system.setPermission(new Path(work, table), modeOf(table, "700"));
        }
        Path draft = new Path(work, "draft.json");
        manifest.write(system.create(draft));
        system.setPermission(draft, modeOf(MANIFEST, "600"));
        requireClaim();
        move(draft, new Path(work, MANIFEST));
        finishOrDiscard(work);
    }

    void requireClaim() throws IOException {
        if (!system.exists(new Path(work, CLAIMED))) {
            throw new LogledgerException(
                    "Another job has taken over " + folder + "; run one at a time for each --out.");
        }
    }

    /** Removes the work folder, unless it holds a finished job that has yet to be moved into place. */
    @Override
    public void close() throws IOException {
        if (!system.exists(new Path(work, MANIFEST))) {
            system.delete(work, true);
        }
    }

    /** Each step can be repeated, since on an object store even a move can stop halfway. */
    private void finishOrDiscard(Path job) throws IOException {
        if (system.exists(new Path(job, MANIFEST))) {
            if (!system.exists(new Path(job, CLEARED))) {
                moveIfThere(new Path(folder, MANIFEST), new Path(job, REPLACED));
                for (String table : TABLES) {
                    moveIfThere(new Path(folder, table), new Path(job, "replaced-" + table));
                }
                system.create(new Path(job, CLEARED)).close();
            }
            for (String name : List.of(REJECTS, LOGS, MANIFEST)) {
                moveIfThere(new Path(job, name), new Path(folder, name));
            }
        }
        system.delete(job, true);
    }

    private void refuseForeignFiles() throws IOException {
        List<Path> manifests = new ArrayList<>(List.of(new Path(folder, MANIFEST)));
        workFolders().forEach(job -> manifests.addAll(List.of(new Path(job, MANIFEST), new Path(job, REPLACED))));
        Set<String> ours = new HashSet<>();
        for (Path manifest : manifests) {
            Manifest.read(system, manifest).ifPresent(known -> ours.addAll(known.files()));
        }
        for (String file : tableFiles(folder)) {
            if (!ours.contains(file)) {
                throw new LogledgerException("Will not overwrite " + folder + "/" + file
                        + ", which logledger did not write; name another folder with --out.");
            }
        }
    }

    private List<Path> workFolders() throws IOException {
        return !system.exists(folder)
                ? List.of()
                : Stream.of(system.listStatus(folder))
                        .map(FileStatus::getPath)
                        .filter(path -> WORK_NAME.matcher(path.getName()).matches())
                        .toList();
    }

    private void addFiles(FileStatus status, String name, List<String> files) throws IOException {
        if (!status.isDirectory()) {
            files.add(name);
            return;
        }
        for (FileStatus child : system.listStatus(status.getPath())) {
            addFiles(child, name + "/" + child.getPath().getName(), files);
        }
    }

    /** Logs hold personal data, so only their owner reads them, unless the owner has opened up the last output. */
    private FsPermission modeOf(String name, String atFirst) throws IOException {
        boolean replaces = system.exists(new Path(folder, MANIFEST)) && system.exists(new Path(folder, name));
        return replaces ? system.getFileStatus(new Path(folder, name)).getPermission() : new FsPermission(atFirst);
    }

    private void moveIfThere(Path from, Path to) throws IOException {
        if (!system.exists(from)) {
            return;
        }
        if (!system.exists(to)) {
            move(from, to);
            return;
        }
        if (system.getFileStatus(from).isDirectory()) {
            for (FileStatus child : system.listStatus(from)) {
                moveIfThere(child.getPath(), new Path(to, child.getPath().getName()));
            }
        }
        system.delete(from, true);
    }

    void move(Path from, Path to) throws IOException {
        if (!system.rename(from, to)) {
            throw new IOException(from + " cannot be moved to " + to);
        }
    }
}
