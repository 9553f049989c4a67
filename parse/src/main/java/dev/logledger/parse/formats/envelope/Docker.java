package dev.logledger.parse.formats.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.field.JsonPairs;
import dev.logledger.parse.formats.field.Pairs;
import dev.logledger.parse.formats.field.Pairs.Pair;
import dev.logledger.parse.formats.line.Line;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Docker's json-file driver. */
public final class Docker implements ContainerFormat {
    private static final About ABOUT = new About(
            "docker",
            2,
            Kind.ENVELOPE,
            "Docker's json-file driver",
            "{\"log\":\"Payment retried\\n\",\"stream\":\"stderr\",\"time\":\"2024-05-12T14:22:01.5Z\"}");
    private static final byte[] LOG_FIRST = Bytes.of("{\"log\"");
    private static final byte[] TIME_FIRST = Bytes.of("{\"time\"");
    private static final byte[] STREAM = Bytes.of("\"stream\"");
    private static final List<byte[]> OTHER_FIRSTS =
            List.of(Bytes.of("{\"stream\""), TIME_FIRST, Bytes.of("{\"attrs\""));
    private static final byte[] LOG = Bytes.of("\"log\"");

    @Override
    public About about() {
        return ABOUT;
    }

    @Override
    public Opener newOpener() {
        Line line = new Line(UTF_8);
        JsonPairs json = new JsonPairs();
        return (bytes, from, to) -> {
            boolean likely = Bytes.startsWith(bytes, from, to, LOG_FIRST)
                    || (from < to && bytes[from] == '{' && mayHaveOtherOrder(bytes, from, to));
            return likely && json.read(line.set(bytes, from, to, false)) == null ? open(json.pairs) : null;
        };
    }

    /** Tools that rewrite the file may sort its keys. */
    private static boolean mayHaveOtherOrder(byte[] bytes, int from, int to) {
        for (byte[] first : OTHER_FIRSTS) {
            if (Bytes.startsWith(bytes, from, to, first)) {
                int second = Bytes.skip(bytes, Math.min(to, Bytes.indexOf(bytes, from, to, ',') + 1), to, ' ');
                return first != TIME_FIRST
                        || Bytes.startsWith(bytes, second, to, LOG)
                        || Bytes.startsWith(bytes, second, to, STREAM);
            }
        }
        return false;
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
