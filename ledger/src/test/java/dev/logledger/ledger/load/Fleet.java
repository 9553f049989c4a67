package dev.logledger.ledger.load;

import dev.logledger.ledger.load.FleetLog.Keeping;
import dev.logledger.ledger.load.LineStyle.Entry;
import java.io.IOException;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Live logs that often say the same: replicas of an application's log, or the logs of sites beside the global one. */
final class Fleet {
    /** Is told of each change to the files. */
    interface Watcher {
        /** @param needsEarlierStates whether the files make sense only to a reader who saw them before the change */
        void changed(boolean needsEarlierStates);
    }

    private final History history;
    private final Random random;
    private final Watcher watcher;
    private final LineStyle style;

    /** Of access logs, the first is the global one. */
    private final List<FleetLog> logs = new ArrayList<>();

    Fleet(History history, Path root, Watcher watcher) throws IOException {
        this.history = history;
        this.watcher = watcher;
        random = history.random;
        style = random.nextInt(4) == 0 ? LineStyle.ACCESS : pick(List.of(LineStyle.values()));
        List<String> names = style == LineStyle.ACCESS
                ? List.of("access.log", "shop.log", "blog.log")
                : random.nextBoolean()
                        ? List.of("app-a.log", "app-b.log", "app-c.log")
                        : List.of("web1/app.log", "web2/app.log", "web3/app.log");
        for (String name : names.subList(0, random.nextInt(4) == 0 ? 3 : 2)) {
            Keeping keeping = random.nextBoolean() ? Keeping.ROTATED_IN_PLACE : pick(List.of(Keeping.values()));
            history.note(name + " is " + style + ", " + keeping);
            logs.add(new FleetLog(history, root, name, style, keeping));
        }
    }

    /** Every record that was written, once for each log that it was written to. */
    List<String> records() {
        return logs.stream().flatMap(FleetLog::entries).map(Entry::text).toList();
    }

    void step() throws IOException {
        FleetLog log = pick(logs);
        switch (random.nextInt(12)) {
            case 0, 1, 2, 3, 4 -> writeToAll(sharers(), burst());
            case 5 -> write(style == LineStyle.ACCESS ? logs.get(0) : log, burst());
            case 6 -> coincide();
            case 7, 8 -> rotate(log, true);
            case 9 -> reloadDuringRotation();
            default -> keep(log);
        }
        if (log.keeping == Keeping.MIRRORED && random.nextBoolean()) {
            mirror(log);
        }
    }

    /** Ends the history in a state that a rule can decide. A mirror may still lag. */
    void finish() throws IOException {
        for (FleetLog log : logs) {
            endGeneration(log);
            if (log.keeping == Keeping.MIRRORED) {
                mirror(log);
                if (random.nextBoolean()) {
                    write(log, ownEntries(1), 0);
                }
            }
        }
    }

    /** The global log with one site's, or at least two replicas, in any order. */
    private List<FleetLog> sharers() {
        List<FleetLog> chosen = new ArrayList<>(logs);
        if (chosen.size() > 2 && (style == LineStyle.ACCESS || random.nextBoolean())) {
            chosen.remove(style == LineStyle.ACCESS ? 1 + random.nextInt(2) : random.nextInt(3));
        }
        Collections.shuffle(chosen, random);
        return chosen;
    }

    /** Entries within a second or two, or a run that is long enough to look like a copy. */
    private List<Entry> burst() {
        nextSecond();
        List<Entry> entries = new ArrayList<>();
        boolean isCommon = random.nextInt(3) == 0;
        for (int left = 1 + random.nextInt(random.nextInt(3) == 0 ? 3 : 14); left > 0; left--) {
            history.now = history.now.plusMillis(random.nextInt(random.nextInt(4) == 0 ? 3 : 2500));
            entries.add(style.entry(history.now, isCommon ? commonEvent() : history.newNumber()));
        }
        return entries;
    }

    /** Logs have the same events at the same instant, and some have one more. */
    private void coincide() throws IOException {
        nextSecond();
        List<Entry> entries = atOnce(commonEvents());
        for (FleetLog log : sharers()) {
            boolean hasAll = (style == LineStyle.ACCESS && log == logs.get(0)) || random.nextBoolean();
            write(log, hasAll ? entries : entries.subList(0, entries.size() - 1));
        }
    }

    private void reloadDuringRotation() throws IOException {
        nextSecond();
        List<Integer> page = commonEvents();
        List<FleetLog> sharers = sharers();
        writeToAll(sharers, atOnce(page));
        rotate(sharers.get(0), false);
        writeToAll(sharers, atOnce(page));
    }

    private void rotate(FleetLog log, boolean mayReopenLate) throws IOException {
        boolean copyTruncate = random.nextBoolean();
        boolean reopensLate = mayReopenLate && !copyTruncate && random.nextInt(3) == 0;
        if (!reopensLate) {
            endGeneration(log);
        }
        history.note("rotate " + log.name);
        log.files.setAside(copyTruncate, log.rotatedFolder);
        // A short copy in another tree is loaded again, by design, while its original is still there.
        if (!copyTruncate || log.keeping != Keeping.ROTATED_INTO_ANOTHER_TREE) {
            watcher.changed(copyTruncate);
        }
        if (reopensLate) {
            writeToAll(sharers(), burst());
            endGeneration(log);
        }
        history.note("start " + log.name + " anew");
        log.files.start();
        log.beginGeneration(othersThan(log));
        watcher.changed(false);
    }

    /** Compresses the log's oldest plain file, or else gives the log a reason to have one. */
    private void keep(FleetLog log) throws IOException {
        List<SimulatedLog.LogFile> plain =
                log.files.rotated.stream().filter(file -> !file.isCompressed()).toList();
        if (plain.isEmpty()) {
            rotate(log, true);
        } else {
            log.files.compress(plain.get(plain.size() - 1), () -> watcher.changed(false));
            history.note("delete the plain file of " + log.name);
            watcher.changed(false);
        }
    }

    private void mirror(FleetLog log) throws IOException {
        history.note("mirror " + log.name);
        log.synchronizeMirror();
        watcher.changed(false);
    }

    /** Adds only what a rule needs: evidence that a mirror is a copy, or a line that shows that a log is none. */
    private void endGeneration(FleetLog log) throws IOException {
        int needed = log.keeping == Keeping.MIRRORED
                ? style.timesForEvidence + 1
                : log.wouldEndInDoubt(othersThan(log)) ? 1 : 0;
        if (needed > 0 || log.files.isHalfWritten()) {
            write(log, ownEntries(needed), 0);
        }
    }

    private List<Entry> ownEntries(int count) {
        List<Entry> entries = new ArrayList<>();
        // A fraction of zeros is no fraction.
        history.now = history.now.plusMillis(history.now.toEpochMilli() % 1000 == 0 ? 1 : 0);
        while (entries.size() < count) {
            history.now = history.now.plusSeconds(entries.isEmpty() ? 0 : 1);
            entries.add(style.entry(history.now, history.newNumber()));
        }
        return entries;
    }

    private void writeToAll(List<FleetLog> sharers, List<Entry> entries) throws IOException {
        for (FleetLog log : sharers) {
            write(log, entries);
        }
    }

    /** Now and then the write stops inside a line or a trace. */
    private void write(FleetLog log, List<Entry> entries) throws IOException {
        int lastLength = entries.get(entries.size() - 1).text().length();
        write(log, entries, random.nextInt(6) == 0 ? random.nextInt(lastLength) : 0);
    }

    private void write(FleetLog log, List<Entry> entries, int heldBack) throws IOException {
        if (log.isEmpty() && logs.stream().anyMatch(each -> each.keeping == Keeping.MIRRORED)) {
            // A mirror may be doubled if a third log has for a while no line but its lines, so this one tells them
            // apart.
            append(log, List.of(style.entry(entries.get(0).time(), history.newNumber())), 0);
        }
        append(log, entries, heldBack);
    }

    private void append(FleetLog log, List<Entry> entries, int heldBack) throws IOException {
        String text = entries.stream().map(Entry::text).collect(Collectors.joining());
        history.note(("write to " + log.name + (heldBack > 0 ? ", but for the last " + heldBack + " bytes" : "") + "\n"
                        + text.indent(4))
                .strip());
        log.record(entries);
        log.files.write(text, heldBack);
        watcher.changed(false);
    }

    private List<Integer> commonEvents() {
        return IntStream.range(0, 2 + random.nextInt(4))
                .mapToObj(each -> commonEvent())
                .toList();
    }

    private int commonEvent() {
        return random.nextInt(LineStyle.COMMON_EVENTS);
    }

    private List<Entry> atOnce(List<Integer> events) {
        return events.stream().map(event -> style.entry(history.now, event)).toList();
    }

    private void nextSecond() {
        history.now = history.now.truncatedTo(ChronoUnit.SECONDS).plusSeconds(1 + random.nextInt(90));
    }

    private List<FleetLog> othersThan(FleetLog log) {
        return logs.stream().filter(other -> other != log).toList();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
