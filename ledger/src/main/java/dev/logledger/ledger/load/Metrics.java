package dev.logledger.ledger.load;

import dev.logledger.parse.files.PrivateFiles;
import dev.logledger.parse.row.RejectKind;
import dev.logledger.parse.row.Tally;
import dev.logledger.parse.text.LogledgerException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Writes the metrics of one {@code load} as a Prometheus text file for the node exporter. No label holds logged text.
 */
public final class Metrics {
    private static final Pattern OWN_START = Pattern.compile("# HELP logledger_");
    private static final Pattern LAST_SUCCESS =
            Pattern.compile("(?m)^logledger_last_success_timestamp_seconds (\\d{1,18})$");
    private static final Duration BETWEEN_WRITES = Duration.ofSeconds(5);
    private static final Duration RATIO_WINDOW = Duration.ofMinutes(10);

    private record Sample(Instant at, long lines, long bad) {}

    private final Path path;
    private final Deque<Sample> samples = new ArrayDeque<>(List.of(new Sample(Instant.MIN, 0, 0)));
    private long lastSuccess;

    /** Throws if the path cannot be written, is in {@code taken}, or holds some other file. */
    public Metrics(Path path, List<Path> taken) {
        this.path = path;
        try {
            PrivateFiles.refuseToOverwrite(path, OWN_START, taken, "--metrics");
            if (Files.exists(path) && !Files.isRegularFile(path)) {
                throw new IOException("it is not a plain file");
            }
            Matcher before = LAST_SUCCESS.matcher(Files.exists(path) ? Files.readString(path) : "");
            lastSuccess = before.find() ? Long.parseLong(before.group(1)) : 0;
            Files.delete(newPart());
        } catch (IOException e) {
            throw LogledgerException.cannot("write " + path, e);
        }
    }

    /**
     * Updates the file during a long run. The reject ratio covers the last ten minutes, or months of good lines would
     * hide a format drift.
     */
    public synchronized void refresh(Tally tally, boolean succeeds, boolean alerts) {
        Instant now = Instant.now();
        if (samples.getLast().at.isAfter(now.minus(BETWEEN_WRITES))) {
            return;
        }
        samples.add(new Sample(now, tally.lines(), tally.bad()));
        while (samples.stream().skip(1).findFirst().orElseThrow().at.isBefore(now.minus(RATIO_WINDOW))) {
            samples.removeFirst();
        }
        write(tally, succeeds, alerts);
    }

    public synchronized void write(Tally tally, boolean succeeded, boolean alerted) {
        lastSuccess = succeeded ? Instant.now().getEpochSecond() : lastSuccess;
        Map<String, Number> kinds = new TreeMap<>();
        Stream.of(RejectKind.values())
                .forEach(kind -> kinds.put(kind.label(), tally.kinds().getOrDefault(kind.label(), 0L)));
        String text = gauge(
                        "lines",
                        "Lines that the run has read.",
                        "outcome",
                        Map.of(
                                "ok",
                                tally.ok(),
                                "bad",
                                tally.bad(),
                                "skipped",
                                tally.skipped(),
                                "dropped",
                                tally.dropped()))
                + gauge("rejects", "Lines that the run has rejected.", "kind", kinds)
                + gauge(
                        "reject_ratio",
                        "The share of lines rejected: of the run, or of its last ten minutes.",
                        (double) Math.max(0, tally.bad() - samples.getFirst().bad)
                                / Math.max(1, tally.lines() - samples.getFirst().lines))
                + gauge("alert", "1 if rejects passed --max-reject-rate.", alerted ? 1 : 0)
                + gauge("last_success_timestamp_seconds", "When a load last read all its inputs.", lastSuccess);
        try {
            Path part = newPart();
            Files.writeString(part, text);
            Files.setPosixFilePermissions(part, PosixFilePermissions.fromString("rw-r--r--"));
            Files.move(part, path, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw LogledgerException.cannot("write " + path, e);
        }
    }

    /** Returns the metrics file, and the temporary file that is renamed to it. */
    public static List<Path> filesOf(Path path) {
        return List.of(path, path.resolveSibling("." + path.getFileName() + ".part"));
    }

    private Path newPart() throws IOException {
        Path part = filesOf(path).get(1);
        Files.deleteIfExists(part);
        return Files.createFile(part);
    }

    private static String gauge(String name, String help, Number value) {
        return gauge(name, help, "", Map.of("", value));
    }

    private static String gauge(String name, String help, String label, Map<String, Number> values) {
        StringBuilder text =
                new StringBuilder("# HELP logledger_" + name + " " + help + "\n# TYPE logledger_" + name + " gauge\n");
        new TreeMap<>(values)
                .forEach((key, value) -> text.append("logledger_" + name
                        + (label.isEmpty() ? "" : "{" + label + "=\"" + key + "\"}") + " " + value + "\n"));
        return text.toString();
    }
}
