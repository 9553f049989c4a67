package dev.logledger.spark.job;

import dev.logledger.parse.row.Reject;
import dev.logledger.spark.read.Schemas;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.spark.sql.execution.datasources.parquet.SparkToParquetSchemaConverter;
import org.apache.spark.sql.internal.SQLConf;

/** Writes rejects to Parquet directly. A Spark task has only one output, and this avoids parsing the logs twice. */
final class RejectsFile implements Closeable {
    private static final MessageType SCHEMA = new SparkToParquetSchemaConverter(new SQLConf()).convert(Schemas.REJECTS);
    private static final long ROW_GROUP_BYTES = 32 << 20;

    private final ParquetWriter<Group> writer;
    private final boolean keepsRaw;

    RejectsFile(Path path, boolean keepsRaw, Configuration hadoop) throws IOException {
        this.keepsRaw = keepsRaw;
        writer = ExampleParquetWriter.builder(path)
                .withConf(new Configuration(hadoop))
                .withType(SCHEMA)
                .withRowGroupSize(ROW_GROUP_BYTES)
                .withMinRowCountForPageSizeCheck(1)
                .withCompressionCodec(CompressionCodecName.SNAPPY)
                .build();
    }

    void add(Reject reject, String file) throws IOException {
        Group group = new SimpleGroup(SCHEMA);
        List<Object> values = Schemas.valuesOf(reject, file);
        for (int i = 0; i < values.size(); i++) {
            if (values.get(i) instanceof Long number) {
                group.add(i, number);
            } else if (values.get(i) instanceof String text) {
                group.add(i, text);
            } else if (keepsRaw) {
                group.add(i, Binary.fromConstantByteArray(reject.raw()));
            }
        }
        writer.write(group);
    }

    @Override
    public void close() throws IOException {
        writer.close();
    }
}
