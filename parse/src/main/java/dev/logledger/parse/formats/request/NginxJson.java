package dev.logledger.parse.formats.request;

import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.FormatContext;
import dev.logledger.parse.formats.field.PairMapper;
import dev.logledger.parse.formats.field.Pairs;
import dev.logledger.parse.formats.field.Vocabulary;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.LineParser;
import dev.logledger.parse.row.Column;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

/** Requests as JSON, under nginx's names or the ones that people usually give them. */
public final class NginxJson implements Format {
    private static final About ABOUT = new About(
            "nginx_json",
            1,
            Kind.REQUESTS,
            "nginx, or another server, logging JSON",
            "{\"time_iso8601\":\"2024-05-12T14:22:01+00:00\",\"remote_addr\":\"192.0.2.1\",\"request\":\"GET /docs?page=2 HTTP/1.1\",\"status\":200,\"body_bytes_sent\":5123,\"request_time\":0.012}");

    private static final Set<Column> ENTRY = EnumSet.of(Column.LEVEL, Column.MESSAGE);

    @Override
    public About about() {
        return ABOUT;
    }

    @Override
    public LineParser newParser(FormatContext context) {
        PairMapper mapper = new PairMapper(Vocabulary.WEB, true, context.times);
        PairMapper application = new PairMapper(Vocabulary.APPLICATION, false, context.times);
        Pairs pairs = context.json.pairs;
        return (line, row) -> {
            Failure failure = context.json.read(line);
            if (failure != null || !isRequest(pairs, mapper, application)) {
                return failure != null ? failure : Failure.NOT_MINE;
            }
            failure = mapper.fill(pairs, line, row);
            return failure != null && application.offered(pairs).contains(Column.LEVEL) ? Failure.NOT_MINE : failure;
        };
    }

    /** Whether the pairs are a request, and not an application's entry that mentions one or has a non-HTTP status. */
    static boolean isRequest(Pairs pairs, PairMapper web, PairMapper application) {
        if (!web.hasNumber(pairs, Column.STATUS)) {
            return false;
        }
        Set<Column> offered = web.offered(pairs);
        Set<Column> ofEntry = application.offered(pairs);
        return (offered.contains(Column.METHOD) || (offered.contains(Column.PATH) && offered.contains(Column.IP)))
                && (offered.contains(Column.IP) ? !ofEntry.containsAll(ENTRY) : Collections.disjoint(ofEntry, ENTRY));
    }
}
