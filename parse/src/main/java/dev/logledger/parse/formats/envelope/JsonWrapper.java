package dev.logledger.parse.formats.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.FormatContext;
import dev.logledger.parse.formats.field.Levels;
import dev.logledger.parse.formats.field.NameTest;
import dev.logledger.parse.formats.field.PairMapper;
import dev.logledger.parse.formats.field.Pairs;
import dev.logledger.parse.formats.field.Vocabulary;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.line.LineParser;
import dev.logledger.parse.formats.line.Signature;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.FormatId;
import dev.logledger.parse.row.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object that a collector has put around a line. It is opened if the line is of a known format. Around other
 * text, the object is an entry like any other.
 *
 * @param contentKeys the keys that may hold the line
 * @param ownKeys keys of which the collector writes at least one
 */
public record JsonWrapper(About about, List<String> contentKeys, List<String> ownKeys) implements Format {
    public static final Format JOURNALD = new JsonWrapper(
            new About(
                    "journald",
                    1,
                    Kind.ENVELOPE,
                    "journalctl -o json, around a line of a known format",
                    "{\"__REALTIME_TIMESTAMP\":\"1715523721500000\",\"PRIORITY\":\"6\",\"_HOSTNAME\":\"web1\",\"MESSAGE\":\"level=warn msg=retried\"}"),
            List.of("MESSAGE"),
            List.of("__REALTIME_TIMESTAMP", "_TRANSPORT"));

    public static final Format COLLECTOR = new JsonWrapper(
            new About(
                    "collector",
                    1,
                    Kind.ENVELOPE,
                    "Fluentd, Fluent Bit, Vector, CloudWatch or Cloud Logging, around a line of a known format",
                    "{\"time\":\"2024-05-12T14:22:01.5Z\",\"container_name\":\"web\",\"log\":\"level=warn msg=retried\"}"),
            List.of("log", "textPayload", "message"),
            List.of(
                    "kubernetes",
                    "container_id",
                    "container_name",
                    "stream",
                    "insertId",
                    "ingestionTime",
                    "logStreamName",
                    "source_type"));

    @Override
    public Signature signature() {
        return Signature.startingWith("{");
    }

    @Override
    public boolean mayTakeJson(Line line, FormatContext context) {
        return new NameTest(ownKeys).holdsFor(context.json.pairs);
    }

    @Override
    public LineParser newParser(FormatContext context) {
        Line content = new Line(UTF_8);
        Row outer = new Row();
        PairMapper mapper = new PairMapper(Vocabulary.APPLICATION, false, context.times);
        Pairs pairs = context.json.pairs;
        NameTest hasOwnKey = new NameTest(ownKeys);
        return (line, row) -> {
            // A pipeline is written for the keys that its user sees in the file.
            Pairs.Pair inner = row.keepsMapped() || context.json.read(line) != null || !hasOwnKey.holdsFor(pairs)
                    ? null
                    : contentOf(pairs);
            if (inner == null) {
                return Failure.NOT_MINE;
            }
            int end = inner.to > inner.from && inner.bytes[inner.to - 1] == '\n' ? inner.to - 1 : inner.to;
            if (context.parseContent(content.set(inner.bytes, inner.from, end, false), row, null) != null
                    || row.format().equals(FormatId.TEXT)) {
                return Failure.NOT_MINE;
            }
            outer.clear();
            mapper.fillColumns(pairs, outer, List.of(inner.name));
            addOuterValues(pairs, inner, outer, row);
            row.setFormat(row.format().inside(name()));
            return null;
        };
    }

    private Pairs.@Nullable Pair contentOf(Pairs pairs) {
        return contentKeys.stream()
                .map(pairs::named)
                .filter(pair -> pair != null && pair.kind == Pairs.Kind.TEXT)
                .findFirst()
                .orElse(null);
    }

    private static void addOuterValues(Pairs pairs, Pairs.Pair inner, Row outer, Row row) {
        if (!row.has(Column.TIMESTAMP) && outer.has(Column.TIMESTAMP)) {
            row.setTime(outer.epochSecond(), Bytes.of(outer.text(Column.TIMESTAMP)));
            if (outer.has(Column.NANOS)) {
                row.setInteger(Column.NANOS, outer.integer(Column.NANOS));
            }
        }
        if (!row.isRequest() && !Levels.isKnown(row) && outer.has(Column.LEVEL)) {
            row.setText(Column.LEVEL, Bytes.of(outer.text(Column.LEVEL)));
        }
        if (!row.isRequest() && !row.has(Column.HOST) && pairs.named("_HOSTNAME") != null) {
            row.setText(Column.HOST, Bytes.of(pairs.textOf("_HOSTNAME")));
        }
        for (int i = 0; i < pairs.size(); i++) {
            Pairs.Pair pair = pairs.get(i);
            if (pair != inner && pair.kind == Pairs.Kind.TEXT) {
                row.fields().put(pair.name, pair.bytes, pair.from, pair.to);
            } else if (pair != inner) {
                row.fields().putJson(pair.name, pair.bytes, pair.from, pair.to);
            }
        }
    }
}
