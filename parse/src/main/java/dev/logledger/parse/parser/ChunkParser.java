package dev.logledger.parse.parser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.bytes.Sha256;
import dev.logledger.parse.chunks.Chunk;
import dev.logledger.parse.chunks.Lines;
import dev.logledger.parse.chunks.Position;
import dev.logledger.parse.formats.DetectedFormats;
import dev.logledger.parse.formats.FormatContext;
import dev.logledger.parse.formats.SourceTraits;
import dev.logledger.parse.formats.detect.Diagnosis;
import dev.logledger.parse.formats.detect.FirstLine;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.request.Csv;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.pipeline.Flow;
import dev.logledger.parse.pipeline.StepException;
import dev.logledger.parse.records.AssembledRecord;
import dev.logledger.parse.records.Assembler;
import dev.logledger.parse.records.Assembler.AllowedContinuation;
import dev.logledger.parse.records.RuledRecords;
import dev.logledger.parse.records.RunningState;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.RecordSink;
import dev.logledger.parse.row.Reject;
import dev.logledger.parse.row.RejectKind;
import dev.logledger.parse.row.Remark;
import dev.logledger.parse.row.Row;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Turns each record of a chunk into a row, a reject, a skip or a drop. Not thread-safe. */
public final class ChunkParser {
    /** How much of an overlong record its reject keeps. */
    private static final int KEPT_OF_LONG_RECORD = 4096;

    private enum Purpose {
        STORING,
        CHECKING,
        FINDING_VALUES,
        SURVEYING
    }

    private final Purpose purpose;
    private final ReadOptions options;
    private final DetectedFormats detected;
    private final RunningState state;
    private final byte[] csvHeader;
    private final int maxLineBytes;
    private final Row row = new Row();
    /** Null if pipelines alone read the records. */
    private final @Nullable FormatStage formats;

    private final @Nullable PipelineStage pipeline;
    /** Tried on records that would otherwise be rejected. */
    private final List<PipelineStage> fallbackPipelines;

    private final @Nullable RedactionStage redaction;
    private final Line encoded;
    private final Line decoded = new Line(UTF_8);
    private final Sha256 sha256 = new Sha256();
    private final byte[] hash = new byte[Sha256.HEX_LENGTH];

    /**
     * @param modifiedAt the file's modification time, which supplies the year for times without one
     */
    public ChunkParser(ParseSetup setup, Instant modifiedAt) {
        this(setup, modifiedAt, Purpose.STORING);
    }

    /** Returns a parser for checking stored rows. It skips nondeterministic pipelines, whose rows get no values. */
    public static ChunkParser forChecking(ParseSetup setup, Instant modifiedAt) {
        return new ChunkParser(setup, modifiedAt, Purpose.CHECKING);
    }

    /** Returns a parser that also reads a fragment of a split line, because its reject would keep the values in it. */
    static ChunkParser forFindingValues(ParseSetup setup) {
        return new ChunkParser(setup, Instant.EPOCH, Purpose.FINDING_VALUES);
    }

    /** Returns a parser for a source's first lines, which are read to detect its formats and are not kept. */
    static ChunkParser forSurvey(ParseSetup setup) {
        return new ChunkParser(setup, Instant.EPOCH, Purpose.SURVEYING);
    }

    private ChunkParser(ParseSetup setup, Instant modifiedAt, Purpose purpose) {
        this.purpose = purpose;
        boolean skipsVarying = purpose == Purpose.CHECKING;
        options = setup.options();
        FormatContext context = setup.newContext(modifiedAt);
        detected = context.detected;
        state = setup.newRunningState();
        csvHeader = Bytes.of(detected.traits().header());
        maxLineBytes = options.maxLineBytes();
        formats = options.usesFormats() ? new FormatStage(setup, context, row, purpose == Purpose.SURVEYING) : null;
        pipeline = options.pipelines()
                .compiledMain()
                .map(first -> new PipelineStage(first, context.times, setup.path(), skipsVarying))
                .orElse(null);
        fallbackPipelines = options.pipelines().compiledFallbacks().stream()
                .map(later -> new PipelineStage(later, context.times, setup.path(), skipsVarying))
                .toList();
        redaction =
                options.activeRedaction().isActive() ? new RedactionStage(setup, purpose != Purpose.SURVEYING) : null;
        encoded = new Line(options.lineEncoding());
        row.keepMapped(pipeline != null && !pipeline.readsText());
    }

    /** Returns the chunk as it may be kept. */
    public Chunk redact(Chunk chunk) {
        return redaction == null ? chunk : redaction.redact(chunk, byte[]::new, (name, end) -> {});
    }

    /** Redacts a chunk, parses it into the sink, and returns the text that was parsed. A sink that is also a {@link Flow.Observer} is told of each pipeline step. */
    public Chunk parse(Chunk chunk, RecordSink sink) {
        return parse(chunk, byte[]::new, sink);
    }

    /** @param buffers gives an array of at least a size, for the redacted text */
    Chunk parse(Chunk chunk, IntFunction<byte[]> buffers, RecordSink sink) {
        Chunk redacted = redaction == null ? chunk : redaction.redact(chunk, buffers, sink::redacted);
        sink.begin(redacted);
        parseRedacted(redacted, sink);
        return redacted;
    }

    /** As {@link #parse}, for text that has been redacted. */
    public void parseRedacted(Chunk chunk, RecordSink sink) {
        Optional<RuledRecords> ruled = ParseSetup.ruledRecords(options);
        if (ruled.isPresent()) {
            ruled.get().assemble(chunk, record -> deliver(record, sink));
            return;
        }
        new Assembler(ParseSetup.containers(options), state, detected, maxLineBytes, new Assembler.Receiver() {
                    @Override
                    public boolean isRoutine() {
                        return requireNonNull(formats).isRoutine();
                    }

                    @Override
                    public boolean standsAlone(AssembledRecord record) {
                        return requireNonNull(formats).standsAlone(record);
                    }

                    @Override
                    public AllowedContinuation allowedContinuation(AssembledRecord record) {
                        return requireNonNull(formats).allowedContinuation(record, lineOf(record));
                    }

                    @Override
                    public void accept(AssembledRecord record) {
                        deliver(record, sink);
                        if (formats != null) {
                            formats.forgetParsedEarly();
                        }
                    }
                })
                .assemble(chunk);
    }

    /** Parses the lines of {@code text} in isolation, with no parser state from earlier lines. */
    public void parseAlone(byte[] text, long lineNo, long offset, RecordSink sink) {
        parseAlone(text, lineNo, offset, "", sink);
    }

    /** @param stateAfter the parser state at the end of the text's block, which tells whether a split line was never finished */
    public void parseAlone(byte[] text, long lineNo, long offset, String stateAfter, RecordSink sink) {
        Position end =
                new Position(offset + text.length, lineNo - 1 + Lines.count(text, text.length), false, stateAfter);
        parse(new Chunk(text, new Position(offset, lineNo - 1, false, ""), end, false), sink);
    }

    private void deliver(AssembledRecord record, RecordSink sink) {
        if (record.isErased) {
            sink.drop(record.lineNo, 1, record.end);
            return;
        }
        if (record.excess != null) {
            byte[] start = Arrays.copyOf(
                    record.raw(), Math.min(record.rawLength(), Math.min(maxLineBytes, KEPT_OF_LONG_RECORD)));
            reject(record, new Diagnosis(RejectKind.TOO_LONG, record.excess, maxLineBytes), start, sink);
            return;
        }
        Line line = lineOf(record);
        if (record.missingPiece != null && purpose != Purpose.FINDING_VALUES) {
            reject(record, new Diagnosis(RejectKind.TRUNCATED, record.missingPiece, 1), record.raw(), sink);
            return;
        }
        if (record.isHeader || isCsvWithoutData(record, line) || (line.isEmpty() && record.envelope == null)) {
            sink.skip(record.end);
            return;
        }
        Diagnosis problem =
                pipeline == null ? readByFormat(record, line, sink) : readWithPipeline(pipeline, record, sink);
        for (int i = 0; problem != null && i < fallbackPipelines.size(); i++) {
            problem = run(fallbackPipelines.get(i), record, sink) == null ? null : problem;
        }
        if (problem != null) {
            reject(record, problem, record.raw(), sink);
        }
    }

    /** A title above the header goes with it, files that were joined repeat it, and a spreadsheet writes a blank line as delimiters. */
    private boolean isCsvWithoutData(AssembledRecord record, Line line) {
        return csvHeader.length > 0
                && (record.lineNo <= detected.traits().headerLine()
                        || Arrays.equals(line.bytes(), line.start(), line.end(), csvHeader, 0, csvHeader.length)
                        || Csv.isBlank(line));
    }

    private Diagnosis diagnose(AssembledRecord record, Line line, Failure failure) {
        Diagnosis diagnosis = Diagnosis.of(line, failure);
        boolean isComplete = record.envelope != null
                ? !record.envelope.partial()
                : detected.traits().quirks().contains(SourceTraits.Quirk.LINES_END_EARLY);
        return isComplete ? diagnosis.ofCompleteLine(line) : diagnosis;
    }

    /** Like the next two methods, delivers the record and returns null, or returns why it cannot. */
    private @Nullable Diagnosis readByFormat(AssembledRecord record, Line line, RecordSink sink) {
        Failure failure = requireNonNull(formats).read(record, line);
        if (failure == null) {
            emit(record, sink);
        }
        return failure == null ? null : diagnose(record, line, failure);
    }

    private @Nullable Diagnosis readWithPipeline(PipelineStage stage, AssembledRecord record, RecordSink sink) {
        if (stage.readsText()) {
            Diagnosis problem = run(stage, record, sink);
            return problem != null
                            && formats != null
                            && record.lineCount == 1
                            && readByFormat(record, lineOf(record), sink) == null
                    ? null
                    : problem;
        }
        Line line = lineOf(record);
        Failure failure = requireNonNull(formats).read(record, line);
        return failure == null ? run(stage, record, sink) : diagnose(record, line, failure);
    }

    private @Nullable Diagnosis run(PipelineStage stage, AssembledRecord record, RecordSink sink) {
        Flow.Observer observer = sink instanceof Flow.Observer watching ? watching : null;
        byte[] whole = stage.readsText() || observer != null ? record.wholeText() : new byte[0];
        Line line = lineFor(record).set(whole, 0, whole.length, false);
        line.keepFinalBlanks(true);
        String text = line.text(line.origin(), line.end());
        if (observer != null) {
            observer.record(record.lineNo, text);
        }
        try {
            if (record.failure != null) {
                throw new StepException(record.failure);
            }
            if (!stage.run(text, record.lineNo, row, observer)) {
                sink.drop(record.lineNo, record.lineCount, record.end);
                return null;
            }
        } catch (StepException failure) {
            return new Diagnosis(RejectKind.PIPELINE, failure.getMessage(), 1);
        }
        if (line.isUndecodable()) {
            row.remark(Remark.UNDECODABLE);
        }
        emit(record, sink);
        return null;
    }

    private Line lineOf(AssembledRecord record) {
        return lineFor(record).set(record.text, record.from, record.to, record.plain);
    }

    private Line lineFor(AssembledRecord record) {
        return record.envelope != null && record.envelope.decoded() ? decoded : encoded;
    }

    private void emit(AssembledRecord record, RecordSink sink) {
        Remark form = isBareFirstLine(record) ? FirstLine.remark(lineOf(record)) : null;
        if (form != null) {
            row.remark(form);
        }
        record.lendRaw(row);
        // A plain hash would confirm a guess at what a pipeline removed.
        if (pipeline == null && fallbackPipelines.isEmpty() && sink.wantsHashes()) {
            row.hashRaw(sha256, hash);
        }
        row.setInteger(Column.LINE_NO, record.lineNo);
        row.setInteger(Column.LINE_COUNT, record.lineCount);
        row.setInteger(Column.BYTE_OFFSET, record.offset);
        sink.row(row, record.end);
    }

    /** Whether {@link FirstLine} applies. With a pipeline it does not: the pipeline may expect just such a file. */
    private boolean isBareFirstLine(AssembledRecord record) {
        return record.lineNo == 1 && record.envelope == null && pipeline == null;
    }

    private void reject(AssembledRecord record, Diagnosis found, byte[] raw, RecordSink sink) {
        Diagnosis diagnosis = isBareFirstLine(record) ? FirstLine.explain(lineOf(record), found) : found;
        if (redaction != null && Reject.isBlanked(raw)) {
            diagnosis = redaction.explainBlanked(record.lineNo);
        }
        sink.reject(
                new Reject(
                        record.lineNo,
                        record.lineCount,
                        record.offset,
                        diagnosis.kind(),
                        diagnosis.reason(),
                        diagnosis.column(),
                        raw),
                record.end);
    }
}
