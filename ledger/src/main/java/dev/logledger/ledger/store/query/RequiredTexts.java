package dev.logledger.ledger.store.query;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Extracts literals from an RE2 pattern such that every match holds at least one. Searching for those first is much quicker. */
final class RequiredTexts {
    private static final int SHORTEST = 3;
    private static final int MOST_BRANCHES = 8;

    /**
     * One part of a pattern. The unnamed ones end a literal: a character class, a bracket, a class escape or any other
     * sign. Rarer syntax has no token, so a pattern that uses it gives no literals.
     */
    private static final Pattern TOKEN = Pattern.compile("""
            (?<flags> \\(\\?[imsU-]*\\) )
            | (?<repeat> [*+?] | \\{\\d+(?:,\\d*)?\\} )
            | (?<literal> \\\\\\p{Punct} | [\\x20-\\x7e&&[^\\\\.^$|(){\\[]] )
            | \\[ \\^?+ \\]?+ (?: \\\\[\\p{Punct}dDsSwW] | [^\\\\\\[\\]] )*+ \\]
            | \\((?:\\?:)? | \\\\[bBdDsSwW] | [^\\\\{\\[]""", Pattern.COMMENTS);

    private final List<String> texts = new ArrayList<>();
    private final StringBuilder run = new StringBuilder();
    private String longest = "";
    private int depth;

    private RequiredTexts() {}

    /** Returns one text for each branch of a valid pattern, or none if some branch has no text worth seeking. */
    static List<String> of(String pattern) {
        RequiredTexts found = new RequiredTexts();
        Matcher token = TOKEN.matcher(pattern);
        for (int at = 0; at < pattern.length(); at = token.end()) {
            if (!token.region(at, pattern.length()).lookingAt()) {
                return List.of();
            }
            if (token.group("flags") == null) {
                found.add(token);
            }
        }
        found.endBranch();
        return found.texts.size() <= MOST_BRANCHES && found.texts.stream().allMatch(text -> text.length() >= SHORTEST)
                ? found.texts
                : List.of();
    }

    private void add(Matcher token) {
        String text = token.group();
        if (depth == 0 && token.group("literal") != null) {
            run.append(text.charAt(text.length() - 1));
        } else if (depth == 0 && text.equals("|")) {
            endBranch();
        } else {
            if (token.group("repeat") != null) {
                run.setLength(Math.max(0, run.length() - 1));
            }
            endRun();
            depth += text.startsWith("(") ? 1 : text.equals(")") ? -1 : 0;
        }
    }

    private void endRun() {
        longest = run.length() > longest.length() ? run.toString() : longest;
        run.setLength(0);
    }

    private void endBranch() {
        endRun();
        texts.add(longest);
        longest = "";
    }
}
