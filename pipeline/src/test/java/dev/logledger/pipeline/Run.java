package dev.logledger.pipeline;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.chunks.Chunking;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.parser.StreamParser;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.RecordSink;
import dev.logledger.parse.row.Reject;
import dev.logledger.parse.row.Row;
import dev.logledger.parse.row.Tally;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What a config makes of some text. */
public final class Run implements RecordSink {
    public final List<Map<Column, Object>> rows = new ArrayList<>();
    public final List<Reject> rejects = new ArrayList<>();
    public final Tally tally = new Tally();

    /** The config may use single quotes for double ones. */
    public static Run of(String config, String text) {
        return of(
                ReadOptions.NONE.withZone(ZoneOffset.UTC).withPipelineText(config.replace('\'', '"')),
                text,
                Chunking.DEFAULT);
    }

    public static Run of(ReadOptions options, String text, Chunking chunking) {
        Run all = new Run();
        try (StreamParser parser = new StreamParser(options, chunking)) {
            parser.parse(
                    () -> new ByteArrayInputStream(Bytes.of(text)),
                    "/srv/shop/app.log",
                    () -> Instant.parse("2024-06-01T00:00:00Z"),
                    chunk -> new Run(),
                    part -> {
                        all.rows.addAll(part.rows);
                        all.rejects.addAll(part.rejects);
                        all.tally.add(part.tally);
                    });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return all;
    }

    /** With single quotes for double ones. */
    public List<String> fields() {
        return rows.stream()
                .map(row -> row.get(Column.FIELDS).toString().replace('"', '\''))
                .toList();
    }

    @Override
    public void row(Row row, long end) {
        rows.add(row.values());
        tally.row(row, end);
    }

    @Override
    public void reject(Reject reject, long end) {
        rejects.add(reject);
        tally.reject(reject, end);
    }

    @Override
    public void skip(long end) {
        tally.skip(end);
    }

    @Override
    public void drop(long lineNo, int lineCount, long end) {
        tally.drop(lineNo, lineCount, end);
    }
}
