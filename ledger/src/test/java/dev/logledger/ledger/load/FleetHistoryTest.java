package dev.logledger.ledger.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logledger.ledger.Site;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.bytes.Sha256;
import dev.logledger.parse.chunks.Chunking;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Loads the random history of a {@link Fleet} at three paces, each into its own database. Each must end with exactly the records
 * that were written, so the rows do not depend on when loads ran, and no line is lost to coincidence.
 */
class FleetHistoryTest {
    private static final int FEWEST_STEPS = 2;
    private static final int MOST_STEPS = 7;

    /** Copying an empty database is much quicker than creating one. */
    private static Path emptyDatabase;

    private History history;
    private Path files;
    private Site always;
    private Site sometimes;

    @BeforeAll
    static void createEmptyDatabase(@TempDir Path folder) throws IOException {
        Site site = new Site(folder);
        site.load(Files.createDirectory(folder.resolve("no logs")).toString());
        emptyDatabase = site.database;
    }

    @ParameterizedTest
    @MethodSource("dev.logledger.ledger.load.History#seeds")
    void everyPaceStoresEveryRecordOfEveryLogOnce(int seed, @TempDir Path folder) throws IOException {
        history = new History(seed, Duration.ofMillis(5));
        files = folder.resolve("files");
        always = newSite(folder.resolve("after each write"));
        sometimes = newSite(folder.resolve("at random moments"));
        Site once = newSite(folder.resolve("once at the end"));
        try {
            Fleet fleet = new Fleet(history, files, this::changed);
            // A folder that no load has seen with a live file in it passes for an archive.
            load(always);
            load(sometimes);
            for (int left = history.random.nextInt(FEWEST_STEPS, MOST_STEPS + 1); left > 0; left--) {
                fleet.step();
            }
            fleet.finish();
            load(sometimes);
            load(once);
            for (Site site : List.of(once, sometimes, always)) {
                assertHolds(site, fleet.records());
            }
            (history.random.nextBoolean() ? always : sometimes).assertSound();
        } catch (AssertionError | RuntimeException failure) {
            throw new AssertionError("history " + seed + ": " + failure + "\n" + history, failure);
        }
    }

    private Site newSite(Path folder) throws IOException {
        Site site = new Site(Files.createDirectory(folder));
        Files.copy(emptyDatabase, site.database);
        site.keepRaw = history.random.nextInt(3) > 0;
        site.chunking = new Chunking(1 << 16, history.random.nextInt(4) == 0 ? 7 : 600);
        history.note("loads " + folder.getFileName() + ": keepRaw " + site.keepRaw + ", " + site.chunking);
        return site;
    }

    private void changed(boolean needsEarlierStates) {
        load(always);
        if (!needsEarlierStates && history.random.nextInt(4) == 0) {
            history.note("LOAD at a random moment");
            load(sometimes);
        }
    }

    private void load(Site site) {
        site.load(files.toString());
        assertThat(site.errors).as(site.folder.getFileName().toString()).isEmpty();
    }

    /** A row's hash covers its whole record, so an entry that lacks a line of its trace counts as lost. */
    private void assertHolds(Site site, List<String> records) {
        Map<String, String> firstLines = new HashMap<>();
        List<String> surplus = new ArrayList<>(
                site.sql("SELECT raw_line_hash FROM logs UNION ALL SELECT 'reject: ' || raw FROM rejects"));
        List<String> faults = new ArrayList<>();
        for (String record : records) {
            String hash = hashOf(record.stripTrailing());
            firstLines.put(hash, record.substring(0, record.indexOf('\n')));
            if (!surplus.remove(hash)) {
                faults.add("lost: " + firstLines.get(hash));
            }
        }
        surplus.forEach(hash -> faults.add(
                firstLines.containsKey(hash) ? "doubled: " + firstLines.get(hash) : "never written: " + hash));
        assertThat(faults)
                .withFailMessage(() -> "loaded " + site.folder.getFileName() + ", into " + sources(site) + "\n"
                        + String.join("\n", faults) + "\n")
                .isEmpty();
    }

    private List<String> sources(Site site) {
        return site.sql("SELECT id, replace(path, '" + files + "/', ''), line_count || ' lines',"
                + " (SELECT coalesce(sum(line_count), 0) FROM logs WHERE source_id = sources.id) || ' in rows',"
                + " (SELECT 'overlaps ' || group_concat(line_count || ' of ' || stored_in) FROM blocks WHERE source_id = sources.id AND stored_in),"
                + " replace(log, '" + files + "/', '') FROM sources");
    }

    private static String hashOf(String record) {
        return Sha256.of(Bytes.of(record));
    }
}
