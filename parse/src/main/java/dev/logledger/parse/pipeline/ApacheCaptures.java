package dev.logledger.parse.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.field.PairMapper;
import dev.logledger.parse.formats.field.Pairs;
import dev.logledger.parse.formats.field.Pairs.Pair;
import dev.logledger.parse.formats.line.Escaping;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.time.Times;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import java.util.Collection;
import java.util.List;

/** Fills columns from the names that grok's Apache and syslog patterns capture. Not thread-safe. */
final class ApacheCaptures {
    private final PairMapper mapper;
    private final Pairs translated = new Pairs();
    private final Line line = new Line(UTF_8);

    ApacheCaptures(Times times) {
        mapper = new PairMapper(RowMapper.VOCABULARY, false, times);
    }

    /** Runs after the usual names have filled their columns, so those win. */
    void fillColumns(Pairs pairs, Row row, Collection<String> passedOver) {
        translated.clear();
        for (int i = 0; i < pairs.size(); i++) {
            Pair pair = pairs.get(i);
            if (pair.kind != Pairs.Kind.JSON && !passedOver.contains(pair.name)) {
                translate(pair, row);
            }
        }
        mapper.fillColumns(translated, row, List.of());
    }

    private void translate(Pair pair, Row row) {
        switch (pair.name) {
            case "response" -> translated.add("status", pair);
            case "rawrequest" -> addUnescaped("request", pair, 0);
            case "errormsg" -> translated.add("message", pair);
            case "logsource" -> translated.add("host", pair);
            case "referrer" -> unquote(Column.REFERRER, pair, row);
            case "agent" -> unquote(Column.USER_AGENT, pair, row);
            case "httpversion" -> translated.add("protocol", Bytes.of("HTTP/" + pair.text()), 0);
            // Applications use the last two names for other things, such as an id and a token.
            case "request" -> {
                if (row.has(Column.METHOD) || pair.text().startsWith("/")) {
                    addUnescaped("path", pair, 0);
                }
            }
            case "auth" -> {
                if (row.has(Column.METHOD) || row.has(Column.IP)) {
                    translated.add("user", pair);
                }
            }
            default -> {}
        }
    }

    /** The pattern {@code QS} captures the quotes too. */
    private void unquote(Column column, Pair pair, Row row) {
        String text = pair.text();
        if (text.length() > 1
                && text.startsWith("\"")
                && text.endsWith("\"")
                && row.has(column)
                && row.text(column).equals(text)) {
            row.remove(column);
            addUnescaped(column.label(), pair, 1);
        }
    }

    private void addUnescaped(String name, Pair pair, int margin) {
        line.view(pair.bytes, pair.from, pair.to);
        translated.add(name, Escaping.BACKSLASH.undo(line, pair.from + margin, pair.to - margin), 0);
    }
}
