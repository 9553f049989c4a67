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

/** What the line parsers of one chunk share: facts about the source, and scratch space. Not thread-safe. */
public final class FormatContext {
    public final Times times;
    public final JsonPairs json;
    public final DetectedFormats detected;

    /** Whether the user gave a zone for times that have none. */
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

    private FormatContext(FormatContext other, JsonPairs json, LineParser contentParser) {
        this.contentParser = contentParser;
        this.json = json;
        times = other.times;
        detected = other.detected;
        zoneGiven = other.zoneGiven;
        formats = other.formats;
        named = other.named;
    }

    /** Returns a context for envelope formats, which parse their content with {@code content}. */
    public FormatContext around(LineParser content) {
        return new FormatContext(this, json, content);
    }

    /** Returns a context for an envelope's content, whose JSON must not overwrite the envelope's. */
    public FormatContext nested() {
        return new FormatContext(this, new JsonPairs(), contentParser);
    }

    /** Whether the user asked for the format by name, in which case its parser is less strict. */
    public boolean isNamed(Format format) {
        return named.contains(format.name());
    }

    /** Parses an envelope's content. A time without a zone gets the envelope's, unless the user gave a zone. */
    public @Nullable Failure parseContent(Line content, Row row, @Nullable ZoneOffset envelopeZone) {
        ZoneId before = times.definedZone();
        times.defineZone(zoneGiven ? null : envelopeZone != null ? envelopeZone : before);
        Failure failure = contentParser.parse(content, row);
        times.defineZone(before);
        return failure;
    }

    /** Fails a line that has fewer values than the source's first lines, which is the only sign of its truncation. */
    public @Nullable Failure checkWidth(Format format, int width, Line line, Row row) {
        row.setWidth(width);
        return width < detected.width() && detected.isUsual(format)
                ? Failure.cut(line, "as much as the source's first lines have")
                : null;
    }
}
