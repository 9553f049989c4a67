package dev.logledger.ledger.store.query;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.traffic.Memo;
import dev.logledger.parse.text.LogledgerException;
import java.util.Locale;

/** The SQL functions that questions need and SQLite lacks. Each is added to a connection when it is first used. */
final class Functions {
    private Functions() {}

    /** Adds {@code text REGEXP pattern}. RE2 takes linear time, whatever a log holds. */
    static void addRegexp(Ledger ledger) {
        Memo<Pattern> patterns = new Memo<>(pattern -> compile(pattern, 0));
        ledger.sql.define(
                "regexp", (pattern, text) -> patterns.of(pattern).matcher(text).find());
    }

    static Pattern compile(String pattern, int flags) {
        try {
            return Pattern.compile(pattern, flags);
        } catch (PatternSyntaxException e) {
            throw new LogledgerException(
                    "Cannot read the pattern '" + pattern + "': " + e.getDescription()
                            + ". The syntax is RE2's, without look-around; put \\ before a sign that means itself.",
                    e);
        }
    }

    /** SQLite's own {@code lower} knows only ASCII, but is much quicker than a call into Java. */
    static Clause holdsInAnyCase(Ledger ledger, Clause haystack, String needle) {
        if (needle.chars().allMatch(character -> character < 0x80)) {
            // The Kelvin sign and the long s are the only other letters whose case folds to ASCII.
            return Clause.format(
                    "instr(lower(replace(replace(%s, '\u212a', 'k'), '\u017f', 's')), %s)",
                    haystack, Clause.of("?", fold(needle)));
        }
        ledger.sql.define("holds_folded", (folded, text) -> fold(text).contains(folded));
        return Clause.format("holds_folded(%s, %s)", Clause.of("?", fold(needle)), haystack);
    }

    /** Java gives a sigma that ends a word a form of its own, which a part of that word would not get. */
    private static String fold(String text) {
        return text.toLowerCase(Locale.ROOT).replace('ς', 'σ').replace('\u017f', 's');
    }
}
