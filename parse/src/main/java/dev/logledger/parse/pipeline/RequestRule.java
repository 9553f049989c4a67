package dev.logledger.parse.pipeline;

import dev.logledger.parse.formats.field.PairMapper;
import dev.logledger.parse.formats.field.Pairs;
import dev.logledger.parse.formats.field.RecordMapper;
import dev.logledger.parse.formats.field.Variables;
import dev.logledger.parse.formats.time.Times;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Decides whether a line that only a pipeline parsed is a request. It asks no format, because these rows must not change
 * with a format's version. Not thread-safe.
 */
public final class RequestRule {
    private final JsonMembers members = new JsonMembers();
    private final PairMapper names;

    public RequestRule(Times times) {
        names = new PairMapper(RowMapper.VOCABULARY.with(Variables.STATUS, "response"), false, times);
    }

    /** Fills {@code is_request}, unless the pipeline has. */
    public void apply(String text, Row row) {
        if (!row.has(Column.IS_REQUEST)) {
            row.setInteger(Column.IS_REQUEST, !row.has(Column.WAS_JSON) && isRequest(text, row) ? 1 : 0);
        }
    }

    private boolean isRequest(String text, Row row) {
        long parts = Stream.of(Column.IP, Column.METHOD, Column.PATH)
                .filter(row::has)
                .count();
        if (parts == 0 && !row.has(Column.STATUS)) {
            return false;
        }
        boolean hasProse = row.has(Column.LEVEL) || row.has(Column.MESSAGE);
        boolean fits = row.has(Column.STATUS) ? parts >= (hasProse ? 2 : 1) : parts == 3 && !hasProse;
        return members.ofText(text)
                .map(line -> isAccessLine(line) || (fits && hasExtracted(line, row)))
                .orElse(fits);
    }

    private boolean isAccessLine(Pairs line) {
        if (names.find(line, Column.STATUS, RecordMapper::isNumberOrDash) == null) {
            return false;
        }
        // Caddy logs its requests with a level and a message.
        Pairs.Pair logger = line.named("logger");
        if (logger != null && logger.text().startsWith("http.log.access")) {
            return true;
        }
        Set<Column> logged = names.offered(line);
        boolean hasLevel = logged.contains(Column.LEVEL);
        boolean hasMessage = logged.contains(Column.MESSAGE);
        return logged.contains(Column.IP)
                ? (logged.contains(Column.METHOD) || logged.contains(Column.PATH)) && !(hasLevel && hasMessage)
                : logged.contains(Column.METHOD) && !hasLevel && !hasMessage;
    }

    /** Whether the pipeline made the status or the method itself, and did not just pass them on. */
    private boolean hasExtracted(Pairs line, Row row) {
        return (row.has(Column.STATUS) && names.find(line, Column.STATUS, RecordMapper::isNumberOrDash) == null)
                || (row.has(Column.METHOD) && !names.offered(line).contains(Column.METHOD));
    }
}
