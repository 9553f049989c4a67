package dev.logledger.parse.formats.request;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.FormatContext;
import dev.logledger.parse.formats.field.Addresses;
import dev.logledger.parse.formats.field.Clients;
import dev.logledger.parse.formats.field.Requests;
import dev.logledger.parse.formats.field.Variables;
import dev.logledger.parse.formats.line.Escaping;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.Failure.Cause;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.line.LineParser;
import dev.logledger.parse.formats.line.Signature;
import dev.logledger.parse.formats.time.Times;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** HAProxy's HTTP and TCP logs, its connection errors, and its default "Connect from" line. */
public final class Haproxy implements Format {
    private static final About ABOUT = new About(
            "haproxy",
            1,
            Kind.REQUESTS,
            "HAProxy's httplog, tcplog and connection errors",
            "192.0.2.1:50312 [12/May/2024:14:22:01.500] www~ app/web1 0/0/1/11/12 200 5123 - - ---- 3/3/0/1/0 0/0 \"GET /docs?page=2 HTTP/1.1\"");

    private static final Pattern START =
            Pattern.compile("(\\S{1,60}):(\\d{1,5}) \\[(\\d\\d/\\w{3}/\\d{4}:[\\d:.]{8,15})] ");
    private static final String CONNECTIONS = " (?<connections>\\d+/\\d+/\\d+/\\d+/\\+?\\d+) (?<queues>\\d+/\\d+)";
    private static final String ROUTE = "(?<frontend>\\S++) (?<backend>[^ /]++)/(?<server>\\S++) ";
    private static final Pattern HTTP = Pattern.compile(
            ROUTE
                    + "(?<timers>(?:-?\\d++/){4}\\+?(?<total>-?\\d{1,15})) (?<status>-?\\d++) \\+?(?<bytes>\\S++) (?<requestcookie>\\S++) (?<responsecookie>\\S++) (?<state>\\S{4})"
                    + CONNECTIONS
                    + " (?:\\{(?<requestheaders>[^}]*+)} )?(?:\\{(?<responseheaders>[^}]*+)} )?\"(?<request>[^\"]*+)(?<closed>\")?");
    private static final Pattern TCP = Pattern.compile(ROUTE
            + "(?<timers>(?:-?\\d++/){2}\\+?(?<total>-?\\d{1,15})) \\+?(?<bytes>\\S++) (?<state>\\S{2})" + CONNECTIONS);
    private static final Pattern ERROR = Pattern.compile("(?<frontend>[^ /]++)/(?<bind>\\S+): (?<message>.++)");
    private static final Pattern CONNECT =
            Pattern.compile("Connect from (\\S+):(\\d{1,5}) to (\\S+) \\((\\S+)/(HTTP|TCP)\\)");
    private static final Pattern SECOND_START = Pattern.compile(":\\d{1,5} \\[\\d\\d/\\w{3}/\\d{4}:");
    private static final byte[] CONNECT_FROM = Bytes.of("Connect from ");

    private static final int LINE_LIMIT = 1024;
    /** HAProxy's line limit includes the syslog header, which has been rewritten or removed by now. */
    private static final int HEADER_ROOM = 96;

    @Override
    public About about() {
        return ABOUT;
    }

    @Override
    public Signature signature() {
        return Signature.startingWith(Signature.LETTERS + Signature.DIGITS + ":[")
                .holding(":/");
    }

    @Override
    public boolean isAmongEntries() {
        return true;
    }

    @Override
    public LineParser newParser(FormatContext context) {
        return (line, row) -> {
            byte[] bytes = line.bytes();
            int space = Bytes.indexOf(bytes, line.start(), line.end(), ' ');
            if (Bytes.startsWith(bytes, line.start(), line.end(), CONNECT_FROM)) {
                return readConnect(line, row);
            }
            boolean hasPort = Addresses.portColon(bytes, line.start(), space) < space;
            return hasPort && space + 1 < line.end() && bytes[space + 1] == '['
                    ? new LineReader(line, row, context.times).read()
                    : Failure.NOT_MINE;
        };
    }

    private static @Nullable Failure readConnect(Line line, Row row) {
        Matcher connect = CONNECT.matcher(line.text(line.start(), Math.min(line.end(), line.start() + LINE_LIMIT)));
        byte[] client = Bytes.of(connect.matches() ? connect.group(1) : "");
        if (client.length == 0 || !Clients.fill(row, client, 0, client.length)) {
            return Failure.NOT_MINE;
        }
        List<String> names = List.of("remote_port", "destination", "frontend", "mode");
        IntStream.range(0, names.size()).forEach(i -> row.fields().put(names.get(i), Bytes.of(connect.group(i + 2))));
        return null;
    }

    /** Parses one line. Its text has one character per byte, so that regex positions are byte offsets. */
    private static final class LineReader {
        private final Line line;
        private final Row row;
        private final Times times;
        private final String text;
        private final Matcher match;

        LineReader(Line line, Row row, Times times) {
            this.line = line;
            this.row = row;
            this.times = times;
            text = line.asBytesOfText(Integer.MAX_VALUE);
            match = START.matcher(text);
        }

        @Nullable
        Failure read() {
            if (!match.lookingAt()) {
                return match.hitEnd() ? Failure.cut(line, "the time of the connection") : Failure.NOT_MINE;
            }
            int body = match.end();
            Matcher second = SECOND_START.matcher(text);
            if (text.indexOf('[', body) >= 0 && second.find(body)) {
                return Failure.certain(Cause.GLUED, line, at(second.start()), "one record");
            }
            if (!Clients.fill(row, line.bytes(), at(0), at(match.end(1)))) {
                return Failure.certain(Cause.INVALID, line, at(0), Variables.CLIENT.description());
            }
            if (times.scan(line.bytes(), at(match.start(3)), at(match.end(3))) < 0 || !times.fill(row)) {
                return Failure.certain(Cause.INVALID, line, at(match.start(3)), Variables.TIME.description());
            }
            row.fields().put("remote_port", line.bytes(), at(match.start(2)), at(match.end(2)));
            return readBody(body);
        }

        private @Nullable Failure readBody(int body) {
            boolean cut = false;
            for (Pattern pattern : List.of(HTTP, TCP, ERROR)) {
                if (match.usePattern(pattern).region(body, text.length()).lookingAt()) {
                    return pattern == ERROR ? readError() : readTraffic(pattern == HTTP);
                }
                cut |= match.hitEnd();
            }
            return cut
                    ? Failure.cut(line, "the rest of HAProxy's fields")
                    : new Failure(Cause.MISMATCH, at(body), at(body), "HAProxy's httplog or tcplog fields");
        }

        private @Nullable Failure readError() {
            put("frontend", "frontend");
            put("bind", "bind");
            row.setText(Column.MESSAGE, line.bytes(), at(match.start("message")), line.end());
            return null;
        }

        private @Nullable Failure readTraffic(boolean http) {
            long bytes = Bytes.parseDigits(line.bytes(), at(match.start("bytes")), at(match.end("bytes")));
            if (bytes < 0) {
                return Failure.certain(
                        Cause.INVALID, line, at(match.start("bytes")), Variables.BYTE_COUNT.description());
            }
            row.setInteger(Column.BYTES, bytes);
            if (!match.group("total").startsWith("-")) {
                row.setReal(Column.DURATION_MS, Long.parseLong(match.group("total")));
            }
            List.of("frontend", "backend", "server", "timers", "connections", "queues")
                    .forEach(name -> put(name, name));
            put("termination_state", "state");
            Failure failure = http ? readRequest() : null;
            if (failure == null && match.end() < text.length()) {
                if (text.charAt(match.end()) != ' ') {
                    return new Failure(Cause.MISMATCH, at(match.end()), at(match.end()), "the end of the line");
                }
                row.putExtra(line.bytes(), at(match.end() + 1), line.end());
            }
            return failure;
        }

        private @Nullable Failure readRequest() {
            if (!Requests.fillStatus(row, line.bytes(), at(match.start("status")), at(match.end("status")))) {
                return Failure.certain(Cause.INVALID, line, at(match.start("status")), Variables.STATUS.description());
            }
            boolean closed = match.group("closed") != null;
            // Limits other than the default are set in powers of two.
            int limit = Math.max(LINE_LIMIT, Integer.highestOneBit(text.length() - 1) * 2);
            if (!closed && text.length() < limit - HEADER_ROOM) {
                return Failure.cut(line, "'\"' after a request");
            }
            put("request_cookie", "requestcookie");
            put("response_cookie", "responsecookie");
            put("request_headers", "requestheaders");
            put("response_headers", "responseheaders");
            Requests.fill(row, line, at(match.start("request")), at(match.end("request")), Escaping.HASH);
            if (!closed || (!row.has(Column.PROTOCOL) && match.group("request").length() >= LINE_LIMIT - 1)) {
                row.fields().putJson("truncated", Bytes.of("true"), 0, "true".length());
            }
            return null;
        }

        private void put(String name, String group) {
            int from = at(match.start(group));
            int to = at(match.end(group));
            if (!Escaping.isAbsent(line.bytes(), from, to)) {
                Escaping.HASH.putField(row, name, line, from, to);
            }
        }

        private int at(int index) {
            return line.start() + index;
        }
    }
}
