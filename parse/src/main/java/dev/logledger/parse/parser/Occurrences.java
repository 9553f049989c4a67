package dev.logledger.parse.parser;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.logledger.parse.bytes.Bytes;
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
                        this::respelt)
                .flatMap(Supplier::get);
    }

    List<Place> likeliest() {
        List<Place> alone = exact().filter(this::standsAlone).toList();
        return alone.isEmpty() ? respelt().toList() : alone;
    }

    private Stream<Place> exact() {
        return Stream.iterate(line.indexOf(value), at -> at >= 0, at -> line.indexOf(value, at + 1))
                .map(at -> new Place(at, at + value.length()));
    }

    /** The line may spell the value with escapes, so only its letters and digits must be the same. */
    private Stream<Place> respelt() {
        List<String> words = WORD.matcher(value)
                .results()
                .limit(MOST_WORDS)
                .map(MatchResult::group)
                .toList();
        return words.isEmpty()
                ? Stream.empty()
                : Pattern.compile("(?>" + String.join(")(?>.{1,24}?", words) + ")")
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
