package dev.logledger.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.logledger.parse.options.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.apache.spark.launcher.JavaModuleOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar under SparkSubmit, with executors that are processes of their own. */
class ClusterIT {
    private static final Path HOME = Path.of("target/spark-home").toAbsolutePath();
    private static final Path JAR = Path.of("target/logledger-spark.jar").toAbsolutePath();
    private static final int LINES = 200_000;

    @TempDir
    Path folder;

    @Test
    void theJarHoldsNoClassThatCouldClash() throws IOException {
        try (JarFile jar = new JarFile(JAR.toFile())) {
            assertThat(jar.stream().map(JarEntry::getName).filter(name -> name.endsWith(".class")))
                    .isNotEmpty()
                    .allMatch(name -> name.startsWith("dev/logledger/"))
                    .noneMatch(name -> name.startsWith("dev/logledger/ledger/"));
        }
    }

    @Test
    void anExecutorIsKilledWhileItWrites() throws Exception {
        Path logs = Files.createDirectories(folder.resolve("in"));
        Files.writeString(logs.resolve("a.log"), Logs.mixed(LINES, new Random(1)));
        Files.write(logs.resolve("b.gz"), Logs.gzip(Logs.traces(2000, new Random(2))));

        Loaded loaded = new Loaded(logs, folder.resolve("logs.db"), ReadOptions.NONE);
        Path out = folder.resolve("out");

        Process job = submit("load", logs.toString(), "--out", out.toString());
        try {
            await().atMost(Duration.ofMinutes(3))
                    .ignoreExceptions()
                    .until(() -> !job.isAlive() || hasCommittedATask(out));
            assertThat(out.resolve("manifest.json")).doesNotExist();
            job.children()
                    .filter(child -> child.info().commandLine().orElse("").contains("java"))
                    .findFirst()
                    .orElseThrow()
                    .destroyForcibly();
            assertThat(job.waitFor(4, TimeUnit.MINUTES)).isTrue();
        } finally {
            job.descendants().forEach(ProcessHandle::destroyForcibly);
            job.destroyForcibly();
        }

        assertThat(folder.resolve("err")).content().contains("Lost executor", "\nALERT: ");
        assertThat(job.exitValue()).isEqualTo(2);
        assertThat(folder.resolve("summary"))
                .content()
                .startsWith("Parsed lines=" + loaded.tally.lines() + " ok=" + loaded.tally.ok() + " bad="
                        + loaded.tally.bad());
        loaded.assertEquals("logs", LocalSpark.session().read().parquet(out + "/logs"));
        loaded.assertEquals("rejects", LocalSpark.session().read().parquet(out + "/rejects"));
    }

    private static boolean hasCommittedATask(Path out) throws IOException {
        try (Stream<Path> files = Files.walk(out)) {
            return files.anyMatch(file -> file.getFileName().toString().startsWith("task_"));
        }
    }

    private Process submit(String... arguments) throws IOException {
        Files.writeString(HOME.resolve("RELEASE"), "");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                HOME + "/jars/*",
                "org.apache.spark.deploy.SparkSubmit",
                "--master",
                "local-cluster[2,1,1024]",
                "--conf",
                "spark.ui.enabled=false",
                "--conf",
                "spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
                "--conf",
                "spark.sql.files.maxPartitionBytes=2m",
                JAR.toString()));
        command.addAll(1, List.of(JavaModuleOptions.defaultModuleOptionArray()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(folder.resolve("summary").toFile())
                .redirectError(folder.resolve("err").toFile());
        builder.environment()
                .putAll(Map.of(
                        "SPARK_HOME", HOME.toString(), "SPARK_SCALA_VERSION", "2.13", "SPARK_LOCAL_IP", "127.0.0.1"));
        return builder.start();
    }
}
