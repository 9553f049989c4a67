package dev.logledger.parse.parser;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.FormatContext;
import dev.logledger.parse.formats.application.Crashes;
import dev.logledger.parse.formats.application.JavaLogging;
import dev.logledger.parse.formats.application.Logins;
import dev.logledger.parse.formats.application.MysqlLogs;
import dev.logledger.parse.formats.application.PostgresCsv;
import dev.logledger.parse.formats.detect.Choosers;
import dev.logledger.parse.formats.envelope.ContainerFormat.ContainerLine;
import dev.logledger.parse.formats.envelope.Envelopes;
import dev.logledger.parse.formats.envelope.KubernetesPath;
import dev.logledger.parse.formats.envelope.Syslog;
import dev.logledger.parse.formats.field.Levels;
import dev.logledger.parse.formats.field.Requests;
import dev.logledger.parse.formats.field.TrustedProxies;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.line.LineParser;
import dev.logledger.parse.records.AssembledRecord;
import dev.logledger.parse.records.Assembler.AllowedContinuation;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.FormatId;
import dev.logledger.parse.row.Remark;
import dev.logledger.parse.row.Row;
import dev.logledger.parse.row.Severity;
import java.time.ZoneOffset;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads records in the built-in formats and users' layouts. Not thread-safe. */
final class FormatStage {
    private final FormatContext context;
    private final LineParser chooser;
    private final TrustedProxies proxies;
    private final Map<String, String> labels;
    private final Row row;
    private final Row scratch = new Row();
    private final Line scratchLine;

    /** The record whose first line {@link #allowedContinuation} has already parsed into the row. */
    private @Nullable AssembledRecord parsedEarly;

    private @Nullable Failure earlyFailure;
    private boolean wasUndecodable;

    FormatStage(ParseSetup setup, FormatContext context, Row row, boolean forSurvey) {
        Choosers choosers = new Choosers(setup.options().formats().envelopes(), forSurvey);
        this.context = choosers.opening(context);
        this.row = row;
        chooser = choosers.forLines(this.context);
        scratchLine = new Line(setup.options().lineEncoding());
        proxies = setup.options().trustedProxies();
        labels = KubernetesPath.labels(setup.path());
    }

    /** Fills and finishes the row and returns null, or returns the failure. {@code line} is the record's first line. */
    @Nullable
    Failure read(AssembledRecord record, Line line) {
        boolean isParsed = record == parsedEarly;
        parsedEarly = null;
        Failure failure = isParsed ? earlyFailure : readFirstLine(record, line);
        if (failure != null) {
            return failure;
        }
        boolean undecodable = isParsed ? wasUndecodable : line.isUndecodable();
        // A pipeline that removes a value from the message would not know of its copy in a column.
        if (!row.keepsMapped() && !row.isRequest()) {
            Logins.describe(row, line);
        }
        byte[] continuation = record.continuation();
        if (continuation != null) {
            String message = row.text(Column.MESSAGE);
            line.set(continuation, 0, continuation.length, false);
            line.removeColours();
            if (!JavaLogging.complete(row, line)) {
                String rest = line.text(line.origin(), line.end());
                row.setText(
                        Column.MESSAGE,
                        Bytes.of(
                                message.isEmpty() && !row.format().equals(FormatId.TEXT)
                                        ? rest.stripLeading()
                                        : message + rest));
            }
            MysqlLogs.readSlowQuery(row, context.times);
        }
        PostgresCsv.complete(row);
        if (undecodable || line.isUndecodable()) {
            row.remark(Remark.UNDECODABLE);
        }
        if (record.envelope != null) {
            describeContainer(record.envelope);
        }
        if (!context.detected.traits().wholeUrls()) {
            Requests.keepProxyTarget(row);
        }
        proxies.apply(row);
        row.finish();
        return null;
    }

    /** Call this after each record, even one that was not read, since its object may hold another record next. */
    void forgetParsedEarly() {
        parsedEarly = null;
    }

    AllowedContinuation allowedContinuation(AssembledRecord record, Line line) {
        AllowedContinuation allowed = continuationOfEntry(record, line);
        // In an access log, other text after an entry may be a damaged request, which must be seen as a reject.
        boolean takesOnlyTraces = context.detected.accessLog() && record.envelope == null;
        return takesOnlyTraces && allowed.compareTo(AllowedContinuation.TRACES) > 0
                ? AllowedContinuation.TRACES
                : allowed;
    }

    private AllowedContinuation continuationOfEntry(AssembledRecord record, Line line) {
        parsedEarly = record;
        earlyFailure = readFirstLine(record, line);
        wasUndecodable = line.isUndecodable();
        if (earlyFailure != null || row.isRequest() || !row.has(Column.MESSAGE) || row.integer(Column.WAS_JSON) == 1) {
            return AllowedContinuation.NOTHING;
        }
        if (MysqlLogs.isQuery(row)) {
            return AllowedContinuation.LEVEL_LINE;
        }
        if (!row.has(Column.TIMESTAMP)) {
            boolean isCrash =
                    row.format().equals(FormatId.TEXT) && Crashes.startsOne(record.text, record.from, record.to);
            return isCrash || row.has(Remark.DATE_UNCLEAR) || row.has(Remark.ZONE_UNCLEAR)
                    ? AllowedContinuation.ANY_TEXT
                    : Levels.isKnown(row) ? AllowedContinuation.TRACES : AllowedContinuation.FRAMES;
        }
        if (JavaLogging.isFirstLine(row)) {
            return AllowedContinuation.LEVEL_LINE;
        }
        // Compose and the like put a prefix before every line, so a line without one is no part of the message.
        boolean prefixesEveryLine =
                row.format().inner().isPresent() && !row.format().label().startsWith(Syslog.NAME);
        return prefixesEveryLine ? AllowedContinuation.TRACES : AllowedContinuation.ANY_TEXT;
    }

    /** Whether the entry that {@link #allowedContinuation} last parsed has a level below a warning. */
    boolean isRoutine() {
        Severity severity = row.severityOfLevel();
        return severity != null && severity.compareTo(Severity.WARN) < 0;
    }

    /** Whether a line is of a format of its own, or a request in an unknown one. */
    boolean standsAlone(AssembledRecord record) {
        Failure failure = chooser.parse(scratchLine.set(record.text, record.from, record.to, record.plain), scratch);
        return failure == null
                ? scratch.isRequest() || (!scratch.format().equals(FormatId.TEXT) && scratch.has(Column.MESSAGE))
                : failure.cause() == Failure.Cause.DRIFT;
    }

    private @Nullable Failure readFirstLine(AssembledRecord record, Line line) {
        context.times.setNeighbours(context.detected.traits().years().latestAt(record.lineNo), record.isSecondPass);
        line.under(record.header);
        ContainerLine envelope = record.envelope;
        if (envelope == null) {
            return chooser.parse(line, row);
        }
        if (context.times.scan(envelope.time(), 0, envelope.time().length) < 0 || !context.times.isPossible()) {
            return Failure.certain(Failure.Cause.INVALID, line, line.start(), "a real date and time in the envelope");
        }
        // A container's own clock is UTC unless someone set it, whatever the host's is.
        return context.parseContent(line, row, ZoneOffset.UTC);
    }

    private void describeContainer(ContainerLine envelope) {
        Envelopes.stamp(row, envelope.format(), context.times, envelope.time(), 0, envelope.time().length);
        row.fields().put("stream", Bytes.of(envelope.stream()));
        labels.forEach((name, value) -> row.fields().put(name, Bytes.of(value)));
        byte[] attributes = envelope.attributes();
        if (attributes != null) {
            row.fields().putJson("attrs", attributes, 0, attributes.length);
        }
    }
}
