package dev.logledger.ledger.store.query;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.logledger.ledger.columns.Rows;
import dev.logledger.ledger.columns.Texts;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.sqlite.Regexes;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code search} looks for, in any letter case: a text, or a pattern. An empty one matches every row. */
public final class SearchText {
    /**
     * One way to match.
     *
     * @param literal a folded text that every match holds, by which most rows are ruled out; it may be empty
     */
    private record Branch(String literal, Texts.Test test) {}

    private final String text;
    private final boolean isRegex;
    private final List<String> required;
    private final Pattern pattern;

    public SearchText(String text, boolean isRegex) {
        this.text = text;
        pattern = Regexes.compile(isRegex ? text : Pattern.quote(text), Pattern.CASE_INSENSITIVE | Pattern.MULTILINE);
        this.isRegex = isRegex;
        required = isRegex ? RequiredTexts.of(text) : List.of();
    }

    /** Returns what marks the matches of a selection's {@code --containing} and {@code --matching}. */
    public static SearchText of(Selection selection) {
        Stream<String> texts = selection.filters().getOrDefault(Filter.CONTAINING, List.of()).stream();
        Stream<String> patterns = selection.filters().getOrDefault(Filter.MATCHING, List.of()).stream();
        return new SearchText(
                Stream.concat(texts.map(Pattern::quote), patterns)
                        .map(each -> "(?:" + each + ")")
                        .collect(Collectors.joining("|")),
                true);
    }

    /** Returns the line with each match passed through {@code match}, and the rest through {@code other}. */
    public String mark(String line, UnaryOperator<String> match, UnaryOperator<String> other) {
        StringBuilder marked = new StringBuilder();
        int done = 0;
        for (Matcher found = pattern.matcher(line); findsNext(found); done = found.end()) {
            marked.append(other.apply(line.substring(done, found.start()))).append(match.apply(found.group()));
        }
        return marked.append(other.apply(line.substring(done))).toString();
    }

    /** Returns the index of the first match that is not empty, or -1. */
    public int indexIn(String line) {
        Matcher found = pattern.matcher(line);
        return findsNext(found) ? found.start() : -1;
    }

    /** Moves on to the next match that is not empty. */
    private boolean findsNext(Matcher matcher) {
        while (!text.isEmpty() && matcher.find()) {
            if (matcher.end() > matcher.start()) {
                return true;
            }
        }
        return false;
    }

    boolean isEmpty() {
        return text.isEmpty();
    }

    /** Returns the rows that hold the text. */
    Rows sift(Rows rows, PartReader reader) {
        if (text.isEmpty()) {
            return rows;
        }
        Rows hits = rows.none();
        for (Branch branch : isRegex
                ? branchesOfPattern(reader.ledger)
                : List.of(new Branch(FoldedText.fold(text), new FoldedText(text)))) {
            for (SearchedValue value : SearchedValue.values()) {
                Rows rest = rows.except(hits);
                hits = rest.isEmpty() ? hits : hits.or(value.matching(rest, branch.test, branch.literal));
            }
        }
        return hits;
    }

    private List<Branch> branchesOfPattern(Ledger ledger) {
        Texts.Test matches = Texts.Test.of(value -> {
            ledger.requireNotCancelled();
            return !value.isEmpty() && pattern.matcher(value).find();
        });
        return required.isEmpty()
                ? List.of(new Branch("", matches))
                : required.stream()
                        .map(literal -> new Branch(FoldedText.fold(literal), new FoldedText(literal).and(matches)))
                        .toList();
    }
}
