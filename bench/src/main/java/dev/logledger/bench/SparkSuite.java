package dev.logledger.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The Spark job against Spark's own text source and regular expressions, both on this machine's cores. */
final class SparkSuite {
    /** What bin/spark-submit would add, and Maven's jars come without. */
    private static final List<String> OPENED =
            List.of("java.lang", "java.lang.invoke", "java.nio", "java.util", "sun.nio.ch", "sun.util.calendar");

    private SparkSuite() {}

    static List<Contender> contenders(Bench bench) {
        Bench.Log log = bench.log("combined", bench.lines(), Workload.Style.COMBINED);
        Bench.Log tiny = bench.log("tiny", 5, Workload.Style.COMBINED);
        String ours = bench.root().resolve("spark/target/logledger-spark.jar").toString();
        String theirs = bench.root().resolve("bench/target/bench.jar").toString();
        return List.of(
                submit(bench, "the logledger job", log, ours, "load", log.path().toString(), "--out", "{out}"),
                submit(
                        bench,
                        "`read.text` and `regexp_extract`",
                        log,
                        "--class",
                        SparkRegexJob.class.getName(),
                        theirs,
                        log.path().toString(),
                        "{out}/logs"),
                submit(
                        bench,
                        "the logledger job, five lines",
                        tiny,
                        ours,
                        "load",
                        tiny.path().toString(),
                        "--out",
                        "{out}"));
    }

    private static Contender submit(Bench bench, String name, Bench.Log log, String... arguments) {
        List<String> command = new ArrayList<>(List.of(Bench.JAVA, "-Xmx2g"));
        OPENED.forEach(opened -> command.add("--add-opens=java.base/" + opened + "=ALL-UNNAMED"));
        command.addAll(List.of(
                "-cp",
                bench.root().resolve("spark/target/spark-home/jars") + "/*",
                "org.apache.spark.deploy.SparkSubmit",
                "--master",
                "local[*]",
                "--conf",
                "spark.ui.enabled=false"));
        command.addAll(List.of(arguments));
        return new Contender(
                name + log.size(),
                command,
                Contender.Check.duckDb("SELECT count(*) FROM '{out}/logs/*/*.parquet'", log.rows()),
                false,
                Map.of("SPARK_LOCAL_IP", "127.0.0.1"));
    }
}
