package dev.logledger.parse.formats.request;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.FormatContext;
import dev.logledger.parse.formats.field.JsonPairs;
import dev.logledger.parse.formats.field.NestedRequest;
import dev.logledger.parse.formats.field.Pairs;
import dev.logledger.parse.formats.field.RecordMapper;
import dev.logledger.parse.formats.field.RequestNames;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.line.LineParser;
import dev.logledger.parse.formats.line.Signature;
import dev.logledger.parse.row.Column;
import java.util.Set;
import java.util.stream.IntStream;

/** Requests as JSON, flat or nested, under nginx's names or the ones that people usually give them. */
public final class NginxJson implements Format {
    private static final About ABOUT = new About(
            "nginx_json",
            3,
            Kind.REQUESTS,
            "nginx, or another server, logging JSON",
            "{\"time_iso8601\":\"2024-05-12T14:22:01+00:00\",\"remote_addr\":\"192.0.2.1\",\"request\":\"GET /docs?page=2 HTTP/1.1\",\"status\":200,\"body_bytes_sent\":5123,\"request_time\":0.012}");

    private static final int LONGEST_INSPECTED_PATH = 200;
    private static final byte[] STATUS = Bytes.of("tatus");
    private static final byte[] METHOD = Bytes.of("ethod");
    private static final Set<String> CLIENT_OBJECTS = Set.of("client", "source", "remote", "headers", "requestHeaders");

    @Override
    public About about() {
        return ABOUT;
    }

    @Override
    public Signature signature() {
        return Signature.startingWith("{");
    }

    @Override
    public boolean mayTakeJson(Line line, FormatContext context) {
        return mayNameStatus(line, context.json.pairs, "");
    }

    /** A nested value goes by its dotted path or by any end of that, and a nested list of headers may give any name. */
    private static boolean mayNameStatus(Line line, Pairs members, String prefix) {
        for (int i = 0; i < members.size(); i++) {
            Pairs.Pair member = members.get(i);
            String path = prefix + member.name;
            boolean isList = member.kind == Pairs.Kind.JSON && member.bytes[member.from] == '[';
            if (path.length() > LONGEST_INSPECTED_PATH || endsWithNameOfStatus(path) || (isList && !prefix.isEmpty())) {
                return true;
            }
            if (member.isObject()) {
                Pairs nested = new Pairs();
                JsonPairs.readNested(line, member, nested);
                if (mayNameStatus(line, nested, path + ".")) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean endsWithNameOfStatus(String path) {
        return IntStream.range(0, path.length())
                .filter(start -> start == 0 || path.charAt(start - 1) == '.')
                .mapToObj(start -> RequestNames.VOCABULARY.term(path.substring(start)))
                .anyMatch(term -> term != null && term.variable().column() == Column.STATUS);
    }

    @Override
    public LineParser newParser(FormatContext context) {
        RecordMapper mapper = new RecordMapper(RequestNames.VOCABULARY, context.times);
        NestedRequest nested = new NestedRequest(mapper);
        return (line, row) -> {
            Failure failure = context.json.read(line);
            if (failure != null) {
                return failure;
            }
            Pairs pairs = nestsStatus(context.json.pairs) || nestsClient(context.json.pairs)
                    ? context.json.flattened(line)
                    : context.json.pairs;
            pairs = mapper.isRequest(pairs) ? pairs : nested.find(pairs);
            if (pairs == null) {
                return Failure.NOT_MINE;
            }
            failure = mapper.fillRequest(pairs, line, row);
            return failure != null && mapper.hasLevelOrMessage(pairs) ? Failure.NOT_MINE : failure;
        };
    }

    /** Nested objects are opened only if they may hold a status or a method, since most lines of applications have none. */
    private static boolean nestsStatus(Pairs pairs) {
        for (int i = 0; i < pairs.size(); i++) {
            Pairs.Pair pair = pairs.get(i);
            if (pair.isObject()
                    && (Bytes.indexOf(pair.bytes, pair.from, pair.to, STATUS) < pair.to
                            || Bytes.indexOf(pair.bytes, pair.from, pair.to, METHOD) < pair.to)) {
                return true;
            }
        }
        return false;
    }

    /** Whether a record that has a status at its top level has an object that may hold the client's address or headers. */
    private static boolean nestsClient(Pairs pairs) {
        boolean hasClient = false;
        for (int i = 0; i < pairs.size(); i++) {
            hasClient |= pairs.get(i).isObject() && CLIENT_OBJECTS.contains(pairs.get(i).name);
        }
        for (int i = 0; hasClient && i < pairs.size(); i++) {
            if (pairs.get(i).name.contains("tatus")) {
                return true;
            }
        }
        return false;
    }
}
