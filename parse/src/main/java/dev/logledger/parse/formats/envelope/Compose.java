package dev.logledger.parse.formats.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.FormatContext;
import dev.logledger.parse.formats.field.Levels;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.line.LineParser;
import dev.logledger.parse.formats.line.Signature;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What {@code docker compose logs} prints: a container's name, a bar, and perhaps a time. */
public final class Compose implements Format {
    private static final About ABOUT = new About(
            "compose",
            1,
            Kind.ENVELOPE,
            "The output of docker compose logs",
            "web-1  | 2024-05-12T14:22:01.500000000Z Payment retried");
    /** A name ends in a number or is padded, which tells it from text that merely has bars in it. */
    private static final Pattern PREFIX = Pattern.compile(
            "(?:\\e\\[[\\d;]*[A-Za-z])*+([a-z][\\w.-]{0,80}?(?:[-_]\\d+(?= )|(?=  ))) +\\|(?: |$)(?:\\e\\[0m)?(\\d{4}-\\d\\d-\\d\\dT[\\d:]{8}\\.\\d{9}Z(?= |$))? ?");

    private static final int LONGEST_PREFIX = 200;

    @Override
    public About about() {
        return ABOUT;
    }

    @Override
    public Signature signature() {
        return Signature.ANY.holding("|");
    }

    @Override
    public LineParser newParser(FormatContext context) {
        Line content = new Line(UTF_8);
        return (line, row) -> {
            int limit = Math.min(line.end(), line.start() + LONGEST_PREFIX);
            Matcher prefix = Bytes.indexOf(line.bytes(), line.start(), limit, '|') < limit
                    ? PREFIX.matcher(line.asBytesOfText(LONGEST_PREFIX))
                    : null;
            if (prefix == null || !prefix.lookingAt() || Levels.isName(prefix.group(1))) {
                return Failure.NOT_MINE;
            }
            int contentStart = line.start() + prefix.end();
            Failure failure = context.parseContent(
                    content.set(line.bytes(), contentStart, line.end(), line.isPlain())
                            .under(line.header()),
                    row,
                    prefix.group(2) == null ? null : ZoneOffset.UTC);
            if (failure != null) {
                return Envelopes.outside(failure, line, contentStart);
            }
            Envelopes.stamp(
                    row,
                    name(),
                    context.times,
                    line.bytes(),
                    line.start() + prefix.start(2),
                    line.start() + prefix.end(2));
            row.fields().put("container", Bytes.of(prefix.group(1)));
            return null;
        };
    }
}
