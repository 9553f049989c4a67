package dev.logledger.spark.job;

import dev.logledger.spark.plan.Cluster;
import dev.logledger.spark.plan.PortableOptions;
import dev.logledger.spark.plan.Split;
import dev.logledger.spark.read.Schemas;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.Path;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.TaskCompletionListener;

/** Parses the splits into both tables, in the work folder. */
final class TableWriter {
    /** Allowing several open files lets a task whose lines are in time order skip Spark's sort by day. */
    private static final String OPEN_FILES = "spark.sql.maxConcurrentOutputFileWriters";

    private final SparkSession spark;
    private final Cluster cluster;
    private final OutputFolder output;

    TableWriter(SparkSession spark, Cluster cluster, OutputFolder output) {
        this.spark = spark;
        this.cluster = cluster;
        this.output = output;
    }

    /** Returns an account for each split, in order. */
    List<LoadTask.SplitAccount> write(List<Split> splits, PortableOptions rules, boolean keepsRaw) throws IOException {
        Path attempts = new Path(output.work, "attempts");
        LoadTask.Job job = new LoadTask.Job(
                rules,
                keepsRaw,
                attempts.toUri(),
                cluster.hadoop,
                spark.sparkContext().collectionAccumulator());
        writeLogs(cluster.spread(cluster.pack(splits, Split::bytes), task -> start(task, job)));
        Map<Integer, LoadTask.Account> accounts = new TreeMap<>();
        job.accounts().value().forEach(account -> accounts.putIfAbsent(account.task(), account));

        Path rejects = new Path(output.work, OutputFolder.REJECTS);
        output.system.mkdirs(rejects);
        List<String> names = accounts.values().stream()
                .flatMap(account -> Stream.ofNullable(account.rejects()))
                .toList();
        for (String name : names) {
            output.move(new Path(attempts, name), new Path(rejects, name));
        }
        if (names.isEmpty()) {
            writeEmpty(Schemas.REJECTS, OutputFolder.REJECTS);
        }
        List<LoadTask.SplitAccount> all = accounts.values().stream()
                .flatMap(account -> account.splits().stream())
                .toList();
        if (all.stream().allMatch(split -> split.tally().rows() == 0)) {
            writeEmpty(Schemas.LOGS.add(Schemas.DAY, DataTypes.DateType), OutputFolder.LOGS);
        }
        return all;
    }

    private static LoadTask start(List<Split> splits, LoadTask.Job job) {
        LoadTask task = new LoadTask(splits, job);
        TaskContext.get().addTaskCompletionListener((TaskCompletionListener) context -> IOUtils.closeQuietly(task));
        return task;
    }

    private void writeLogs(JavaRDD<InternalRow> rows) {
        if (spark.conf().get(OPEN_FILES).equals("0")) {
            spark.conf().set(OPEN_FILES, 4);
        }
        ((org.apache.spark.sql.classic.SparkSession) spark)
                .internalCreateDataFrame(rows.rdd(), LoadTask.SCHEMA, false)
                .write()
                .option("parquet.enable.dictionary#raw_line_hash", false)
                .option("parquet.enable.dictionary#line_no", false)
                .option("parquet.enable.dictionary#byte_offset", false)
                .partitionBy(Schemas.DAY)
                .parquet(new Path(output.work, OutputFolder.LOGS).toString());
    }

    /** Writes an empty table, since a folder with no Parquet file has no schema and cannot be read. */
    private void writeEmpty(StructType schema, String table) {
        spark.createDataFrame(List.<Row>of(), schema)
                .write()
                .mode("append")
                .parquet(new Path(output.work, table).toString());
    }
}
