package dev.logledger.parse.bytes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The searches by words must agree with String's, wherever in a word or an array the bytes lie. */
class BytesTest {
    private static final String ALPHABET = "\n\0\2\b\t\u000b\u008a\u00ff";

    private final Random random = new Random(1);

    @Test
    void findsTheFirstLineFeedOrNul() {
        for (int i = 0; i < 20_000; i++) {
            String text = text(120, 30);
            int to = random.nextInt(text.length() + 1);
            int from = random.nextInt(to + 1);

            assertThat(Bytes.indexOfLineFeedOrNul(text.getBytes(ISO_8859_1), from, to))
                    .isEqualTo((text.substring(0, to).replace('\0', '\n') + "\n").indexOf('\n', from));
        }
    }

    @Test
    void aLiteralIsWhereAStringStartsWithIt() {
        for (int i = 0; i < 20_000; i++) {
            String literal = text(30, 20);
            String text = text(60, 20);
            int to = random.nextInt(text.length() + 1);
            int from = random.nextInt(to + 1);

            assertThat(new Literal(literal.getBytes(ISO_8859_1)).isAt(text.getBytes(ISO_8859_1), from, to))
                    .isEqualTo(text.substring(from, to).startsWith(literal));
        }
    }

    @Test
    void lettersEndWhereARegexSays() {
        for (int i = 0; i < 20_000; i++) {
            String text = random.ints(random.nextInt(30), 0, 1500)
                    .mapToObj(pick -> Character.toString(pick < 256 ? pick : "azAZ".charAt(pick % 4)))
                    .collect(Collectors.joining());
            int to = random.nextInt(text.length() + 1);
            int from = random.nextInt(to + 1);

            assertThat(Bytes.skipLetters(text.getBytes(ISO_8859_1), from, to))
                    .isEqualTo(to
                            - text.substring(from, to)
                                    .replaceFirst("^[A-Za-z]*", "")
                                    .length());
        }
    }

    @Test
    void aWordSetHasJustItsWordsInAnyCase() {
        List<String> words = List.of("at", "a", "informat", "information", "informations", "informational", "debug1");
        WordSet set = new WordSet(words);
        for (String text : List.of("xInformationsAt", "INFORMATIONAL", "informatiXn debug1", "debug\u0011", "a\0")) {
            for (int to = 0; to <= text.length(); to++) {
                for (int from = 0; from <= to; from++) {
                    String slice = text.substring(from, to).toLowerCase(Locale.ROOT);

                    assertThat(set.find(Bytes.of(text), from, to)).isEqualTo(words.contains(slice) ? slice : null);
                }
            }
        }
    }

    @Test
    void aBufferHoldsWhatWasAppended() {
        TextBuffer buffer = new TextBuffer();
        StringBuilder expected = new StringBuilder();
        for (int i = 0; i < 5000; i++) {
            String text = text(40, 1);
            int to = random.nextInt(text.length() + 1);
            int from = random.nextInt(to + 1);
            buffer.append(text.getBytes(ISO_8859_1), from, to);
            expected.append(text, from, to);
        }

        assertThat(new String(buffer.bytes(), 0, buffer.length(), ISO_8859_1)).isEqualTo(expected.toString());
    }

    /** Returns letters, of which one in so many is another byte. */
    private String text(int longest, int rarity) {
        return random.ints(random.nextInt(longest), 0, rarity * ALPHABET.length())
                .mapToObj(pick -> pick < ALPHABET.length() ? ALPHABET.substring(pick, pick + 1) : "a")
                .collect(Collectors.joining());
    }
}
