package dev.logledger.spark.job;

import dev.logledger.parse.text.LogledgerException;
import java.io.Closeable;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * The folder that a job writes to. Output is built in a work folder inside it, and is committed once the manifest
 * appears there. If the job then dies, any later job can finish moving the output into place.
 */
final class OutputFolder implements Closeable {
    static final String LOGS = "logs";
    static final String REJECTS = "rejects";
    static final String MANIFEST = "manifest.json";

    /** The manifest's name if some input was unreadable, so that whoever waits for manifest.json does not proceed. */
    private static final String INCOMPLETE = "manifest-incomplete.json";

    private static final List<String> MANIFESTS = List.of(MANIFEST, INCOMPLETE);
    private static final String SUCCESS = LOGS + "/_SUCCESS";
    private static final List<String> TABLES = List.of(REJECTS, LOGS);
    private static final Pattern WORK_NAME = Pattern.compile("_logledger-[0-9a-f-]{36}");

    /** Files in a work folder: a copy of the manifest being replaced, and the marker of the job's claim. */
    private static final String REPLACED = "replaced.json";

    private static final String CLAIMED = "claimed";

    /** _SUCCESS waits outside its table, because S3 moves a folder file by file and would show it before the rows. */
    private static final String HELD_SUCCESS = "success";

    private static final Pattern OWN_NAME = Pattern.compile(
            "(logs|rejects|\\.?manifest(-incomplete)?\\.json(\\.crc)?|" + WORK_NAME + ")(/.*)?", Pattern.DOTALL);

    final FileSystem system;
    final Path folder;
    final Path work;

    OutputFolder(String name, Configuration hadoop) throws IOException {
        Path path = new Path(name);
        system = path.getFileSystem(hadoop);
        folder = system.makeQualified(path);
        work = new Path(folder, "_logledger-" + UUID.randomUUID());
    }

    /** Returns a test for the files that jobs write in this folder. Local files must be given by their real paths. */
    Predicate<URI> ownFiles() throws IOException {
        URI real = system instanceof LocalFileSystem
                ? new Path(new File(folder.toUri().getPath()).getCanonicalFile().toURI()).toUri()
                : folder.toUri();
        return file -> OWN_NAME.matcher(real.relativize(file).getPath()).matches();
    }

    /** Takes the folder over from any dead or running job, and returns the manifest of its current output. */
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
        return current();
    }

    /** Whether all files that the manifest lists still exist. */
    boolean holdsAllOf(Manifest manifest) throws IOException {
        return new HashSet<>(tableFiles(folder)).containsAll(manifest.files());
    }

    /** Lists the files of both tables, relative to {@code parent}. */
    private List<String> tableFiles(Path parent) throws IOException {
        List<String> files = new ArrayList<>();
        for (String table : TABLES) {
            Optional<FileStatus> status = statusOf(new Path(parent, table));
            if (status.isPresent()) {
                addFiles(status.get(), table, files);
            }
        }
        Collections.sort(files);
        return files;
    }

    void commit(Function<List<String>, Manifest> ofFiles, boolean complete) throws IOException {
        refuseForeignFiles();
        if (!complete) {
            system.delete(new Path(work, SUCCESS), false);
        }
        Optional<Manifest> earlier = current();
        for (String table : TABLES) {
            setAccess(new Path(work, table), earlier.isPresent() ? List.of(table) : List.of(), "700");
        }
        if (earlier.isPresent()) {
            write(earlier.get(), REPLACED);
        }
        List<String> files = tableFiles(work);
        moveIfThere(new Path(work, SUCCESS), new Path(work, HELD_SUCCESS));
        write(ofFiles.apply(files), MANIFEST);
        finishOrDiscard(work);
    }

    private void write(Manifest manifest, String name) throws IOException {
        Path draft = new Path(work, "draft.json");
        manifest.write(system.create(draft));
        setAccess(draft, MANIFESTS, "600");
        requireClaim();
        move(draft, new Path(work, name));
    }

    private Optional<Manifest> current() throws IOException {
        Optional<Manifest> complete = Manifest.read(system, new Path(folder, MANIFEST));
        return complete.isPresent() ? complete : Manifest.read(system, new Path(folder, INCOMPLETE));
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

    /**
     * Moves a committed work folder's output into place, or discards an uncommitted one. Each step is idempotent and
     * deletes only files that the replaced manifest lists, so two jobs may run this at once.
     */
    private void finishOrDiscard(Path job) throws IOException {
        Optional<Manifest> manifest = Manifest.read(system, new Path(job, MANIFEST));
        if (manifest.isPresent()) {
            Optional<Manifest> replaced = Manifest.read(system, new Path(job, REPLACED));
            if (replaced.isPresent() && replaced.equals(current())) {
                for (String name : MANIFESTS) {
                    system.delete(new Path(folder, name), false);
                }
            }
            erase(
                    replaced.map(Manifest::files).orElse(List.of()),
                    system.exists(new Path(job, HELD_SUCCESS))
                            || !manifest.get().files().contains(SUCCESS));
            for (String table : TABLES) {
                moveIfThere(new Path(job, table), new Path(folder, table));
            }
            moveIfThere(new Path(job, HELD_SUCCESS), new Path(folder, SUCCESS));
            moveIfThere(
                    new Path(job, MANIFEST),
                    new Path(folder, manifest.get().problems().isEmpty() ? MANIFEST : INCOMPLETE));
        }
        system.delete(job, true);
    }

    /**
     * Deletes these files and the folders that they leave empty. _SUCCESS is deleted only if {@code markToo}, since it
     * has the same name in every job and may already be the new output's.
     */
    private void erase(List<String> files, boolean markToo) throws IOException {
        Set<String> folders = new TreeSet<>(Comparator.reverseOrder());
        Set<String> present = new HashSet<>(tableFiles(folder));
        for (String file : files) {
            if (present.contains(file) && (markToo || !file.equals(SUCCESS))) {
                system.delete(new Path(folder, file), false);
                folders.addAll(List.of(file.substring(0, file.indexOf('/')), file.substring(0, file.lastIndexOf('/'))));
            }
        }
        for (String name : folders) {
            if (children(new Path(folder, name)).isEmpty()) {
                system.delete(new Path(folder, name), false);
            }
        }
    }

    private void refuseForeignFiles() throws IOException {
        List<Path> manifests = new ArrayList<>(
                MANIFESTS.stream().map(name -> new Path(folder, name)).toList());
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
        return children(folder).stream()
                .map(FileStatus::getPath)
                .filter(path -> WORK_NAME.matcher(path.getName()).matches())
                .toList();
    }

    /** A missing folder counts as empty, because some S3 servers list an emptied folder and remove it moments later. */
    private List<FileStatus> children(Path parent) throws IOException {
        try {
            return List.of(system.listStatus(parent));
        } catch (FileNotFoundException gone) {
            return List.of();
        }
    }

    private Optional<FileStatus> statusOf(Path path) throws IOException {
        try {
            return Optional.of(system.getFileStatus(path));
        } catch (FileNotFoundException gone) {
            return Optional.empty();
        }
    }

    private void addFiles(FileStatus status, String name, List<String> files) throws IOException {
        if (!status.isDirectory()) {
            files.add(name);
            return;
        }
        for (FileStatus child : children(status.getPath())) {
            addFiles(child, name + "/" + child.getPath().getName(), files);
        }
    }

    /**
     * Gives a path the mode and group of what it replaces, or at first an owner-only mode, since logs hold personal
     * data. The group goes with the mode, which would otherwise open the output to the job's own group.
     */
    private void setAccess(Path path, List<String> replaced, String atFirst) throws IOException {
        FsPermission mode = new FsPermission(atFirst);
        for (String name : replaced) {
            Optional<FileStatus> earlier = statusOf(new Path(folder, name));
            if (earlier.isPresent()) {
                mode = earlier.get().getPermission();
                if (!takesGroup(path, earlier.get().getGroup())) {
                    mode = new FsPermission(mode.getUserAction(), FsAction.NONE, FsAction.NONE);
                }
            }
        }
        system.setPermission(path, mode);
    }

    private boolean takesGroup(Path path, String group) throws IOException {
        if (system.getFileStatus(path).getGroup().equals(group)) {
            return true;
        }
        try {
            system.setOwner(path, null, group);
            return true;
        } catch (IOException notAMember) {
            return false;
        }
    }

    private void moveIfThere(Path from, Path to) throws IOException {
        Optional<FileStatus> status = statusOf(from);
        if (status.isEmpty() || !holdsAFile(status.get())) {
            return;
        }
        if (!system.exists(to)) {
            move(from, to);
            return;
        }
        if (status.get().isDirectory()) {
            for (FileStatus child : children(from)) {
                moveIfThere(child.getPath(), new Path(to, child.getPath().getName()));
            }
        }
        system.delete(from, true);
    }

    private boolean holdsAFile(FileStatus status) throws IOException {
        if (!status.isDirectory()) {
            return true;
        }
        for (FileStatus child : children(status.getPath())) {
            if (holdsAFile(child)) {
                return true;
            }
        }
        return false;
    }

    void move(Path from, Path to) throws IOException {
        if (!system.rename(from, to)) {
            throw new IOException(from + " cannot be moved to " + to);
        }
    }
}
