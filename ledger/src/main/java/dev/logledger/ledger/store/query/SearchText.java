package dev.logledger.ledger.store.query;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.logledger.ledger.columns.Rows;
import dev.logledger.ledger.store.Ledger;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;

/** What {@code search} looks for, in any letter case: a text, or a pattern. An empty one matches every row. */
public final class SearchText {
    /**
     * An entry's values, each on a line. The request is put together as it was logged. Where a condition says that it may
     * matter, each field is also given decoded, alone and as the {@code name=value} that is printed.
     */
    private static final String HAYSTACK = """
            concat_ws(char(10), timestamp, ip, user, host,
              concat_ws(' ', method, concat_ws('?', path, query), protocol), status, bytes, duration_ms, referrer, user_agent,
              level, message, fields,
              CASE WHEN %s THEN (
                SELECT group_concat(concat(shown, char(10), replace(substr(fullkey, 3), '"', ''), '=', shown), char(10))
                FROM (SELECT fullkey, iif(type IN ('true', 'false'), type, atom) AS shown FROM json_tree(fields) WHERE atom NOT NULL)) END)""";

    private static final Clause HAS_FIELDS = Clause.of("fields NOT NULL");

    private final String text;
    private final boolean isRegex;
    private final Pattern pattern;

    public SearchText(String text, boolean isRegex) {
        this.text = text;
        this.isRegex = isRegex;
        pattern = Functions.compile(isRegex ? text : Pattern.quote(text), Pattern.CASE_INSENSITIVE | Pattern.MULTILINE);
    }

    /** Returns the line with each match passed through {@code match}, and the rest through {@code other}. */
    public String mark(String line, UnaryOperator<String> match, UnaryOperator<String> other) {
        StringBuilder marked = new StringBuilder();
        int done = 0;
        for (Matcher found = pattern.matcher(line); !text.isEmpty() && found.find(); ) {
            if (found.end() > found.start()) {
                marked.append(other.apply(line.substring(done, found.start()))).append(match.apply(found.group()));
                done = found.end();
            }
        }
        return marked.append(other.apply(line.substring(done))).toString();
    }

    boolean isEmpty() {
        return text.isEmpty();
    }

    /** Returns the rows that hold the text. */
    Rows sift(Rows rows, PartReader reader) {
        return text.isEmpty() ? rows : reader.where(candidates(rows, reader), condition(reader.ledger));
    }

    private Rows candidates(Rows rows, PartReader reader) {
        if (!isRegex) {
            return new Clue(text).sift(rows);
        }
        return RequiredTexts.of(text).stream()
                .map(required ->
                        reader.where(new Clue(required).sift(rows), holds(required, HAS_FIELDS, reader.ledger)))
                .reduce(Rows::or)
                .orElse(rows);
    }

    private Clause condition(Ledger ledger) {
        if (isRegex) {
            Functions.addRegexp(ledger);
            return Clause.of(HAYSTACK.formatted(HAS_FIELDS.text()) + " REGEXP ?", "(?im)" + text);
        }
        // Decoding is slow. It adds only what escapes hide, array indexes, and the signs that join names and values.
        String[] pieces = text.split("[=.]|\\[\\d*]?|\\d*]|\\P{ASCII}", -1);
        String longest = Collections.max(List.of(pieces), Comparator.comparingInt(String::length));
        Clause mayMatter = pieces.length == 1
                ? Clause.of("instr(fields, '\\')")
                : Clause.format(
                        "instr(fields, '\\') OR %s", Functions.holdsInAnyCase(ledger, Clause.of("fields"), longest));
        return holds(text, mayMatter, ledger);
    }

    private static Clause holds(String text, Clause decodesFields, Ledger ledger) {
        return Functions.holdsInAnyCase(ledger, Clause.format(HAYSTACK, decodesFields), text);
    }
}
