package dev.logledger.api;

import dev.logledger.parse.row.RecordSink;
import dev.logledger.parse.row.Reject;
import dev.logledger.parse.row.Row;
import dev.logledger.parse.row.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One chunk's records, copied on a worker and held for the caller's thread. */
final class HeldRecords implements RecordSink {
    private final Consumer<LogRow> rows;
    private final Consumer<RejectedRecord> rejects;
    private final List<Runnable> deliveries = new ArrayList<>();
    private final Tally tally = new Tally();

    HeldRecords(Consumer<LogRow> rows, Consumer<RejectedRecord> rejects) {
        this.rows = rows;
        this.rejects = rejects;
    }

    void deliver(Tally total) {
        deliveries.forEach(Runnable::run);
        total.add(tally);
    }

    @Override
    public void row(Row row, long end) {
        tally.row(row, end);
        LogRow copy = LogRow.of(row);
        deliveries.add(() -> rows.accept(copy));
    }

    @Override
    public void reject(Reject reject, long end) {
        tally.reject(reject, end);
        deliveries.add(() -> rejects.accept(new RejectedRecord(
                reject.lineNo(),
                reject.lineCount(),
                reject.byteOffset(),
                reject.kind().label(),
                reject.reason(),
                reject.raw())));
    }

    @Override
    public void redacted(String name, long end) {
        tally.redacted(name, end);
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
