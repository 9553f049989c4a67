package dev.logledger.bloblang.library;

import dev.logledger.bloblang.value.LimitException;
import dev.logledger.bloblang.value.Limits;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Refuses a pattern that is too large once its counted repeats are written out, which RE2/J does without a limit. */
final class RegexSize {
    private static final int LIMIT = 20_000;
    /** Quoted text, an escape, a class, a counted repeat with its bounds, or any other character. */
    private static final Pattern TOKEN = Pattern.compile(
            "\\\\Q.*?(?:\\\\E|\\z)|\\\\[pPx]\\{[^}]*+}|\\\\.|\\[\\^?+]?+(?:\\[:\\^?\\w++:]|\\\\.|[^\\]])*+]?|\\{(\\d{1,4})(?:,(\\d{0,4}))?}|.",
            Pattern.DOTALL);

    private RegexSize() {}

    static void check(String pattern) {
        if (pattern.length() > LIMIT) {
            throw tooLarge();
        }
        Deque<Long> groupStarts = new ArrayDeque<>();
        long size = 0;
        long lastPart = 0;
        Matcher token = TOKEN.matcher(pattern);
        while (token.find()) {
            if (token.group(1) != null) {
                String most = token.group(2) == null || token.group(2).isEmpty() ? token.group(1) : token.group(2);
                long repeated = lastPart * Math.max(1, Integer.parseInt(most));
                size += repeated - lastPart;
                lastPart = repeated;
            } else if (token.group().equals("(")) {
                groupStarts.push(size++);
                Limits.checkNesting(groupStarts.size());
            } else if (token.group().equals(")") && !groupStarts.isEmpty()) {
                // A group of flags alone leaves the part before it open to another repeat.
                long start = groupStarts.pop();
                lastPart = setsFlags(pattern, token.start()) ? size : size - start;
            } else if (token.group().equals("\\Q\\E") || "*+?".contains(token.group())) {
                lastPart++;
                size++;
            } else {
                lastPart = 1;
                size += token.group().startsWith("\\Q") ? token.group().length() : 1;
            }
            if (size > LIMIT) {
                throw tooLarge();
            }
        }
    }

    private static boolean setsFlags(String pattern, int closing) {
        int i = closing;
        while (i > 0 && "imsU-".indexOf(pattern.charAt(i - 1)) >= 0) {
            i--;
        }
        return pattern.startsWith("(?", i - 2);
    }

    static LimitException tooLarge() {
        return new LimitException("a regular expression is too large, with its repeats written out");
    }
}
