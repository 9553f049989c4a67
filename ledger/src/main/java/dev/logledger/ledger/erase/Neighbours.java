package dev.logledger.ledger.erase;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.redaction.Layer;
import java.lang.Character.UnicodeScript;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.Set;

/** Tells by the characters around a text whether it stands as a whole. */
final class Neighbours {
    /** How a text stands among its neighbours. */
    enum Fit {
        WHOLE,
        /** Punctuation joins it to more, as "ann" in {@code jo.ann} or {@code ann@example.com}. */
        JOINED,
        /** Letters or digits touch it, as "ann" in {@code joann}. */
        INSIDE_WORD,
        /** An escape follows, so the layer without the escape will tell. */
        UNKNOWN
    }

    /** These scripts put no blank between their words and a Latin one. */
    private static final Set<UnicodeScript> WITHOUT_BLANKS = EnumSet.of(
            UnicodeScript.HAN,
            UnicodeScript.HIRAGANA,
            UnicodeScript.KATAKANA,
            UnicodeScript.HANGUL,
            UnicodeScript.THAI);

    private static final int LONGEST_CHARACTER = 4;
    private static final int FARTHEST_LOOK = 2048;

    private Neighbours() {}

    /** An end of the text that is punctuation, as in {@code /users/}, needs no boundary. */
    static Fit of(Layer text, int from, int to) {
        int first = characterAt(text, from);
        int last = characterBefore(text, to);
        if (areOneWord(characterBefore(text, from), first) || areOneWord(last, characterAt(text, to))) {
            return Fit.INSIDE_WORD;
        }
        if (joinsBefore(text, from, to) && areOneWord(characterBefore(text, from - 1), first)) {
            return Fit.JOINED;
        }
        int next = ".-_@".indexOf(text.at(to)) >= 0 ? to + 1 : to;
        if (areOneWord(last, characterAt(text, next))) {
            return Fit.JOINED;
        }
        boolean hasOwnEscape = Bytes.indexOfAny(text.bytes, from, to, '%', '\\', '\\') < to;
        return isEscape(text, next) && !hasOwnEscape ? Fit.UNKNOWN : Fit.WHOLE;
    }

    /** A plus or an apostrophe may be part of an e-mail address, but in a query a plus is a space. */
    private static boolean joinsBefore(Layer text, int from, int to) {
        int before = text.at(from - 1);
        if (before != '+' && before != '\'') {
            return ".-_@".indexOf(before) >= 0;
        }
        if (Bytes.indexOf(text.bytes, from, to, '@') == to) {
            return false;
        }
        boolean wasEscaped = text.startInChunk(from) - text.startInChunk(from - 1) > 1;
        return before == '\'' ? text.at(to) != '\'' : wasEscaped || !isInQuery(text, from);
    }

    private static boolean isInQuery(Layer text, int inside) {
        int at = inside;
        while (inside - at < FARTHEST_LOOK && text.at(at) > ' ' && "?&\"".indexOf(text.at(at)) < 0) {
            at--;
        }
        return text.at(at) == '?' || text.at(at) == '&';
    }

    private static boolean isEscape(Layer text, int at) {
        int digits = text.at(at) == '%' ? at + 1 : at + 2;
        return (text.at(at) == '%' || (text.at(at) == '\\' && (text.at(at + 1) == 'x' || text.at(at + 1) == 'u')))
                && digits + 2 <= text.to
                && HexFormat.isHexDigit(text.at(digits))
                && HexFormat.isHexDigit(text.at(digits + 1));
    }

    private static boolean areOneWord(int one, int other) {
        return isWordPart(one) && isWordPart(other) && hasNoBlanks(one) == hasNoBlanks(other);
    }

    private static boolean isWordPart(int character) {
        return character >= 0
                && (Character.isLetterOrDigit(character) || Character.getType(character) == Character.NON_SPACING_MARK);
    }

    private static boolean hasNoBlanks(int character) {
        return character > 0xff && WITHOUT_BLANKS.contains(UnicodeScript.of(character));
    }

    /** A byte that is not UTF-8 is read as Latin-1. Returns -1 outside the text. */
    private static int characterAt(Layer text, int at) {
        if (text.at(at) < 0x80) {
            return text.at(at);
        }
        int character = new String(text.bytes, at, Math.min(LONGEST_CHARACTER, text.to - at), UTF_8).codePointAt(0);
        return character == 0xfffd ? text.at(at) : character;
    }

    private static int characterBefore(Layer text, int end) {
        if (text.at(end - 1) < 0x80) {
            return text.at(end - 1);
        }
        int from = Math.max(text.from, end - LONGEST_CHARACTER);
        String before = new String(text.bytes, from, end - from, UTF_8);
        int character = before.codePointBefore(before.length());
        return character == 0xfffd ? text.at(end - 1) : character;
    }
}
