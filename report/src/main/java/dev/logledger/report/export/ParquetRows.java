package dev.logledger.report.export;

import dev.logledger.ledger.store.query.StoredRow;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.text.LogledgerException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.stream.Collectors;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Writes rows as Parquet: the columns of {@code logs}, with {@code timestamp} as an instant, then the file and origin. */
final class ParquetRows implements Closeable {
    /** A row group is held in memory until it is full. */
    private static final long ROW_GROUP_BYTES = 32 << 20;

    private static final MessageType SCHEMA = MessageTypeParser.parseMessageType(Column.ALL.stream()
            .map(column -> "optional " + typeOf(column).formatted(column.label()) + ";")
            .collect(Collectors.joining(
                    " ", "message logs { ", " optional binary file (STRING); optional binary origin (STRING); }")));

    private final ParquetWriter<Group> writer;

    ParquetRows(Path file) throws IOException {
        writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withConf(new PlainParquetConfiguration())
                .withType(SCHEMA)
                .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
                .withCompressionCodec(CompressionCodecName.ZSTD)
                .withDictionaryEncoding(Column.RAW_LINE_HASH.label(), false)
                .withSizeStatisticsEnabled(false)
                .withRowGroupSize(ROW_GROUP_BYTES)
                .build();
    }

    void write(StoredRow row) throws IOException {
        Group group = new SimpleGroup(SCHEMA);
        row.values().forEach((column, value) -> {
            int field = column.ordinal();
            if (column == Column.TIMESTAMP) {
                Instant time = row.time().orElseThrow(() -> misfit(row, column));
                group.add(field, time.getEpochSecond() * 1_000_000 + time.getNano() / 1000);
            } else if (column.type() == Column.Type.TEXT && value instanceof String text) {
                group.add(field, utf8(text));
            } else if (column.type() == Column.Type.INTEGER && value instanceof Long number) {
                group.add(field, number.longValue());
            } else if (column.type() == Column.Type.REAL && value instanceof Number number) {
                group.add(field, number.doubleValue());
            } else {
                throw misfit(row, column);
            }
        });
        group.add("file", utf8(row.file().path()));
        if (!row.file().origin().isEmpty()) {
            group.add("origin", utf8(row.file().origin()));
        }
        writer.write(group);
    }

    @Override
    public void close() throws IOException {
        writer.close();
    }

    /** Parquet hashes and compares an array several times quicker than the buffer that it would make of a String. */
    private static Binary utf8(String text) {
        return Binary.fromConstantByteArray(Bytes.of(text));
    }

    private static LogledgerException misfit(StoredRow row, Column column) {
        return new LogledgerException("The " + column.label() + " of row " + row.text(Column.ID)
                + " was changed to a value that Parquet's column cannot hold; mend it, or use --jsonl.");
    }

    private static String typeOf(Column column) {
        if (column == Column.TIMESTAMP) {
            return "int64 %s (TIMESTAMP(MICROS,true))";
        }
        return switch (column.type()) {
            case TEXT -> column == Column.FIELDS ? "binary %s (JSON)" : "binary %s (STRING)";
            case INTEGER -> "int64 %s";
            case REAL -> "double %s";
        };
    }
}
