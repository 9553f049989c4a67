package dev.logledger.spark.source;

import static java.util.Objects.requireNonNull;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.chunks.Chunk;
import dev.logledger.parse.row.RecordSink;
import dev.logledger.parse.row.Reject;
import dev.logledger.parse.row.Row;
import dev.logledger.spark.plan.PortableOptions;
import dev.logledger.spark.plan.Split;
import dev.logledger.spark.read.RowEncoder;
import dev.logledger.spark.read.Schemas;
import dev.logledger.spark.read.TaskRows;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/** Reads a scan's tasks on the executors. */
record Readers(StructType schema, boolean rejects, PortableOptions rules, Broadcast<SerializableConfiguration> hadoop)
        implements PartitionReaderFactory {
    record Task(List<Split> splits) implements InputPartition {}

    @Override
    public PartitionReader<InternalRow> createReader(InputPartition task) {
        Rows rows = new Rows(this, (Task) task);
        return new PartitionReader<>() {
            private @Nullable InternalRow current;

            @Override
            public boolean next() {
                current = rows.hasNext() ? rows.next() : null;
                return current != null;
            }

            @Override
            public InternalRow get() {
                return requireNonNull(current);
            }

            @Override
            public void close() throws IOException {
                rows.close();
            }
        };
    }

    private static final class Rows extends TaskRows implements RecordSink {
        private final @Nullable RowEncoder encoder;
        private final int[] rejectColumns;
        private String file = "";
        private byte[] fileBytes = {};

        Rows(Readers scan, Task task) {
            super(task.splits, scan.rules, scan.hadoop.value().value());
            encoder = scan.rejects ? null : new RowEncoder(scan.schema);
            rejectColumns = scan.rejects
                    ? Stream.of(scan.schema.fieldNames())
                            .mapToInt(Schemas.REJECTS::fieldIndex)
                            .toArray()
                    : new int[0];
        }

        @Override
        protected RecordSink sinkFor(Split split, Chunk chunk) {
            file = split.source().file().name();
            fileBytes = Bytes.of(file);
            return this;
        }

        @Override
        public void row(Row row, long end) {
            if (encoder != null) {
                ready.add(encoder.encode(row, fileBytes));
            }
        }

        @Override
        public void reject(Reject reject, long end) {
            if (encoder == null) {
                List<Object> values = Schemas.valuesOf(reject, file);
                ready.add(new GenericInternalRow(IntStream.of(rejectColumns)
                        .mapToObj(values::get)
                        .map(value -> value instanceof String text ? UTF8String.fromString(text) : value)
                        .toArray()));
            }
        }

        @Override
        public void skip(long end) {}
    }
}
