package dev.logledger.bench;

import dev.logledger.ledger.load.LoadListener;
import dev.logledger.ledger.load.LoadRequest;
import dev.logledger.ledger.load.Loader;
import dev.logledger.ledger.prune.Pruner;
import dev.logledger.parse.options.ReadOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.zip.GZIPOutputStream;

/**
 * Plays a year of cron on one log: a load every quarter of an hour, and each day a rotation with compression and a prune. It calls
 * the library, as starting Java 35,000 times would hide what the loads themselves take.
 */
final class CronYear implements LoadListener {
    private static final Instant START = Instant.parse("2025-01-01T00:00:00Z");
    private static final DateTimeFormatter LOG_TIME = DateTimeFormatter.ofPattern(
                    "dd/MMM/yyyy:HH:mm:ss xx", Locale.ENGLISH)
            .withZone(ZoneOffset.UTC);
    private static final int LOADS_PER_DAY = 96;
    private static final int LINES_PER_LOAD = 100;
    private static final int ROTATIONS_KEPT = 14;
    private static final int DAYS_KEPT = 30;
    private static final int DAYS = 365;

    private final Path logs;
    private final Path database;
    private final Workload workload;

    CronYear(Bench bench) throws IOException {
        Path folder = Files.createTempDirectory(Files.createDirectories(bench.folder()), "year");
        logs = Files.createDirectory(folder.resolve("log"));
        database = folder.resolve("logs.db");
        workload = new Workload(bench.seed());
    }

    void play(Consumer<String> out) throws IOException {
        out.accept("| Day | Lines so far | Database, MB | Median load, ms | Prune, ms |\n|--:|--:|--:|--:|--:|");
        long lines = 0;
        for (int day = 1; day <= DAYS; day++) {
            Instant midnight = START.plus(Duration.ofDays(day - 1));
            long[] nanos = new long[LOADS_PER_DAY];
            for (int load = 0; load < LOADS_PER_DAY; load++) {
                append(midnight.plus(Duration.ofDays(1).multipliedBy(load).dividedBy(LOADS_PER_DAY)));
                long began = System.nanoTime();
                lines += new Loader(LoadRequest.of(database, List.of(logs), ReadOptions.NONE), this)
                        .load(InputStream.nullInputStream())
                        .lines();
                nanos[load] = System.nanoTime() - began;
            }
            rotate();
            long began = System.nanoTime();
            Pruner.prune(database, midnight.minus(Duration.ofDays(DAYS_KEPT - 1)), this);
            if (day % 60 == 0 || day == DAYS_KEPT + 1 || day == DAYS) {
                Arrays.sort(nanos);
                out.accept(String.format(
                        Locale.ROOT,
                        "| %d | %,d | %.1f | %.1f | %.0f |",
                        day,
                        lines,
                        Files.size(database) / 1e6,
                        nanos[LOADS_PER_DAY / 2] / 1e6,
                        (System.nanoTime() - began) / 1e6));
            }
        }
        if (lines != (long) DAYS * LOADS_PER_DAY * LINES_PER_LOAD) {
            throw new IllegalStateException("the loads read " + lines + " lines, which is not what was written");
        }
    }

    @Override
    public void note(String sentence) {}

    @Override
    public void error(String sentence) {
        throw new IllegalStateException(sentence);
    }

    @Override
    public void alert(String sentence) {}

    private void append(Instant now) throws IOException {
        Path live = logs.resolve("access.log");
        Files.writeString(
                live,
                workload.combinedAt(LOG_TIME.format(now), LINES_PER_LOAD),
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND);
        Files.setLastModifiedTime(live, FileTime.from(now));
    }

    /** As logrotate does with {@code compress} and {@code delaycompress}. */
    private void rotate() throws IOException {
        for (int number = ROTATIONS_KEPT - 1; number >= 2; number--) {
            Path older = logs.resolve("access.log." + number + ".gz");
            if (Files.exists(older)) {
                Files.move(
                        older, logs.resolve("access.log." + (number + 1) + ".gz"), StandardCopyOption.REPLACE_EXISTING);
            }
        }
        Path first = logs.resolve("access.log.1");
        if (Files.exists(first)) {
            Path packed = logs.resolve("access.log.2.gz");
            try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
                Files.copy(first, out);
            }
            Files.setLastModifiedTime(packed, Files.getLastModifiedTime(first));
        }
        Files.move(logs.resolve("access.log"), first, StandardCopyOption.REPLACE_EXISTING);
    }
}
