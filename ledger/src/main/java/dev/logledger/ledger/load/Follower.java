package dev.logledger.ledger.load;

import static java.util.Objects.requireNonNull;

import dev.logledger.ledger.source.OpenFile;
import dev.logledger.parse.input.Input;
import dev.logledger.parse.input.InputFinder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Loads files as they grow, through rotations, until it is asked to stop. */
final class Follower {
    private static final Duration POLL = Duration.ofMillis(250);
    /** Each commit writes a dozen pages, however few its lines. */
    private static final Duration AFTER_LOADING = Duration.ofSeconds(1);
    /** A server goes on writing to a renamed log until it is told to reopen it. */
    private static final Duration RENAMED_PATIENCE = Duration.ofMinutes(1);

    private static final Duration BETWEEN_ALERTS = Duration.ofMinutes(10);
    /** A file that is being followed. Its handle keeps its inode from being reused, and outlives its name. */
    private static final class Watched {
        Input input;
        OpenFile file;
        boolean hasPath = true;
        /** Its size when it was last loaded; -1 to load it again. */
        long loadedSize = -1;

        Instant lastChange = Instant.now();

        Watched(Input input, OpenFile file) {
            this.input = input;
            this.file = file;
        }
    }

    private final Run run;
    private final LoadRequest request;
    private final InputFinder finder;
    private final AlertRule rule;
    private final List<Path> paths;
    private final Map<String, Watched> watched = new LinkedHashMap<>();
    /** File times come from a coarser clock than ours. */
    private final Instant began = Instant.now().minusMillis(20);

    private LoadRequest.Mode mode;
    private Instant nextAlert = Instant.MIN;

    Follower(Run run, LoadRequest request, InputFinder finder, AlertRule rule) {
        this.run = run;
        this.request = request;
        this.finder = finder;
        this.rule = rule;
        paths = request.inputs().stream()
                .filter(path -> !new Input(path, true).isStream())
                .toList();
        mode = request.mode();
    }

    void follow() {
        try {
            while (!run.listener.stopRequested()) {
                boolean loaded = poll();
                run.listener.interim(run.account.total());
                // Later, a path that holds other bytes has been rotated, which must not erase anything.
                mode = LoadRequest.Mode.REFUSE_EDITED;
                LockSupport.parkNanos((loaded ? AFTER_LOADING : POLL).toNanos());
            }
        } finally {
            watched.values().forEach(this::close);
        }
    }

    /** Returns whether any file had changed. */
    private boolean poll() {
        Set<Watched> present = new LinkedHashSet<>();
        for (Input input : finder.find(currentPaths())) {
            // Rotated copies come and go, and are half written, as the files in a folder are.
            look(new Input(input.path(), paths.contains(input.path()))).ifPresent(present::add);
        }
        List<Watched> due = new ArrayList<>();
        for (Watched each : List.copyOf(watched.values())) {
            if (!present.contains(each)) {
                lookAtRenamed(each, due);
            }
        }
        present.stream().filter(each -> each.loadedSize < 0).forEach(due::add);
        if (!due.isEmpty()) {
            run.turn(() -> {
                due.forEach(this::load);
                alertIfDue();
            });
        }
        return !due.isEmpty();
    }

    /** The paths that exist now, each after its copies that rotation has made or written to since we began. */
    private List<Path> currentPaths() {
        List<Path> current = new ArrayList<>();
        for (Path path : paths) {
            if (!Files.isDirectory(path)) {
                current.addAll(rotatedCopies(path));
            }
            if (Files.exists(path)) {
                current.add(path);
            }
        }
        return current;
    }

    private List<Path> rotatedCopies(Path path) {
        String name = String.valueOf(path.getFileName());
        String[] siblings =
                requireNonNull(path.toAbsolutePath().getParent()).toFile().list();
        return Stream.of(siblings == null ? new String[0] : siblings)
                .filter(sibling -> sibling.startsWith(name)
                        && !sibling.equals(name)
                        && FileMemory.ROTATION_SUFFIX
                                .matcher(sibling.substring(name.length()))
                                .matches())
                .map(path::resolveSibling)
                .filter(copy -> Files.isRegularFile(copy) && copy.toFile().lastModified() >= began.toEpochMilli())
                .sorted(Comparator.comparing(copy -> copy.toFile().lastModified()))
                .toList();
    }

    private Optional<Watched> look(Input input) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(input.path(), BasicFileAttributes.class);
            Watched known = watched.get(InputFinder.keyOf(input.path(), attributes));
            if (known == null) {
                OpenFile file = OpenFile.of(input.path());
                Watched raced = watched.put(file.key(), new Watched(input, file));
                if (raced != null) {
                    close(raced);
                }
                return Optional.ofNullable(watched.get(file.key()));
            }
            Instant modified = attributes.lastModifiedTime().toInstant();
            if (attributes.size() != known.loadedSize
                    || !modified.equals(known.file.modified())
                    || !input.path().equals(known.input.path())) {
                known.input = input;
                known.file = known.file.seenAs(attributes);
                known.loadedSize = -1;
            }
            known.hasPath = true;
            known.lastChange = Instant.now();
            return Optional.of(known);
        } catch (NoSuchFileException rotatedAway) {
            return Optional.empty();
        } catch (IOException e) {
            input.report(e, run.listener);
            return Optional.empty();
        }
    }

    private void lookAtRenamed(Watched renamed, List<Watched> due) {
        renamed.hasPath = false;
        try {
            if (renamed.file.channel().size() != renamed.loadedSize) {
                renamed.lastChange = Instant.now();
                renamed.file = renamed.file.asItIsNow();
                due.add(renamed);
            } else if (renamed.lastChange.plus(RENAMED_PATIENCE).isBefore(Instant.now())) {
                watched.remove(renamed.file.key());
                close(renamed);
            }
        } catch (IOException e) {
            renamed.input.report(e, run.listener);
        }
    }

    private void load(Watched each) {
        try {
            each.loadedSize = each.file.size();
            if (!run.listener.stopRequested()) {
                new FileLoad(
                                run,
                                request,
                                mode,
                                each.input,
                                each.file,
                                each.hasPath,
                                read -> run.listener.progress(read, each.loadedSize))
                        .load();
            }
        } catch (IOException e) {
            each.input.report(e, run.listener);
        }
    }

    private void alertIfDue() {
        Optional<String> alert = rule.check(run.account.takeRecentRates());
        if (alert.isPresent() && Instant.now().isAfter(nextAlert)) {
            run.listener.alert(alert.get());
            nextAlert = Instant.now().plus(BETWEEN_ALERTS);
        }
    }

    private void close(Watched each) {
        try {
            each.file.close();
        } catch (IOException e) {
            each.input.report(e, run.listener);
        }
    }
}
