package dev.logledger.spark.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.logledger.command.RunReport;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.spark.LocalSpark;
import dev.logledger.spark.Logs;
import dev.logledger.spark.plan.FileFinder;
import dev.logledger.spark.plan.LogFile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The job and the data source on {@code s3a://}. It runs only when it is named: see docs/development.md. */
class S3Check {
    private static final String DENIED = ": S3 denied access; check the keys, and what the bucket allows them.";
    private static final String NO_BUCKET = ": no such bucket; check its name and fs.s3a.endpoint.";

    @TempDir
    static Path folder;

    private static Seaweed server;
    private static Instant started;
    private final List<String> printed = new ArrayList<>();
    private final List<String> warned = new ArrayList<>();
    private final SparkSession spark = LocalSpark.splitting(600_000);

    @BeforeAll
    static void startAndUpload() throws Exception {
        started = Instant.now().minusSeconds(1);
        server = new Seaweed(folder);
        server.awaitStart();
        server.put("logs/in/a%20b+c.log", Bytes.of(Logs.requests(0, 500).repeat(15) + Logs.CUT + Logs.request(500)));
        server.put("logs/in/old/a.gz", Logs.gzip(Logs.requests(600, 700)));
    }

    @AfterAll
    static void stop() {
        if (server != null) {
            server.close();
        }
    }

    @BeforeEach
    void signInAsTheOwner() throws IOException {
        signIn("owner", Seaweed.SECRET);
    }

    private void signIn(String key, String secret) throws IOException {
        // Hadoop keeps a bucket's first settings until its file system is closed.
        FileSystem.closeAll();
        server.settings(key, secret).forEach(spark.conf()::set);
    }

    private int load(String out, String... paths) {
        printed.clear();
        warned.clear();
        String[] arguments =
                Stream.concat(Stream.of("load", "--out", out), Stream.of(paths)).toArray(String[]::new);
        return Main.run(() -> spark, printed::add, warned::add, arguments);
    }

    private Configuration hadoop() {
        return spark.sessionState().newHadoopConf();
    }

    private List<String> names(String parent) throws IOException {
        org.apache.hadoop.fs.Path path = new org.apache.hadoop.fs.Path(parent);
        return Stream.of(path.getFileSystem(hadoop()).listStatus(path))
                .map(status -> status.getPath().getName())
                .toList();
    }

    @Test
    void loadsFindsNothingNewAndReplaces() throws Exception {
        String out = "s3a://logs/out";
        assertThat(load(out, "s3a://logs/in")).as("%s", warned).isZero();
        assertThat(printed).contains("Parsed lines=7602 ok=7601 bad=1");

        assertThat(load(out, "s3a://logs/in/*.log", "s3a://logs/in/*/?.gz")).isZero();
        assertThat(printed).anyMatch(line -> line.startsWith("Nothing is new"));

        server.put("logs/more/b.log", Bytes.of(Logs.requests(800, 810)));
        assertThat(load(out, "s3a://logs/in", "s3a://logs/more/b.log"))
                .as("%s", warned)
                .isZero();
        assertThat(printed).anyMatch(line -> line.startsWith("Replaced the output"));
        // SeaweedFS goes on listing the emptied work folder for some seconds.
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(
                        () -> assertThat(names(out)).containsExactlyInAnyOrder("logs", "rejects", "manifest.json"));
        assertThat(names(out + "/logs")).containsExactlyInAnyOrder("_SUCCESS", "day=2024-05-01");
        assertThat(spark.read().parquet(out + "/logs").count()).isEqualTo(7611);
        assertThat(spark.read().parquet(out + "/rejects").first().mkString(" "))
                .startsWith("s3a://logs/in/a b+c.log 7501 truncated");

        signIn("reader", Seaweed.SECRET);
        assertThat(names(out + "/rejects")).isNotEmpty();
        assertThat(spark.read().textFile(out + "/manifest.json").first()).isEqualTo("{");
    }

    @Test
    void theDataSourceNeedsOnlyToReadAndList() throws IOException {
        signIn("reader", Seaweed.SECRET);
        assertThat(spark.read().format("logledger").load("s3a://logs/in/").count())
                .isEqualTo(7601);
    }

    @Test
    void aFileHasTheTimeOfItsUploadWhetherListedOrNamed() {
        List<Instant> times = Stream.of("s3a://logs/in/old", "s3a://logs/in/old/a.gz")
                .flatMap(path -> new FileFinder(hadoop(), List.of(), file -> false, new RunReport(warned::add))
                        .find(List.of(path)).stream())
                .map(LogFile::modifiedAt)
                .toList();
        assertThat(times).containsExactly(times.get(0), times.get(0));
        assertThat(times.get(0)).isBetween(started, Instant.now());
    }

    @Test
    void eachMistakeGetsOneSentence() throws IOException {
        assertFails("s3a://absent/in", "s3a://logs/none", "Cannot read s3a://absent/in" + NO_BUCKET);
        assertFails("s3a://logs/in", "s3a://absent/out", "Cannot write to s3a://absent/out" + NO_BUCKET);
        assertFails(
                "s3a://logs/x*",
                "s3a://logs/none",
                "Cannot read s3a://logs/x*: no such file or folder; check the path.");
        signIn("owner", "wrong");
        assertFails("s3a://logs/in", "s3a://logs/none", "Cannot read s3a://logs/in" + DENIED);
        signIn("reader", Seaweed.SECRET);
        assertFails("s3a://logs/in", "s3a://logs/none", "Cannot write to s3a://logs/none" + DENIED);
    }

    private void assertFails(String in, String out, String sentence) {
        assertThat(load(out, in)).isEqualTo(1);
        assertThat(warned).containsExactly(sentence);
    }
}
