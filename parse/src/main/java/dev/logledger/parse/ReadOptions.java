package dev.logledger.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.logledger.parse.assembly.RecordStart;
import dev.logledger.parse.detect.Formats;
import dev.logledger.parse.directive.Directive;
import dev.logledger.parse.directive.ServerConfig;
import dev.logledger.parse.format.Format;
import dev.logledger.parse.format.LayoutFormat;
import dev.logledger.parse.input.ConfigFiles;
import dev.logledger.parse.input.WideText;
import dev.logledger.parse.pipeline.Dialect;
import dev.logledger.parse.pipeline.Pipeline;
import dev.logledger.parse.text.Json;
import dev.logledger.parse.text.LogledgerException;
import dev.logledger.parse.text.Typography;
import dev.logledger.parse.value.TrustedProxies;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the user asked for input to be read. What was not asked for is absent, and has its default. Immutable. */
public final class ReadOptions {
    public static final ReadOptions NONE = new ReadOptions(Map.of());
    /** The format name that asks for detection. */
    public static final String DETECT = "auto";

    public static final int DEFAULT_MAX_LINE_BYTES = 1 << 20;
    public static final int HIGHEST_MAX_LINE_BYTES = 64 << 20;

    /** Names and directives, one on each line. */
    private static final String FORMATS = "formats";

    /** A config's text. Those that a replay added have a number after it. */
    private static final String PIPELINE = "pipeline";

    private static final String ENCODING = "encoding";
    private static final String ZONE = "tz";
    private static final String PROXIES = "trusted-proxies";
    private static final String MAX_LINE_BYTES = "max-line-bytes";
    /** A run meets the same few lists again in every file and chunk. */
    private static final Map<String, List<Format>> COMPILED = new ConcurrentHashMap<>();

    private static final Map<String, Pipeline> PIPELINES = new ConcurrentHashMap<>();

    private final Map<String, String> values;

    private ReadOptions(Map<String, String> values) {
        this.values = new TreeMap<>(values);
    }

    public static ReadOptions fromJson(String json) {
        return new ReadOptions(Json.read(json));
    }

    public String toJson() {
        return Json.write(values);
    }

    /** Adds a built-in format to those that a line may be in. An envelope is opened anyway, so naming one means detection. */
    public ReadOptions withFormat(String name) {
        Format format = name.equalsIgnoreCase(DETECT) ? null : Formats.named(name);
        return askingFor(
                Stream.of(format == null || format.about().kind() == Format.Kind.ENVELOPE ? DETECT : format.name()));
    }

    /** Adds an nginx {@code log_format} or Apache {@code LogFormat}: the directive, or just its string. */
    public ReadOptions withLogFormat(String text) {
        return askingFor(Stream.of(Directive.typed(text).text()));
    }

    /** Adds the directives of an nginx or Apache configuration. */
    public ReadOptions withServerConfig(Path file) {
        return askingFor(ServerConfig.read(file).stream().map(Directive::text));
    }

    /** Checks the whole config. Its text is kept, so the file is not needed again. */
    public ReadOptions withPipeline(Path file) {
        return ConfigFiles.compilePipeline(file, this::withPipelineText);
    }

    public ReadOptions withPipelineText(String text) {
        String config = Dialect.of(text).toStore(text);
        if (compile(config).readsText() && values.containsKey(FORMATS)) {
            throw new LogledgerException(
                    "line 1: this pipeline parses the lines itself, so leave out --format, --log-format and --server-config.");
        }
        return with(PIPELINE, config);
    }

    public ReadOptions withEncoding(Charset encoding) {
        return with(ENCODING, encoding.name());
    }

    /** The zone of times that name none. */
    public ReadOptions withZone(ZoneId zone) {
        return with(ZONE, zone.getId());
    }

    /** The addresses and CIDR blocks of the proxies whose X-Forwarded-For is believed. */
    public ReadOptions withTrustedProxies(List<String> blocks) {
        ReadOptions options = with(PROXIES, blocks.stream().map(String::strip).collect(Collectors.joining(",")));
        options.trustedProxies();
        return options;
    }

    public ReadOptions withMaxLineBytes(int bytes) {
        if (bytes < 1 || bytes > HIGHEST_MAX_LINE_BYTES) {
            throw new LogledgerException("--max-line-bytes must be from 1 to " + HIGHEST_MAX_LINE_BYTES + ".");
        }
        return with(MAX_LINE_BYTES, Integer.toString(bytes));
    }

    /**
     * These options, and the earlier ones where these say nothing. A pipeline that parses lines and formats replace each other;
     * one that works on fields gives way only to "auto" or another pipeline.
     */
    public ReadOptions over(ReadOptions earlier) {
        boolean anew = values.containsKey(PIPELINE)
                || DETECT.equals(values.get(FORMATS))
                || (values.containsKey(FORMATS) && earlier.parsesByPipeline());
        ReadOptions kept = anew ? earlier.withoutPipelines() : earlier;
        return laidOn(parsesByPipeline() ? kept.withoutFormats() : kept);
    }

    /** As {@link #over}, but these formats join the earlier formats and pipelines, unless they are "auto". */
    public ReadOptions joining(ReadOptions earlier) {
        if (DETECT.equals(values.get(FORMATS)) || parsesByPipeline()) {
            return over(earlier);
        }
        return alongWithFormatsOf(earlier).laidOn(values.containsKey(PIPELINE) ? earlier.withoutPipelines() : earlier);
    }

    /** As {@link #joining}, but what these name gets only the records that the earlier formats do not take. */
    public ReadOptions following(ReadOptions earlier) {
        if (parsesByPipeline() && !earlier.parsesByPipeline()) {
            String config = requireNonNull(values.get(PIPELINE));
            ReadOptions others = withoutPipelines().over(earlier);
            return others.values.containsValue(config)
                    ? others
                    : others.with(PIPELINE + (earlier.laterPipelines().size() + 1), config);
        }
        ReadOptions joined = joining(earlier);
        if (!values.containsKey(FORMATS) || DETECT.equals(values.get(FORMATS)) || !earlier.usesFormats()) {
            return joined;
        }
        return joined.withoutFormats()
                .withFormats(earlier.values.getOrDefault(FORMATS, DETECT).lines())
                .alongWithFormatsOf(this);
    }

    /** The pipeline that every record goes through. */
    public Optional<Pipeline> pipeline() {
        return Optional.ofNullable(values.get(PIPELINE)).map(ReadOptions::compile);
    }

    /** The text of the rule by which its pipeline joins lines into records. */
    public Optional<String> recordRule() {
        return pipeline().map(Pipeline::recordStart).map(RecordStart::text);
    }

    List<Pipeline> laterPipelines() {
        return IntStream.iterate(1, n -> values.containsKey(PIPELINE + n), n -> n + 1)
                .mapToObj(n -> compile(requireNonNull(values.get(PIPELINE + n))))
                .toList();
    }

    /** Whether a pipeline can give another row for the same record, as one that reads the clock does. */
    public boolean varies() {
        return Stream.concat(pipeline().stream(), laterPipelines().stream()).anyMatch(Pipeline::varies);
    }

    /** The job, done at once if a pipeline must see the records in order, and else left to any thread. */
    public <T> Supplier<T> schedule(Supplier<T> job) {
        if (Stream.concat(pipeline().stream(), laterPipelines().stream()).noneMatch(Pipeline::needsOrder)) {
            return job;
        }
        T done = job.get();
        return () -> done;
    }

    /** The keys whose values its pipelines are written to remove. */
    public List<String> droppedKeys() {
        return Stream.concat(pipeline().stream(), laterPipelines().stream())
                .flatMap(each -> each.droppedKeys().stream())
                .toList();
    }

    public boolean hasPipelines() {
        return values.containsKey(PIPELINE) || values.containsKey(PIPELINE + 1);
    }

    /** False if a pipeline parses the lines, and no format stands behind it. */
    boolean usesFormats() {
        return values.containsKey(FORMATS) || !parsesByPipeline();
    }

    ReadOptions withoutPipelines() {
        Map<String, String> others = new HashMap<>(values);
        others.keySet().removeIf(name -> name.startsWith(PIPELINE));
        return new ReadOptions(others);
    }

    /** Adds the other's formats after its own, and takes nothing else from it. */
    public ReadOptions alongWithFormatsOf(ReadOptions other) {
        return other.usesFormats() && (values.containsKey(FORMATS) || other.values.containsKey(FORMATS))
                ? withFormats(other.values.getOrDefault(FORMATS, DETECT).lines())
                : this;
    }

    public ReadOptions withoutFormats() {
        Map<String, String> others = new HashMap<>(values);
        others.remove(FORMATS);
        return new ReadOptions(others);
    }

    /** A server that was given a curly quote logs it, so such a layout is only doubted. */
    public Optional<String> layoutWarning() {
        return Typography.find(values.getOrDefault(FORMATS, ""))
                .map(found -> "the log format has " + found + "; unless the log has it too, type a plain one");
    }

    /** The built-in formats that were asked for by name. */
    Set<String> namedFormats() {
        return values.getOrDefault(FORMATS, "").lines().collect(Collectors.toSet());
    }

    /** The formats that a line may be in, in the order in which they are tried. */
    public List<Format> formats() {
        return COMPILED.computeIfAbsent(
                values.getOrDefault(FORMATS, DETECT),
                list -> list.lines()
                        .flatMap(each -> each.equals(DETECT)
                                ? Formats.ALL.stream()
                                : Stream.of(
                                        each.contains(" ") ? LayoutFormat.of(Directive.of(each)) : Formats.named(each)))
                        .distinct()
                        .toList());
    }

    /** Whether the formats that were asked for make it an access log, whatever it looks like; empty if its looks decide. */
    Optional<Boolean> isAccessLog() {
        List<String> named = values.getOrDefault(FORMATS, DETECT).lines().toList();
        if (named.contains(Formats.TEXT.name())) {
            return Optional.of(false);
        }
        return named.contains(DETECT)
                ? Optional.empty()
                : Optional.of(
                        formats().stream().allMatch(format -> format.about().kind() == Format.Kind.REQUESTS));
    }

    public Charset encoding() {
        return Charset.forName(values.getOrDefault(ENCODING, "UTF-8"));
    }

    /** The encoding of lines by the time that they are parsed. */
    Charset lineEncoding() {
        return WideText.isWide(encoding()) ? UTF_8 : encoding();
    }

    boolean namesZone() {
        return values.containsKey(ZONE);
    }

    public ZoneId zone() {
        String zone = values.get(ZONE);
        return zone == null ? ZoneId.systemDefault() : ZoneId.of(zone);
    }

    TrustedProxies trustedProxies() {
        String blocks = values.getOrDefault(PROXIES, "");
        return new TrustedProxies(blocks.isEmpty() ? List.of() : List.of(blocks.split(",")));
    }

    public int maxLineBytes() {
        String bytes = values.get(MAX_LINE_BYTES);
        return bytes == null ? DEFAULT_MAX_LINE_BYTES : Integer.parseInt(bytes);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ReadOptions options && values.equals(options.values);
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }

    /** A record on which the pipeline fails would fall to the format, with all that the pipeline is there to remove. */
    private ReadOptions askingFor(Stream<String> formats) {
        if (parsesByPipeline()) {
            throw new LogledgerException("The pipeline parses the lines itself, so name no format beside it.");
        }
        return withFormats(formats);
    }

    private ReadOptions withFormats(Stream<String> more) {
        return with(
                FORMATS,
                Stream.concat(values.getOrDefault(FORMATS, "").lines(), more)
                        .distinct()
                        .collect(Collectors.joining("\n")));
    }

    private ReadOptions with(String name, String value) {
        Map<String, String> more = new HashMap<>(values);
        more.put(name, value);
        return new ReadOptions(more);
    }

    private ReadOptions laidOn(ReadOptions below) {
        Map<String, String> merged = new HashMap<>(below.values);
        merged.putAll(values);
        return new ReadOptions(merged);
    }

    private boolean parsesByPipeline() {
        return pipeline().filter(Pipeline::readsText).isPresent();
    }

    private static Pipeline compile(String config) {
        return PIPELINES.computeIfAbsent(config, text -> Dialect.of(text).compile(text));
    }
}
