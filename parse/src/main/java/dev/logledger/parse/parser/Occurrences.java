package dev.logledger.parse.parser;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.chunks.Chunk;
import dev.logledger.parse.redaction.Layers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The places in a line at which a parsed value may stand. */
final class Occurrences {
    /** The bytes {@code [start, end)} of the line. */
    record Place(int start, int end) {}

    private static final Pattern WORD = Pattern.compile("[A-Za-z0-9]+");
    private static final int MOST_WORDS = 100;

    private final String value;
    private final String line;

    /** @param line one character for each of its bytes */
    Occurrences(String value, String line) {
        this.value = new String(Bytes.of(value), ISO_8859_1);
        this.line = line;
    }

    /** Returns the one place that has the value's text, if no escape or colour code could hide another. */
    Optional<Place> only() {
        int at = line.indexOf(value);
        boolean mayBeHidden = line.indexOf('\033') >= 0
                || (line.indexOf('\\') >= 0 && !value.chars().allMatch(Occurrences::isWordPart));
        return at < 0 || mayBeHidden || line.indexOf(value, at + 1) >= 0
                ? Optional.empty()
                : Optional.of(new Place(at, at + value.length()));
    }

    /** Returns the likelier places first. */
    Stream<Place> all() {
        return Stream.<Supplier<Stream<Place>>>of(
                        () -> exact().filter(this::standsAlone),
                        () -> exact().filter(place -> !standsAlone(place)),
                        () -> escaped().stream(),
                        this::respelt)
                .flatMap(Supplier::get);
    }

    List<Place> likeliest() {
        List<Place> alone = exact().filter(this::standsAlone).toList();
        List<Place> whole = alone.isEmpty() ? escaped() : alone;
        return whole.isEmpty() ? respelt().toList() : whole;
    }

    private Stream<Place> exact() {
        return Stream.iterate(line.indexOf(value), at -> at >= 0, at -> line.indexOf(value, at + 1))
                .map(at -> new Place(at, at + value.length()));
    }

    /** Returns the places that have the value's text once their escapes are undone. */
    private List<Place> escaped() {
        byte[] wanted = value.getBytes(ISO_8859_1);
        List<Place> places = new ArrayList<>();
        Layers.forEach(Chunk.of(line.getBytes(ISO_8859_1)), true, text -> {
            for (int at = Bytes.indexOf(text.bytes, text.from, text.to, wanted);
                    at < text.to;
                    at = Bytes.indexOf(text.bytes, at + wanted.length, text.to, wanted)) {
                Place place = new Place(text.startInChunk(at), text.endInChunk(at + wanted.length - 1));
                if (place.end - place.start > wanted.length) {
                    places.add(place);
                }
            }
        });
        return places;
    }

    /** The line may have escapes of another kind, so only the letters and digits must be the same. No escape has a blank. */
    private Stream<Place> respelt() {
        List<String> words = WORD.matcher(value)
                .results()
                .limit(MOST_WORDS)
                .map(MatchResult::group)
                .toList();
        String gap = value.contains(" ") ? "." : "\\S";
        return words.isEmpty()
                ? Stream.empty()
                : Pattern.compile("(?>" + String.join(")(?>" + gap + "{1,24}?", words) + ")")
                        .matcher(line)
                        .results()
                        .map(found -> new Place(found.start(), found.end()));
    }

    private boolean standsAlone(Place place) {
        return (place.start == 0 || !isWordPart(line.charAt(place.start - 1)))
                && (place.end == line.length() || !isWordPart(line.charAt(place.end)));
    }

    private static boolean isWordPart(int character) {
        return Bytes.isLetter(character) || Bytes.isDigit(character) || character == '_' || character == '.';
    }
}
