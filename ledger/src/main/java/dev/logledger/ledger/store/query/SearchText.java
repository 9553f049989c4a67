package dev.logledger.ledger.store.query;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.logledger.ledger.columns.Rows;
import dev.logledger.ledger.store.Ledger;
import java.util.function.UnaryOperator;

/** What {@code search} looks for, in any letter case: a text, or a pattern. An empty one matches every row. */
public final class SearchText {
    /**
     * An entry's values, each on a line. The request is put together as it was logged. JSON hides quotes and some letters
     * behind escapes, so fields that have any are given decoded too.
     */
    private static final String HAYSTACK = """
            concat_ws(char(10), timestamp, ip, user, host,
              concat_ws(' ', method, concat_ws('?', path, query), protocol), status, bytes, duration_ms, referrer, user_agent,
              level, message, fields,
              CASE WHEN instr(fields, '\\') THEN (SELECT group_concat(atom, char(10)) FROM json_tree(fields)) END)""";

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
        return text.isEmpty()
                ? rows
                : reader.where(isRegex ? rows : new Clue(text).sift(rows), condition(reader.ledger));
    }

    private Clause condition(Ledger ledger) {
        if (!isRegex) {
            return Functions.holdsInAnyCase(ledger, HAYSTACK, text);
        }
        Functions.addRegexp(ledger);
        return Clause.of(HAYSTACK + " REGEXP ?", "(?im)" + text);
    }
}
