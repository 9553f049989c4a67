package dev.logledger.bench;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded web traffic: skewed clients, pages and agents, a few awkward requests, and one line in a thousand cut off. */
final class Workload {
    private static final List<String> WORDS = List.of(
            "atlas", "brush", "cable", "drill", "easel", "flask", "glove", "hinge", "ink", "jar", "knife", "lens");
    private static final List<String> SYSTEMS = List.of(
            "Windows NT 10.0; Win64; x64",
            "Macintosh; Intel Mac OS X 10_15_7",
            "X11; Linux x86_64",
            "Linux; Android 15; K");
    private static final DateTimeFormatter LOCAL_TIME =
            DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss xx", Locale.ENGLISH);
    private static final OffsetDateTime START = OffsetDateTime.parse("2025-03-03T06:00:00+01:00");
    private static final int LINES_PER_SECOND = 25;

    /** How the same traffic is written. */
    enum Style {
        COMBINED("%s - - [%s] \"%s\" %d %d \"%s\" \"%s\""),
        /** See {@link #TIMED_DIRECTIVE}. */
        TIMED(COMBINED.pattern + " rt=0.%03d up=%s"),
        NGINX_JSON(
                "{\"remote_addr\":\"%s\",\"time_local\":\"%s\",\"request\":\"%s\",\"status\":%d,\"body_bytes_sent\":%d,\"http_referer\":\"%s\",\"http_user_agent\":\"%s\",\"request_time\":0.%03d,\"upstream_addr\":\"%s\"}"),
        APPLICATION_JSON(
                "{\"level\":\"info\",\"time\":\"%2$s\",\"msg\":\"served %3$s\",\"pid\":811,\"peer\":\"%1$s\",\"result\":{\"code\":%4$d,\"size\":%5$d},\"ms\":%8$d}"),
        /** See {@link #NESTED_PIPELINE}. */
        NESTED(
                "%2$s|%1$s|{\"request\":\"%3$s\",\"result\":\"%4$d;%5$d\",\"referer\":\"%6$s\",\"agent\":\"%7$s\"}|up=%9$s");

        private final String pattern;

        Style(String pattern) {
            this.pattern = pattern;
        }
    }

    static final String FALLBACK_PIPELINE = """
            pipeline:
              processors:
                - mapping: |
                    let text = content().string()
                    let parsed = $text.parse_json().catch(_ -> $text)
                    if $parsed.type() == "object" {
                      root = $parsed
                      root.was_json = true
                    } else {
                      root = {"message": $text, "was_json": false, "level": "unknown"}
                    }
            """;

    static final String COMBINED_DIRECTIVE =
            "$remote_addr - $remote_user [$time_local] \"$request\" $status $body_bytes_sent \"$http_referer\" \"$http_user_agent\"";
    static final String TIMED_DIRECTIVE = COMBINED_DIRECTIVE + " rt=$request_time up=$upstream_addr";

    /** Three levels: a split, JSON in one piece, and a split of one of its members. */
    static final String NESTED_PIPELINE = """
            {"processors": [{
              "type": "processor_split_delimiter", "detail": {"Delimiter": "|", "ExtractKeys": ["time", "ip", "body", "pair"]},
              "processors": [
                {"type": "processor_timeformat", "detail": {"SourceKey": "time", "TimeFormat": "%d/%b/%Y:%H:%M:%S %z"}},
                {"type": "processor_split_key_value", "detail": {"SourceKey": "pair", "KeepSource": false, "Delimiter": "="}},
                {"type": "processor_json", "detail": {"SourceKey": "body", "KeepSource": false}, "processors": [
                  {"type": "processor_fullregex", "detail":
                    {"SourceKey": "result", "KeepSource": false, "ExtractRegex": "([0-9]+);([0-9]+)", "ExtractKeys": ["status", "bytes"]}}]}]}]}
            """;

    private final SplittableRandom random;
    private final String[] clients;
    private final String[] pages;
    private final String[] agents;
    private long written;
    private String time = "";

    Workload(long seed) {
        random = new SplittableRandom(seed);
        clients = Stream.generate(this::client).limit(80_000).toArray(String[]::new);
        pages = IntStream.range(0, 40_000)
                .mapToObj(n -> "/" + any(WORDS) + "/" + any(WORDS) + "-" + n)
                .toArray(String[]::new);
        agents = Stream.generate(this::agent).limit(2500).toArray(String[]::new);
    }

    /** Writes the next lines, and returns how many of them are whole. */
    long write(Path file, int lines, Style style) throws IOException {
        long whole = 0;
        try (Writer out = Files.newBufferedWriter(file)) {
            for (int i = 0; i < lines; i++) {
                if (written % LINES_PER_SECOND == 0) {
                    time = LOCAL_TIME.format(START.plusSeconds((written + 1) / LINES_PER_SECOND));
                }
                out.write(nextLine(style));
                whole += isCut() ? 0 : 1;
            }
        }
        return whole;
    }

    /** The next lines, all with one time. */
    String combinedAt(String localTime, int lines) {
        time = localTime;
        return Stream.generate(() -> nextLine(Style.COMBINED)).limit(lines).collect(Collectors.joining());
    }

    String page() {
        return popular(pages);
    }

    String regularClient() {
        return popular(clients);
    }

    String usualAgent() {
        return popular(agents);
    }

    private String nextLine(Style style) {
        written++;
        String line = wholeLine(style);
        return (isCut() ? line.substring(0, random.nextInt(20, 60)) : line) + "\n";
    }

    private boolean isCut() {
        return written % 1000 == 500;
    }

    private String wholeLine(Style style) {
        int dice = random.nextInt(1000);
        String query = random.nextInt(4) == 0 ? "?find=" + any(WORDS) + "&session=" + random.nextInt(1 << 30) : "";
        String request =
                dice == 0 ? "\\x16\\x03\\x01" : (dice < 80 ? "POST " : "GET ") + popular(pages) + query + " HTTP/1.1";
        int status = dice == 0 ? 400 : dice < 12 ? 502 : dice < 60 ? 404 : dice < 130 ? 304 : 200;
        String referrer = random.nextInt(5) < 2 ? "-" : "https://example.org" + popular(pages);
        String agent = dice == 1 ? "Probe \\x22nightly\\x22" : popular(agents);
        return String.format(
                Locale.ROOT,
                style.pattern,
                popular(clients),
                time,
                request,
                status,
                random.nextInt(80_000),
                referrer,
                agent,
                random.nextInt(400),
                "10.1.0." + random.nextInt(8) + ":80");
    }

    private String client() {
        return random.nextInt(40) == 0
                ? "2001:db8::" + Integer.toHexString(random.nextInt(1 << 16))
                : "10." + random.nextInt(256) + "." + random.nextInt(256) + "." + random.nextInt(256);
    }

    private String agent() {
        return "Mozilla/5.0 (" + any(SYSTEMS) + ") AppleWebKit/537.36 (KHTML, like Gecko) Chrome/"
                + random.nextInt(110, 140) + ".0." + random.nextInt(5000, 7000) + "." + random.nextInt(200)
                + " Safari/537.36";
    }

    /** Early values are far likelier, as in real traffic. */
    private String popular(String[] values) {
        return values[(int) Math.pow(values.length, random.nextDouble()) - 1];
    }

    private String any(List<String> values) {
        return values.get(random.nextInt(values.size()));
    }
}
