package dev.logledger.spark;

import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;

/** The one session of a test run. */
public final class LocalSpark {
    private static final SparkSession SESSION = SparkSession.builder()
            .master("local[2,2]")
            .config("spark.ui.enabled", false)
            .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
            .config("spark.sql.shuffle.partitions", 2)
            .config(
                    "spark.sql.warehouse.dir",
                    Path.of("target/warehouse").toAbsolutePath().toString())
            .getOrCreate();

    private LocalSpark() {}

    public static SparkSession splitting(long bytes) {
        SESSION.conf().set("spark.sql.files.maxPartitionBytes", bytes);
        SESSION.conf().set("spark.sql.files.openCostInBytes", 0);
        return SESSION;
    }

    public static SparkSession session() {
        return splitting(128 << 20);
    }
}
