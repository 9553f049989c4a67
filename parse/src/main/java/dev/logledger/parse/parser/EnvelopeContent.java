package dev.logledger.parse.parser;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.parse.formats.DetectedFormats;
import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.FormatContext;
import dev.logledger.parse.formats.envelope.ContainerFormat;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.line.LineParser;
import dev.logledger.parse.formats.time.Times;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.row.Row;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes the envelopes off a line without parsing what they hold. */
final class EnvelopeContent implements LineParser {
    private static final int MOST_ENVELOPES = 3;

    private byte @Nullable [] content;

    private EnvelopeContent() {}

    /** Returns what the innermost envelope holds, or the line itself if it has none. */
    static byte[] of(byte[] line) {
        byte[] text = line;
        for (int depth = 0; depth < MOST_ENVELOPES; depth++) {
            byte[] inner = new EnvelopeContent().open(text);
            if (inner == null) {
                break;
            }
            text = inner;
        }
        return text;
    }

    /** Keeps the content and fails it, so that an envelope that is in doubt does not claim the line. */
    @Override
    public Failure parse(Line line, Row row) {
        content = Arrays.copyOfRange(line.bytes(), line.start(), line.end());
        return Failure.certain(Failure.Cause.DRIFT, line, line.start(), "a known layout");
    }

    private byte @Nullable [] open(byte[] text) {
        Line line = new Line(UTF_8).set(text, 0, text.length, false);
        if (line.isEmpty()) {
            return null;
        }
        FormatContext context = new FormatContext(
                        new Times(ZoneOffset.UTC, Instant.EPOCH), DetectedFormats.UNSEEN, false, List.of(), Set.of())
                .around(this);
        for (Format envelope : ReadOptions.NONE.formats().envelopes()) {
            content = null;
            if (envelope instanceof ContainerFormat container) {
                ContainerFormat.ContainerLine piece = container.newOpener().open(text, 0, text.length);
                if (piece != null) {
                    return Arrays.copyOfRange(piece.bytes(), piece.from(), piece.to());
                }
            } else if (envelope.newParser(context).parse(line, new Row()) != Failure.NOT_MINE && content != null) {
                return content;
            }
        }
        return null;
    }
}
