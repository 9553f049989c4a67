package dev.logledger.parse.formats.application;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.FormatContext;
import dev.logledger.parse.formats.field.JsonPairs;
import dev.logledger.parse.formats.field.PairMapper;
import dev.logledger.parse.formats.field.Pairs;
import dev.logledger.parse.formats.field.Pairs.Pair;
import dev.logledger.parse.formats.field.Variables;
import dev.logledger.parse.formats.field.Vocabulary;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.line.LineParser;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** An application's entries as JSON objects. */
public final class JsonLines implements Format {
    private static final About ABOUT = new About(
            "json",
            1,
            Kind.APPLICATION,
            "JSON lines, as from pino, bunyan, zap, logstash or journald",
            "{\"time\":\"2024-05-12T14:22:01.500Z\",\"level\":\"warn\",\"msg\":\"Payment retried\",\"order\":{\"id\":1042}}");

    private static final Vocabulary JOURNALD =
            Vocabulary.APPLICATION.with(Variables.LEVEL, "PRIORITY").with(Variables.HOST, "_HOSTNAME");

    @Override
    public About about() {
        return ABOUT;
    }

    @Override
    public LineParser newParser(FormatContext context) {
        PairMapper mapper = new PairMapper(Vocabulary.APPLICATION, false, context.times);
        PairMapper journald = new PairMapper(JOURNALD, false, context.times);
        Pairs pairs = context.json.pairs;
        Pairs nested = new Pairs();
        return (line, row) -> {
            Failure failure = context.json.read(line);
            if (failure != null) {
                return failure;
            }
            row.setInteger(Column.WAS_JSON, 1);
            failure = (pairs.named("PRIORITY") != null || pairs.named("__REALTIME_TIMESTAMP") != null
                            ? journald
                            : mapper)
                    .fill(pairs, line, row);
            if (!row.has(Column.LEVEL)) {
                // ECS nests its level under "log", and old logstash everything under "@fields".
                copyNested(line, pairs.named("log"), nested, row);
                copyNested(line, pairs.named("@fields"), nested, row);
            }
            return failure;
        };
    }

    private static void copyNested(Line line, @Nullable Pair object, Pairs nested, Row row) {
        if (object == null || !object.isObject()) {
            return;
        }
        JsonPairs.readNested(line, object, nested);
        for (int i = 0; i < nested.size(); i++) {
            Pair pair = nested.get(i);
            Vocabulary.Term term = pair.kind == Pairs.Kind.TEXT ? Vocabulary.APPLICATION.term(pair.name) : null;
            Column column = term == null ? null : term.variable().column();
            if (column != null && column != Column.TIMESTAMP && !row.has(column)) {
                row.setText(
                        column, Bytes.of(column == Column.LEVEL ? pair.text().toLowerCase(Locale.ROOT) : pair.text()));
            }
        }
    }
}
