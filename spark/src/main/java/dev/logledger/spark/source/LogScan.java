package dev.logledger.spark.source;

import dev.logledger.spark.plan.Split;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.types.StructType;

/** One query's read of a table, with only the columns that it needs. */
final class LogScan implements SupportsPushDownRequiredColumns, Scan, Batch {
    private final Supplier<List<List<Split>>> tasks;
    private final Function<StructType, Readers> readers;
    private StructType schema;

    LogScan(StructType schema, Supplier<List<List<Split>>> tasks, Function<StructType, Readers> readers) {
        this.schema = schema;
        this.tasks = tasks;
        this.readers = readers;
    }

    @Override
    public void pruneColumns(StructType required) {
        schema = required;
    }

    @Override
    public Scan build() {
        return this;
    }

    @Override
    public StructType readSchema() {
        return schema;
    }

    @Override
    public Batch toBatch() {
        return this;
    }

    @Override
    public InputPartition[] planInputPartitions() {
        return tasks.get().stream().map(Readers.Task::new).toArray(InputPartition[]::new);
    }

    @Override
    public PartitionReaderFactory createReaderFactory() {
        return readers.apply(schema);
    }
}
