package dev.logledger.bloblang.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.re2j.Pattern;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BacktrackerTest {
    private static final int PATTERNS = Integer.getInteger("patterns", 10_000);
    private static final List<String> ATOMS = List.of(
            ("a a a b b A k . \\w \\W \\s \\S \\d \\n \\. [ab] [^a] []a] [a-] [[:upper:]] [^[:^alpha:]b] [a&&b] [+-[:alpha:]]"
                            + " \\pL \\x61 \\x{212a} \u00e9 ^ $ \\b \\B \\z (?i) (?s) (?-i) (?m) (?U) \\Qa\\E { } ] #")
                    .split(" "));
    private static final List<String> OPENINGS = List.of("(", "(", "(?:", "(?:", "(?i:", "(?s:");
    private static final List<String> REPEATS =
            List.of("*", "+", "?", "*?", "+?", "??", "{2}", "{0,1}", "{1,}", "{1,2}?", "{0}", "{01}");
    private static final List<String> CHARACTERS =
            List.of("a", "a", "a", "a", "b", "b", "b", "A", "B", "K", " ", "\n", "\r", "\013", "1", ".", "]", "&");

    private final Random random = new Random(3);

    @Test
    void itFindsWhatRe2jFinds() {
        int matches = 0;
        for (int i = 0; i < PATTERNS; i++) {
            String source = alternatives(2);
            if (catchThrowable(() -> Pattern.compile(source)) != null) {
                continue;
            }
            Re2 re2 = new Re2(source);
            Optional<Backtracker> quick = Backtracker.of(Pattern.compile(source));
            for (int round = 0; quick.isPresent() && round < 20; round++) {
                String text = text() + (round == 0 ? "\u00e9\u212a\ud83d\ude00" + text() : "");
                int from = Math.min(text.length(), round % 3);
                Optional<Re2.Match> expected = re2.findByRe2j(text, from);
                assertThat(spelt(quick.get().find(text, from, () -> expected), re2))
                        .as("%s in %s from %d", source, text, from)
                        .isEqualTo(spelt(expected, re2));
                matches += expected.isPresent() ? 1 : 0;
            }
        }
        assertThat(matches).isGreaterThan(PATTERNS);
    }

    @Test
    void groupsAreTheSameBeforeAndAfterTranslation() {
        Re2 re2 = new Re2("(\\d+)(s\\b)?|(ab$|a)");
        for (int search = 0; search < 200; search++) {
            assertThat(spelt(re2.find("5sec", 0), re2)).contains("0 [5, 5, , ]");
            assertThat(spelt(re2.find("abc", 0), re2)).contains("0 [a, , , a]");
        }
    }

    @Test
    void itGivesUpOnTooMuchWorkAndOnTextBeyondAscii() {
        Backtracker quick = Backtracker.of(Pattern.compile("(?:a+a+){1,9}b")).orElseThrow();
        Optional<Re2.Match> fallback = Optional.of(new Re2.Match(-1, -1, group -> null));

        assertThat(quick.find("aab", 0, () -> fallback).orElseThrow().group(0)).isEqualTo("aab");
        assertThat(quick.find("a".repeat(100), 0, () -> fallback)).isSameAs(fallback);
        assertThat(quick.find("\u00e9aab", 0, () -> fallback)).isSameAs(fallback);
        assertThat(Backtracker.of(Pattern.compile("(?:a?|b?)".repeat(40) + "c")))
                .isEmpty();
    }

    private static Optional<String> spelt(Optional<Re2.Match> found, Re2 re2) {
        return found.map(match -> match.start() + " "
                + IntStream.rangeClosed(0, re2.groupCount())
                        .mapToObj(match::group)
                        .toList());
    }

    private String alternatives(int depth) {
        return IntStream.range(0, random.nextInt(3) == 0 ? 2 + random.nextInt(2) : 1)
                .mapToObj(branch -> IntStream.range(0, 1 + random.nextInt(3))
                        .mapToObj(part -> part(depth))
                        .collect(Collectors.joining()))
                .collect(Collectors.joining("|"));
    }

    private String part(int depth) {
        String atom = depth > 0 && random.nextInt(3) == 0
                ? anyOf(OPENINGS) + alternatives(depth - 1) + ")"
                : anyOf(random.nextBoolean() ? ATOMS : ATOMS.subList(0, 9));
        return atom + (random.nextInt(3) == 0 ? anyOf(REPEATS) : "");
    }

    private String text() {
        return IntStream.range(0, random.nextInt(9))
                .mapToObj(character -> anyOf(CHARACTERS))
                .collect(Collectors.joining());
    }

    private String anyOf(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
