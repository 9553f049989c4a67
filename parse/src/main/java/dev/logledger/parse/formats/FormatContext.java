package dev.logledger.parse.formats;

import dev.logledger.parse.formats.field.JsonPairs;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.line.LineParser;
import dev.logledger.parse.formats.time.Times;
import dev.logledger.parse.row.Row;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the line parsers of one chunk share: facts about the source, and scratch space. It serves one thread. */
public final class FormatContext {
    public final Times times;
    public final JsonPairs json;
    public final DetectedFormats detected;

    /** Whether the user named the zone of times that have none. */
    public final boolean zoneGiven;

    /** The formats that a line may be in. */
    public final List<Format> formats;

    private final Set<String> named;
    private final LineParser contentParser;

    /** @param named the formats that the user asked for by name */
    public FormatContext(
            Times times, DetectedFormats detected, boolean zoneGiven, List<Format> formats, Set<String> named) {
        this.times = times;
        this.detected = detected;
        this.zoneGiven = zoneGiven;
        this.formats = formats;
        this.named = named;
        json = new JsonPairs();
        contentParser = (line, row) -> Failure.NOT_MINE;
    }

    private FormatContext(FormatContext inner, LineParser contentParser) {
        this.contentParser = contentParser;
        times = inner.times;
        json = inner.json;
        detected = inner.detected;
        zoneGiven = inner.zoneGiven;
        formats = inner.formats;
        named = inner.named;
    }

    /** The context for envelopes, which have their content read by this parser. */
    public FormatContext around(LineParser content) {
        return new FormatContext(this, content);
    }

    /** Whether the user asked for a format by name, so that a line need not prove to be of it. */
    public boolean isNamed(Format format) {
        return named.contains(format.name());
    }

    /** Reads an envelope's content. A time in it without a zone has the envelope's, unless the user named one. */
    public @Nullable Failure parseContent(Line content, Row row, @Nullable ZoneOffset envelopeZone) {
        ZoneId before = times.defineZone(zoneGiven ? null : envelopeZone);
        Failure failure = contentParser.parse(content, row);
        times.defineZone(before);
        return failure;
    }

    /** Refuses a line with fewer values than the source's lines steadily have, since nothing else shows that it was cut. */
    public @Nullable Failure checkWidth(Format format, int width, Line line, Row row) {
        row.setWidth(width);
        return width < detected.width() && detected.isUsual(format)
                ? Failure.cut(line, "as much as the source's first lines have")
                : null;
    }
}
