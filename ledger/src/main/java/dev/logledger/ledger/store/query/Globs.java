package dev.logledger.ledger.store.query;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Globs as SQLite's GLOB reads them: letter case counts, and {@code *} also spans slashes. */
final class Globs {
    private static final Pattern TOKEN = Pattern.compile("(?s)\\[(\\^?)(.[^]]*+)]|.");

    private Globs() {}

    static Predicate<String> anyOf(List<String> globs) {
        return Pattern.compile(globs.stream().map(Globs::toRegex).collect(Collectors.joining("|", "(?s)", "")))
                .asMatchPredicate();
    }

    /** What lies between two stars is taken where it first fits and never tried again, so that no path makes it slow. */
    private static String toRegex(String glob) {
        List<String> pieces = List.of(TOKEN.matcher(glob)
                .results()
                .map(Globs::translate)
                .collect(Collectors.joining())
                .split("\\*+", -1));
        StringBuilder regex = new StringBuilder(pieces.get(0));
        for (int i = 1; i < pieces.size(); i++) {
            regex.append(i + 1 < pieces.size() ? "(?>.*?" + pieces.get(i) + ")" : ".*" + pieces.get(i));
        }
        return regex.toString();
    }

    private static String translate(MatchResult token) {
        if (token.group(2) == null) {
            return token.group().equals("*")
                    ? "*"
                    : token.group().equals("?") ? "." : literal(token.group().codePointAt(0));
        }
        int[] members = token.group(2).codePoints().toArray();
        StringBuilder set = new StringBuilder("[" + token.group(1));
        for (int i = 0; i < members.length; i++) {
            boolean isRange = members[i] == '-' && i > 0 && i + 1 < members.length && members[i - 1] <= members[i + 1];
            set.append(isRange ? "-" : literal(members[i]));
        }
        return set + "]";
    }

    private static String literal(int character) {
        return "\\x{" + Integer.toHexString(character) + "}";
    }
}
