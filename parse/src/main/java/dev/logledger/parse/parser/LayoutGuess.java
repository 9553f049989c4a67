package dev.logledger.parse.parser;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.DetectedFormats;
import dev.logledger.parse.formats.field.Clients;
import dev.logledger.parse.formats.field.Vocabulary;
import dev.logledger.parse.formats.time.Times;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.row.Remark;
import dev.logledger.parse.row.Tally;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Works out a {@code --log-format} from lines that no format took. */
public final class LayoutGuess {
    private static final int LONGEST_LINE = 8192;
    private static final String QUOTED = "\"(?:[^\"\\\\]++|\\\\.)*+\"";
    private static final Pattern KEY = Pattern.compile("([A-Za-z_][\\w-]{0,40})=");
    private static final Pattern ENCLOSED = Pattern.compile(QUOTED + "|\\[[^]]*+]");
    /** A request, a list, or a word. */
    private static final Pattern SPACED_VALUE =
            Pattern.compile("[A-Z]{3,} \\S++ HTTP/[\\d.]++|(?:\\S*[^\\s,], |\\S++ : ){0,20}\\S*+");

    /** For each variable, a test that its values must pass, in the order in which variables are assigned. */
    private static final Map<String, Predicate<String>> MEANINGS = meanings();

    /** {@code literals} has one more element than {@code values}. */
    private record SplitLine(List<String> literals, List<String> values) {}

    private static final Map<String, String> USUAL_KEYS = Map.of(
            "uct",
            "upstream_connect_time",
            "uht",
            "upstream_header_time",
            "urt",
            "upstream_response_time",
            "ua",
            "upstream_addr",
            "us",
            "upstream_status",
            "cs",
            "upstream_cache_status",
            "xff",
            "http_x_forwarded_for");

    private LayoutGuess() {}

    /** Returns a key that lines of one layout share: their literal text, and the positions of their times. */
    public static String shapeOf(byte[] line) {
        SplitLine split = split(line);
        return String.join("$", split.literals)
                + split.values.stream().map(value -> isTime(value) ? "t" : "").collect(Collectors.joining(","));
    }

    /** Guesses a layout for lines of one shape, if they hold a request or a status. Check it with {@link #parser}. */
    public static Optional<String> of(List<byte[]> lines) {
        List<SplitLine> splits = lines.stream().map(LayoutGuess::split).toList();
        List<String> literals = splits.get(0).literals;
        String[] names = new String[literals.size() - 1];
        MEANINGS.forEach((name, fits) -> {
            int first = name.equals("body_bytes_sent") ? Arrays.asList(names).indexOf("status") + 1 : 0;
            IntStream.range(first, names.length)
                    .filter(i -> names[i] == null
                            && mostFit(splits, i, fits)
                            && (!name.equals("body_bytes_sent") || (first > 0 && !repeats(splits, i, first - 1))))
                    .findFirst()
                    .ifPresent(i -> names[i] = name);
        });
        List<String> named = Arrays.asList(names);
        int agent = named.indexOf("http_user_agent");
        if (agent > 0
                && names[agent - 1] == null
                && !named.contains("http_referer")
                && literals.get(agent - 1).endsWith("\"")
                && (isAlwaysAbsent(splits, agent - 1)
                        || splits.stream()
                                .anyMatch(split -> split.values.get(agent - 1).contains("://")))) {
            names[agent - 1] = "http_referer";
        }
        nameByPlace(splits, names);
        nameByKey(literals, names);
        boolean telling = named.contains("request") || named.contains("status");
        return telling
                        && !String.join("", literals).contains("$")
                        && !(literals.get(0) + splits.get(0).values.get(0)).startsWith("{")
                ? Optional.of(template(literals, names))
                : Optional.empty();
    }

    /** Returns a test of whether a line parses in that layout with no extra fields. */
    public static Predicate<byte[]> parser(String layout) {
        ChunkParser parser = new ChunkParser(
                new ParseSetup(ReadOptions.NONE.withLogFormat(layout), DetectedFormats.UNSEEN, ""), Instant.now());
        return line -> {
            Tally tally = new Tally();
            parser.parseAlone(line, 1, 0, tally);
            return tally.rows() == 1 && tally.count(Remark.EXTRA_FIELDS) == 0;
        };
    }

    /** Names the values that mostly are dashes, by where the usual layouts have them. */
    private static void nameByPlace(List<SplitLine> splits, String[] names) {
        List<String> named = Arrays.asList(names);
        List<String> literals = splits.get(0).literals;
        int client = named.indexOf("remote_addr");
        int time = Math.max(named.indexOf("time_local"), named.indexOf("time_iso8601"));
        if (client >= 0
                && time >= client + 3
                && names[time - 2] == null
                && names[time - 1] == null
                && (time == client + 3 || isAlwaysAbsent(splits, time - 2))) {
            names[time - 2] = "ident";
            names[time - 1] = "remote_user";
        }
        int afterAgent = named.indexOf("http_user_agent") + 1;
        if (afterAgent > 0
                && afterAgent < names.length
                && names[afterAgent] == null
                && literals.get(afterAgent).endsWith(" \"")
                && mostFit(splits, afterAgent, value -> Clients.looksForwarded(Bytes.of(value), 0, value.length()))) {
            names[afterAgent] = "http_x_forwarded_for";
        }
    }

    /** Names the values that stand behind a short key by that key. */
    private static void nameByKey(List<String> literals, String[] names) {
        List<String> named = Arrays.asList(names);
        for (int i = 0; i < names.length; i++) {
            Matcher key = KEY.matcher(literals.get(i));
            if (names[i] == null
                    && key.find()
                    && Vocabulary.NGINX.term(key.group(1)) == null
                    && key.group(1).matches("\\w{1,4}")) {
                String name = USUAL_KEYS.getOrDefault(key.group(1), key.group(1).toLowerCase(Locale.ROOT));
                names[i] = named.contains(name) ? null : name;
            }
        }
    }

    private static String template(List<String> literals, String[] names) {
        StringBuilder template = new StringBuilder(literals.get(0));
        for (int i = 0; i < names.length; i++) {
            template.append('$')
                    .append(names[i] != null ? names[i] : "field" + (i + 1))
                    .append(literals.get(i + 1));
        }
        return template.toString().replace("\t", "\\t");
    }

    private static boolean repeats(List<SplitLine> splits, int index, int earlier) {
        return splits.stream().allMatch(split -> split.values.get(index).equals(split.values.get(earlier)));
    }

    private static boolean isAlwaysAbsent(List<SplitLine> splits, int index) {
        return splits.stream().allMatch(split -> split.values.get(index).matches("-?"));
    }

    private static boolean mostFit(List<SplitLine> splits, int index, Predicate<String> fits) {
        List<String> values = splits.stream()
                .map(split -> split.values.get(index))
                .filter(value -> !value.isEmpty() && !value.equals("-"))
                .toList();
        return !values.isEmpty() && values.stream().filter(fits).count() * 10 >= values.size() * 8L;
    }

    /** Splits what a line holds inside any envelopes, as that is what a layout is applied to. */
    private static SplitLine split(byte[] whole) {
        byte[] line = EnvelopeContent.of(whole);
        String text = new String(line, 0, Math.min(line.length, LONGEST_LINE), ISO_8859_1).strip();
        char delimiter = delimiterOf(text);
        SplitLine split = new SplitLine(new ArrayList<>(), new ArrayList<>());
        int literalStart = 0;
        for (int at = 0; at <= text.length(); at++) {
            at = skipSpaces(text, at);
            Matcher match = KEY.matcher(text).region(at, text.length());
            at = match.lookingAt() ? match.end() : at;
            boolean enclosed =
                    match.usePattern(ENCLOSED).region(at, text.length()).lookingAt()
                            && (match.end() == text.length()
                                    || text.charAt(match.end()) == delimiter
                                    || text.charAt(match.end()) == ' ');
            int end = enclosed ? match.end() - 1 : valueEnd(text, at, delimiter);
            at += enclosed ? 1 : 0;
            split.literals.add(text.substring(literalStart, at));
            split.values.add(text.substring(at, end));
            literalStart = end;
            int next = text.indexOf(delimiter, end);
            at = next < 0 ? text.length() : next;
        }
        split.literals.add(text.substring(literalStart));
        return split;
    }

    private static int valueEnd(String text, int from, char delimiter) {
        if (delimiter != ' ') {
            int next = text.indexOf(delimiter, from);
            return from
                    + text.substring(from, next < 0 ? text.length() : next)
                            .stripTrailing()
                            .length();
        }
        int timeEnd = from + timeLength(text.substring(from, Math.min(text.length(), from + 60)));
        if (timeEnd > from && (timeEnd == text.length() || text.charAt(timeEnd) == ' ')) {
            return timeEnd;
        }
        Matcher value = SPACED_VALUE.matcher(text).region(from, text.length());
        return value.lookingAt() ? value.end() : from;
    }

    private static char delimiterOf(String text) {
        String outsideQuotes = ENCLOSED.matcher(text).replaceAll("").replaceAll("\\([^()]*\\)", "");
        return (char) "\t|;,"
                .chars()
                .filter(mark ->
                        outsideQuotes.chars().filter(each -> each == mark).count() >= (mark == ',' ? 4 : 3))
                .findFirst()
                .orElse(' ');
    }

    private static int skipSpaces(String text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) == ' ') {
            at++;
        }
        return at;
    }

    private static int timeLength(String text) {
        return new Times(ZoneOffset.UTC, Instant.EPOCH).scan(text.getBytes(ISO_8859_1), 0, text.length());
    }

    private static boolean isTime(String value) {
        return value.length() > 10 && timeLength(value) == value.length();
    }

    private static Map<String, Predicate<String>> meanings() {
        Map<String, Predicate<String>> meanings = new LinkedHashMap<>();
        meanings.put("time_iso8601", value -> isTime(value) && value.matches("\\d{4}.*"));
        meanings.put("time_local", LayoutGuess::isTime);
        meanings.put("msec", Pattern.compile("1\\d{9}(\\.\\d+|\\d{3})?").asMatchPredicate());
        meanings.put("request", Pattern.compile("[A-Z]+ (/.*|.* HTTP/[\\d.]+)").asMatchPredicate());
        meanings.put(
                "request_method",
                Pattern.compile("GET|POST|HEAD|PUT|DELETE|PATCH|OPTIONS").asMatchPredicate());
        meanings.put("request_uri", value -> value.startsWith("/"));
        meanings.put("server_protocol", value -> value.startsWith("HTTP/"));
        meanings.put(
                "remote_addr",
                value -> Clients.looksForwarded(Bytes.of(value), 0, value.length())
                        && !value.matches(".*,.*|[\\d.]+:(80|443|8080|8443)"));
        meanings.put(
                "status",
                Pattern.compile("[1-5][0-39]\\d|44[04]").asMatchPredicate().and(value -> !value.equals("443")));
        meanings.put("body_bytes_sent", Pattern.compile("\\d+").asMatchPredicate());
        meanings.put("request_time", Pattern.compile("\\d+\\.\\d{3}").asMatchPredicate());
        meanings.put("http_referer", Pattern.compile("https?://.*").asMatchPredicate());
        meanings.put(
                "http_user_agent", Pattern.compile("[A-Za-z][\\w .-]*/\\d.*").asMatchPredicate());
        meanings.put("host", Pattern.compile("[a-z0-9.-]+\\.[a-z]{2,}(:\\d+)?").asMatchPredicate());
        meanings.put(
                "upstream_response_time",
                Pattern.compile("\\d+\\.\\d{3}(, .*)?").asMatchPredicate());
        meanings.put(
                "upstream_addr",
                Pattern.compile("([\\d.]+:\\d+|unix:\\S+)(, .*)?").asMatchPredicate());

        meanings.put("scheme", Pattern.compile("https?").asMatchPredicate());
        meanings.put("ssl_protocol", Pattern.compile("TLSv1(\\.\\d)?").asMatchPredicate());
        meanings.put("ssl_cipher", Pattern.compile("(TLS_|ECDHE-|DHE-)[\\w-]+").asMatchPredicate());
        meanings.put(
                "upstream_cache_status",
                Pattern.compile("HIT|MISS|BYPASS|EXPIRED|STALE|UPDATING|REVALIDATED")
                        .asMatchPredicate());
        meanings.put("request_id", Pattern.compile("\\p{XDigit}{32}").asMatchPredicate());
        return meanings;
    }
}
