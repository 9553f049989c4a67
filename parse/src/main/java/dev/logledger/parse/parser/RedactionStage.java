package dev.logledger.parse.parser;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.chunks.Chunk;
import dev.logledger.parse.chunks.Edits;
import dev.logledger.parse.chunks.Lines;
import dev.logledger.parse.formats.DetectedFormats;
import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.field.JsonPairs;
import dev.logledger.parse.formats.field.Pairs;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.pattern.ValueNames;
import dev.logledger.parse.formats.request.Csv;
import dev.logledger.parse.options.OptionsJson;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.redaction.Redaction;
import dev.logledger.parse.redaction.Redactor;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.RecordSink;
import dev.logledger.parse.row.Reject;
import dev.logledger.parse.row.Row;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Redacts a chunk's text, before anything is parsed or kept of it. Not thread-safe. */
final class RedactionStage {
    /** Formats that name each of their values in the line, or have no value that is not a column. */
    private static final Set<String> WITHOUT_HIDDEN_NAMES = Set.of("", "combined", "common", "nginx_json", "caddy");

    private static final Set<String> WITH_BARE_PORTS = Set.of("haproxy", "alb", "elb", "nlb");
    private static final byte[] REPLACEMENT = Bytes.of(Redaction.REPLACEMENT);
    private static final Pattern NAME_IN_LAYOUT = Pattern.compile("(?:\\$\\{?|%\\{)([\\w.-]+)");
    private static final Pattern WORD = Pattern.compile("[A-Za-z0-9]+");

    private final Redactor redactor;
    private final List<String> names;
    private final Set<Column> columns;

    /** Finds the values that are known only by their place; null if the source can have none of those names. */
    private final @Nullable ChunkParser places;

    /** Whether a line that does not parse may hold such a value, at a place that cannot be told. */
    private final boolean hidesValuesInRejects;

    RedactionStage(ParseSetup setup) {
        Redaction redaction = setup.options().activeRedaction();
        DetectedFormats detected = setup.detected();
        String header = detected.traits().header();
        String usual = detected.hasUsualFormat() ? detected.formats().get(0) : "";
        redactor = new Redactor(
                redaction, header, header.isEmpty() ? -1 : Csv.delimiterOf(header), WITH_BARE_PORTS.contains(usual));
        names = redaction.names();
        columns = ValueNames.textColumnsNamed(names);
        boolean hasPlaces = !columns.isEmpty()
                || !header.isEmpty()
                || !WITHOUT_HIDDEN_NAMES.contains(usual)
                || detected.formats().size() > 1
                || setup.options().formats().allowed().stream().anyMatch(Format::isUsers);
        places = names.isEmpty() || !hasPlaces || !setup.options().usesFormats()
                ? null
                : new ChunkParser(
                        new ParseSetup(
                                setup.options().withoutPipelines().withRedaction(Redaction.NONE),
                                detected,
                                setup.zone(),
                                ""),
                        Instant.EPOCH);
        hidesValuesInRejects = places != null
                && header.isEmpty()
                && detected.accessLog()
                && !detected.isSurvey()
                && hasPlacedName(setup, usual);
    }

    private boolean hasPlacedName(ParseSetup setup, String usual) {
        ReadOptions options = setup.options().withoutPipelines().withRedaction(Redaction.NONE);
        Optional<String> sample = options.formats().allowed().stream()
                .filter(format -> format.name().equals(usual) && !format.isUsers())
                .map(format -> format.about().sample())
                .findFirst();
        if (sample.isEmpty()) {
            // The user's own layouts and patterns are spelt out in the stored form of the options.
            return !columns.isEmpty()
                    || NAME_IN_LAYOUT
                            .matcher(OptionsJson.write(options).toLowerCase(Locale.ROOT))
                            .results()
                            .anyMatch(found -> isNamed(found.group(1)));
        }
        Chunk example = redactor.redact(Chunk.of(Bytes.of(sample.get())));
        PlacedValues values = new PlacedValues(example, false);
        requireNonNull(places).parse(example, values);
        return !values.edits.isEmpty() || (!columns.isEmpty() && !sample.get().startsWith("{"));
    }

    /** A layout calls a cookie {@code cookie_NAME}, a parameter {@code arg_NAME} and a header {@code http_NAME} or {@code cs(NAME)}. */
    private boolean isNamed(String field) {
        String bare = field.replaceFirst("^(?:cookie_|arg_|http_|cs\\()", "").replace(")", "");
        return names.contains(field) || names.contains(bare) || names.contains(bare.replace('_', '-'));
    }

    Chunk redact(Chunk chunk) {
        Chunk redacted = redactor.redact(chunk);
        if (places == null) {
            return redacted;
        }
        PlacedValues values = new PlacedValues(redacted, hidesValuesInRejects);
        places.parse(redacted, values);
        return values.edits.isEmpty() ? redacted : values.edits.applyTo(redacted);
    }

    /** Replaces the values that a layout or a header gives one of the names. */
    private final class PlacedValues implements RecordSink {
        final Edits edits = new Edits();
        private final Chunk chunk;
        private final boolean blanksRejects;
        private final int[] lineStarts;
        private final JsonPairs json = new JsonPairs();
        private final Line fields = new Line(UTF_8);

        PlacedValues(Chunk chunk, boolean blanksRejects) {
            this.chunk = chunk;
            this.blanksRejects = blanksRejects;
            lineStarts = chunk.lineStarts();
        }

        @Override
        public void row(Row row, long end) {
            int start = chunk.indexOfLine(row.integer(Column.LINE_NO), lineStarts);
            for (Column column : columns) {
                if (row.has(column) && row.textArray(column) == chunk.bytes()) {
                    edits.replace(row.textStart(column), row.textStart(column) + row.textLength(column), REPLACEMENT);
                } else if (row.has(column)) {
                    replaceInLine(start, row.text(column));
                }
            }
            if (row.has(Column.FIELDS)) {
                fields.view(
                        row.textArray(Column.FIELDS),
                        row.textStart(Column.FIELDS),
                        row.textStart(Column.FIELDS) + row.textLength(Column.FIELDS));
                json.read(fields);
                IntStream.range(0, json.pairs.size())
                        .mapToObj(json.pairs::get)
                        .filter(pair -> pair.kind == Pairs.Kind.TEXT && isNamed(pair.name.toLowerCase(Locale.ROOT)))
                        .forEach(pair -> replaceInLine(start, pair.text()));
            }
        }

        @Override
        public void reject(Reject reject, long end) {
            if (blanksRejects) {
                int start = chunk.indexOfLine(reject.lineNo(), lineStarts);
                edits.replace(
                        start,
                        Lines.textEnd(chunk.bytes(), start, Bytes.indexOf(chunk.bytes(), start, chunk.length(), '\n')),
                        REPLACEMENT);
            }
        }

        @Override
        public void skip(long end) {}

        /** The line may spell the value with escapes, so only its letters and digits must be the same. */
        private void replaceInLine(int start, String value) {
            if (value.isEmpty() || value.equals(Redaction.REPLACEMENT)) {
                return;
            }
            String line = new String(
                    chunk.bytes(),
                    start,
                    Bytes.indexOf(chunk.bytes(), start, chunk.length(), '\n') - start,
                    ISO_8859_1);
            String exact = new String(Bytes.of(value), ISO_8859_1);
            List<String> words = WORD.matcher(value)
                    .results()
                    .limit(100)
                    .map(MatchResult::group)
                    .toList();
            Pattern spelling = Pattern.compile(
                    line.contains(exact) || words.isEmpty()
                            ? "(?<![\\w.])" + Pattern.quote(exact) + "(?![\\w.])"
                            : "(?>" + String.join(")(?>.{1,24}?", words) + ")");
            spelling.matcher(line)
                    .results()
                    .forEach(found -> edits.replace(start + found.start(), start + found.end(), REPLACEMENT));
        }
    }
}
