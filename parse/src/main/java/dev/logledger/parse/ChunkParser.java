package dev.logledger.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.logledger.parse.assembly.Assembler;
import dev.logledger.parse.assembly.Assembler.Appetite;
import dev.logledger.parse.assembly.Entry;
import dev.logledger.parse.assembly.RuledRecords;
import dev.logledger.parse.detect.Diagnosis;
import dev.logledger.parse.detect.FirstLine;
import dev.logledger.parse.format.Context;
import dev.logledger.parse.input.Chunk;
import dev.logledger.parse.input.Lines;
import dev.logledger.parse.input.Position;
import dev.logledger.parse.pipeline.Flow;
import dev.logledger.parse.pipeline.StepException;
import dev.logledger.parse.record.Column;
import dev.logledger.parse.record.RecordSink;
import dev.logledger.parse.record.Reject;
import dev.logledger.parse.record.RejectKind;
import dev.logledger.parse.record.Remark;
import dev.logledger.parse.record.Row;
import dev.logledger.parse.text.Sha256;
import dev.logledger.parse.value.Failure;
import dev.logledger.parse.value.Line;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns each record of a chunk into a row, a reject, a skip or a drop. An instance serves one thread. */
public final class ChunkParser {
    /** How much of an overlong record its reject keeps. */
    private static final int KEPT_OF_LONG_RECORD = 4096;

    private final ReadOptions options;
    private final boolean accessLog;
    private final int maxLineBytes;
    private final Row row = new Row();
    /** Null if pipelines alone read the records. */
    private final @Nullable FormatStage formats;

    private final @Nullable PipelineStage pipeline;
    /** For the records that nothing else takes. */
    private final List<PipelineStage> laterPipelines;

    private final Line encoded;
    private final Line decoded = new Line(UTF_8);
    private final Sha256 sha256 = new Sha256();
    private final byte[] hash = new byte[Sha256.HEX_LENGTH];

    /** @param modifiedAt when the file last changed, which gives times without a year theirs */
    public ChunkParser(Reading reading, Instant modifiedAt) {
        this(reading, modifiedAt, false);
    }

    /** For checking stored rows: a pipeline whose results vary is not run, and its rows have only their hashes. */
    public static ChunkParser forChecking(Reading reading, Instant modifiedAt) {
        return new ChunkParser(reading, modifiedAt, true);
    }

    private ChunkParser(Reading reading, Instant modifiedAt, boolean skipsVarying) {
        options = reading.options();
        Context context = reading.newContext(modifiedAt);
        accessLog = context.profile.accessLog();
        maxLineBytes = options.maxLineBytes();
        formats = options.usesFormats() ? new FormatStage(reading, context, row) : null;
        pipeline = options.pipeline()
                .map(first -> new PipelineStage(first, context.times, reading.path(), skipsVarying))
                .orElse(null);
        laterPipelines = options.laterPipelines().stream()
                .map(later -> new PipelineStage(later, context.times, reading.path(), skipsVarying))
                .toList();
        encoded = new Line(options.lineEncoding());
        row.keepMapped(pipeline != null && !pipeline.readsText());
    }

    /** A sink that is also a {@link Flow.Observer} hears of each step of a pipeline. */
    public void parse(Chunk chunk, RecordSink sink) {
        Optional<RuledRecords> ruled = Reading.ruledRecords(options);
        if (ruled.isPresent()) {
            ruled.get().assemble(chunk, entry -> deliver(entry, sink));
            return;
        }
        new Assembler(Reading.containers(options), !accessLog, maxLineBytes, new Assembler.Receiver() {
                    @Override
                    public Appetite appetite(Entry entry) {
                        return requireNonNull(formats).appetite(entry, lineOf(entry));
                    }

                    @Override
                    public void accept(Entry entry) {
                        deliver(entry, sink);
                    }
                })
                .assemble(chunk);
    }

    /** Parses some lines as if no others stood near them. */
    public void parseAlone(byte[] text, long lineNo, long offset, RecordSink sink) {
        Position end = new Position(offset + text.length, lineNo - 1 + Lines.count(text, text.length), false, "");
        parse(new Chunk(text, new Position(offset, lineNo - 1, false, ""), end, false), sink);
    }

    private void deliver(Entry entry, RecordSink sink) {
        if (entry.excess != null) {
            byte[] start = Arrays.copyOf(
                    entry.raw(), Math.min(entry.rawLength(), Math.min(maxLineBytes, KEPT_OF_LONG_RECORD)));
            reject(entry, new Diagnosis(RejectKind.TOO_LONG, entry.excess, maxLineBytes), start, sink);
            return;
        }
        Line line = lineOf(entry);
        if (entry.isHeader || (line.isEmpty() && entry.envelope == null)) {
            sink.skip(entry.end);
            return;
        }
        Diagnosis problem =
                pipeline == null ? readByFormat(entry, line, sink) : readWithPipeline(pipeline, entry, sink);
        for (int i = 0; problem != null && i < laterPipelines.size(); i++) {
            problem = run(laterPipelines.get(i), entry, sink) == null ? null : problem;
        }
        if (problem != null) {
            reject(entry, problem, entry.raw(), sink);
        }
    }

    /** Each of these three delivers the record and returns null, or says why it cannot. */
    private @Nullable Diagnosis readByFormat(Entry entry, Line line, RecordSink sink) {
        Failure failure = requireNonNull(formats).read(entry, line);
        if (failure == null) {
            emit(entry, sink);
        }
        return failure == null ? null : Diagnosis.of(line, failure);
    }

    private @Nullable Diagnosis readWithPipeline(PipelineStage stage, Entry entry, RecordSink sink) {
        if (stage.readsText()) {
            Diagnosis problem = run(stage, entry, sink);
            return problem != null
                            && formats != null
                            && entry.lineCount == 1
                            && readByFormat(entry, lineOf(entry), sink) == null
                    ? null
                    : problem;
        }
        Line line = lineOf(entry);
        Failure failure = requireNonNull(formats).read(entry, line);
        return failure == null ? run(stage, entry, sink) : Diagnosis.of(line, failure);
    }

    private @Nullable Diagnosis run(PipelineStage stage, Entry entry, RecordSink sink) {
        Flow.Observer observer = sink instanceof Flow.Observer watching ? watching : null;
        byte[] whole = stage.readsText() || observer != null ? entry.wholeText() : new byte[0];
        Line line = lineFor(entry).set(whole, 0, whole.length, false);
        line.keepFinalBlanks(true);
        String text = line.text(line.origin(), line.end());
        if (observer != null) {
            observer.record(entry.lineNo, text);
        }
        try {
            if (entry.failure != null) {
                throw new StepException(entry.failure);
            }
            if (!stage.run(text, row, observer)) {
                sink.drop(entry.lineNo, entry.lineCount, entry.end);
                return null;
            }
        } catch (StepException failure) {
            return new Diagnosis(RejectKind.PIPELINE, failure.getMessage(), 1);
        }
        if (line.isUndecodable()) {
            row.remark(Remark.UNDECODABLE);
        }
        emit(entry, sink);
        return null;
    }

    private Line lineOf(Entry entry) {
        return lineFor(entry).set(entry.text, entry.from, entry.to, entry.plain);
    }

    private Line lineFor(Entry entry) {
        return entry.envelope != null && entry.envelope.decoded() ? decoded : encoded;
    }

    private void emit(Entry entry, RecordSink sink) {
        Remark form = isBareFirstLine(entry) ? FirstLine.remark(lineOf(entry)) : null;
        if (form != null) {
            row.remark(form);
        }
        entry.lendRaw(row);
        // A plain hash would confirm a guess at what a pipeline removed.
        if (pipeline == null && laterPipelines.isEmpty()) {
            row.hashRaw(sha256, hash);
        }
        row.setInteger(Column.LINE_NO, entry.lineNo);
        row.setInteger(Column.LINE_COUNT, entry.lineCount);
        row.setInteger(Column.BYTE_OFFSET, entry.offset);
        sink.row(row, entry.end);
    }

    /** A pipeline may be written for just such a file. */
    private boolean isBareFirstLine(Entry entry) {
        return entry.lineNo == 1 && entry.envelope == null && pipeline == null;
    }

    private void reject(Entry entry, Diagnosis found, byte[] raw, RecordSink sink) {
        Diagnosis diagnosis = isBareFirstLine(entry) ? FirstLine.explain(lineOf(entry), found) : found;
        sink.reject(
                new Reject(
                        entry.lineNo,
                        entry.lineCount,
                        entry.offset,
                        diagnosis.kind(),
                        diagnosis.reason(),
                        diagnosis.column(),
                        raw),
                entry.end);
    }
}
