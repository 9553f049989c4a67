package dev.logledger.parse.formats.request;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.FormatContext;
import dev.logledger.parse.formats.envelope.Envelopes;
import dev.logledger.parse.formats.field.Filling;
import dev.logledger.parse.formats.field.JsonPairs;
import dev.logledger.parse.formats.field.PairMapper;
import dev.logledger.parse.formats.field.Pairs;
import dev.logledger.parse.formats.field.Pairs.Pair;
import dev.logledger.parse.formats.field.Variable;
import dev.logledger.parse.formats.field.Variables;
import dev.logledger.parse.formats.field.Vocabulary;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.line.LineParser;
import dev.logledger.parse.formats.line.Signature;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import dev.logledger.parse.text.Json;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Caddy's JSON access log. */
public final class Caddy implements Format {
    private static final About ABOUT = new About(
            "caddy",
            2,
            Kind.REQUESTS,
            "Caddy's access log",
            "{\"level\":\"info\",\"ts\":1715523721.5,\"logger\":\"http.log.access\",\"msg\":\"handled request\",\"request\":{\"remote_ip\":\"192.0.2.1\",\"proto\":\"HTTP/1.1\",\"method\":\"GET\",\"host\":\"example.com\",\"uri\":\"/docs?page=2\",\"headers\":{\"User-Agent\":[\"curl/8.5.0\"]}},\"duration\":0.012,\"size\":5123,\"status\":200}");
    private static final byte UNIX_SOCKET = '@';
    private static final byte[] CONSOLE_LOGGER = Bytes.of("\thttp.log.access");
    private static final byte[] CONSOLE_FIELDS = Bytes.of("\t{");

    /** A whole number below the first is no request in nanoseconds, and one above the second hardly one in milliseconds. */
    private static final int FEWEST_NANOSECONDS = 5000;

    private static final int MOST_MILLISECONDS = 600_000;
    private static final List<String> HEADERS = List.of("User-Agent", "Referer", "X-Forwarded-For");
    /** client_ip reflects Caddy's own trusted proxies, so it stays in {@code fields} and does not fill {@code ip}. */
    private static final Vocabulary VOCABULARY = Vocabulary.EMPTY
            .with(Variables.CLIENT.onlyIf((bytes, from, to) -> bytes[from] != UNIX_SOCKET), "remote_ip remote_addr")
            .with(Variables.USER, "user_id")
            .with(Variables.TIME, "ts")
            .with(Variables.METHOD, "method")
            .with(Variables.TARGET, "uri")
            .with(Variables.PROTOCOL, "proto")
            .with(Variables.HOST, "host")
            .with(Variables.STATUS, "status")
            .with(Variables.BYTE_COUNT, "size")
            .with(new Variable(Variable.Shape.WORD, "a duration", Column.DURATION_MS, Caddy::duration), "duration")
            .with(Variables.AGENT, "User-Agent")
            .with(Variables.REFERRER, "Referer")
            .withForwardedFor("X-Forwarded-For");

    @Override
    public About about() {
        return ABOUT;
    }

    @Override
    public Signature signature() {
        return Signature.startingWith("{" + Signature.DIGITS);
    }

    @Override
    public boolean mayTakeJson(Line line, FormatContext context) {
        return context.json.pairs.named("request") != null;
    }

    @Override
    public LineParser newParser(FormatContext context) {
        PairMapper mapper = new PairMapper(VOCABULARY, true, context.times);
        Pairs flat = Pairs.namedByRecord();
        Pairs nested = new Pairs();
        Line converted = new Line(UTF_8);
        LineParser json = (line, row) -> {
            Failure failure = context.json.read(line);
            if (failure != null || !isAccess(context.json.pairs)) {
                return failure != null ? failure : Failure.NOT_MINE;
            }
            flatten(line, context.json.pairs, nested, flat);
            ZoneId before = context.times.defineZone(context.zoneGiven ? null : ZoneOffset.UTC);
            failure = flat.size() > Pairs.MOST ? Pairs.tooMany(line, line.start()) : mapper.fill(flat, line, row);
            context.times.defineZone(before);
            Row.Mapped mapped = row.mapped();
            if (mapped != null) {
                List<String> ofRequest = IntStream.range(context.json.pairs.size() - 1, flat.size())
                        .mapToObj(i -> flat.get(i).name)
                        .toList();
                row.setMapped(mapped.withGroups(Map.of("request", ofRequest, "headers", HEADERS)));
            }
            return failure;
        };
        return (line, row) ->
                line.bytes()[line.start()] == '{' ? json.parse(line, row) : readConsole(line, converted, json, row);
    }

    /** Reads the console encoding, which has the time, level, logger and message before the JSON, between tabs. */
    private static @Nullable Failure readConsole(Line line, Line converted, LineParser json, Row row) {
        if ((line.marks() & Signature.markOf('\t')) == 0) {
            return Failure.NOT_MINE;
        }
        int logger = Bytes.indexOf(line.bytes(), line.start(), line.end(), CONSOLE_LOGGER);
        int fields = Bytes.indexOf(line.bytes(), logger, line.end(), CONSOLE_FIELDS);
        String[] prefix = fields == line.end()
                ? new String[0]
                : line.text(line.start(), fields).split("\t");
        if (prefix.length != 4) {
            return Failure.NOT_MINE;
        }
        String head = Json.write(
                new TreeMap<>(Map.of("ts", prefix[0], "level", prefix[1], "logger", prefix[2], "msg", prefix[3])));
        byte[] whole = Bytes.of(
                head.substring(0, head.length() - 1) + "," + line.text(fields + CONSOLE_FIELDS.length, line.end()));
        Failure failure = json.parse(converted.set(whole, 0, whole.length, false), row);
        return failure == null || failure == Failure.NOT_MINE ? failure : Envelopes.outside(failure, line, fields + 1);
    }

    /** Seconds always have a fraction. Caddy's other numbers are whole, and their size tells their unit. */
    private static Variable.FillResult duration(Filling filling, int from, int to) {
        long whole = Bytes.parseDigits(filling.bytes(), from, to);
        if (whole >= FEWEST_NANOSECONDS && whole <= MOST_MILLISECONDS) {
            return Variable.FillResult.MISPLACED;
        }
        Variable unit = whole < 0
                ? Variables.SECONDS
                : whole < FEWEST_NANOSECONDS ? Variables.MILLISECONDS : Variables.NANOSECONDS;
        return unit.filler().fill(filling, from, to);
    }

    /** Whether this is an access entry. Caddy's error entries include the request too, and would count it twice. */
    private static boolean isAccess(Pairs pairs) {
        Pair request = pairs.named("request");
        if (request == null || !request.isObject() || pairs.named("status") == null || pairs.named("ts") == null) {
            return false;
        }
        Pair logger = pairs.named("logger");
        return logger == null
                ? pairs.named("resp_headers") != null
                : logger.text().startsWith("http.log.access");
    }

    private static void flatten(Line line, Pairs top, Pairs nested, Pairs flat) {
        flat.clear();
        for (int i = 0; i < top.size(); i++) {
            if (!top.get(i).name.equals("request")) {
                flat.add(top.get(i).name, top.get(i));
            }
        }
        JsonPairs.readNested(line, requireNonNull(top.named("request")), nested);
        for (int i = 0; i < nested.size(); i++) {
            flat.add(nested.get(i).name, nested.get(i));
        }
        Pair headers = flat.named("headers");
        if (headers != null && headers.isObject()) {
            JsonPairs.readNested(line, headers, nested);
            for (String name : HEADERS) {
                Pair values = nested.named(name);
                if (values != null) {
                    flat.add(name, Bytes.of(String.join(", ", JsonPairs.scalars(values))), headers.position);
                }
            }
        }
    }
}
