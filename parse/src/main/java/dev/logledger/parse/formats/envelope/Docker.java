package dev.logledger.parse.formats.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.field.JsonPairs;
import dev.logledger.parse.formats.field.Pairs;
import dev.logledger.parse.formats.field.Pairs.Pair;
import dev.logledger.parse.formats.line.Line;
import org.jspecify.annotations.Nullable;

/** Docker's json-file driver. */
public final class Docker implements ContainerFormat {
    private static final About ABOUT = new About(
            "docker",
            1,
            Kind.ENVELOPE,
            "Docker's json-file driver",
            "{\"log\":\"Payment retried\\n\",\"stream\":\"stderr\",\"time\":\"2024-05-12T14:22:01.5Z\"}");
    private static final byte[] LOG_FIRST = Bytes.of("{\"log\"");
    private static final byte[] STREAM_FIRST = Bytes.of("{\"stream\"");

    @Override
    public About about() {
        return ABOUT;
    }

    @Override
    public Opener newOpener() {
        Line line = new Line(UTF_8);
        JsonPairs json = new JsonPairs();
        return (bytes, from, to) -> {
            boolean likely =
                    Bytes.startsWith(bytes, from, to, LOG_FIRST) || Bytes.startsWith(bytes, from, to, STREAM_FIRST);
            return likely && json.read(line.set(bytes, from, to, false)) == null ? open(json.pairs) : null;
        };
    }

    private static @Nullable ContainerLine open(Pairs pairs) {
        Pair log = pairs.named("log");
        Pair stream = pairs.named("stream");
        Pair time = pairs.named("time");
        Pair attributes = pairs.named("attrs");
        if (log == null
                || stream == null
                || time == null
                || log.kind != Pairs.Kind.TEXT
                || pairs.size() != (attributes == null ? 3 : 4)) {
            return null;
        }
        boolean whole = log.to > log.from && log.bytes[log.to - 1] == '\n';
        int end = whole ? log.to - 1 : log.to;
        end -= whole && end > log.from && log.bytes[end - 1] == '\r' ? 1 : 0;
        return new ContainerLine(
                ABOUT.name(),
                stream.text(),
                Bytes.of(time.text()),
                log.bytes,
                log.from,
                end,
                true,
                !whole && end > log.from,
                attributes != null && attributes.isObject() ? Bytes.of(attributes.text()) : null);
    }
}
