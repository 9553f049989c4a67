package dev.logledger.ledger.store.query;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Spots SQL that compares a stored time with one in another spelling, which SQLite does as text, without complaint. */
public final class TimeSpellings {
    private static final String COLUMN = "\\b(?:timestamp|hour)\\b[\"`\\]]?";
    private static final String OPERAND =
            "('[^']*'|\\d+\\b|current_timestamp\\b|date\\s*\\([^()]*\\)(?:\\s*\\|\\|\\s*'[^']*')?|(?:datetime|unixepoch|julianday)\\s*\\()";
    private static final String OPERATOR = "\\s*([<>=!]{1,2}|(?:not\\s+)?(?:between|like|glob|in\\s*\\())\\s*";
    private static final Pattern COMPARISON =
            Pattern.compile("(?i)" + COLUMN + OPERATOR + OPERAND + "(?:\\s*(?:and|,)\\s*" + OPERAND + ")?|"
                    + "('[^']*'|current_timestamp|datetime\\s*\\([^()]*\\))\\s*([<>=!]{1,2})\\s*(?:\\w+\\.)?[\"`\\[]?"
                    + COLUMN);
    private static final Pattern TEXT_OR_COMMENT = Pattern.compile("('[^']*+')|--[^\\n]*+|(?s:/\\*.*?\\*/)");
    private static final String STORED = "0000-00-00T00:00:00Z";

    private TimeSpellings() {}

    /** Returns a warning about the first such comparison. */
    public static Optional<String> check(String sql) {
        String code = TEXT_OR_COMMENT.matcher(sql).replaceAll("$1 ");
        boolean hourIsAlias =
                Pattern.compile("(?i)\\bas\\s+hour\\b").matcher(code).find();
        return COMPARISON
                .matcher(code)
                .results()
                .filter(found ->
                        !hourIsAlias || found.group().toLowerCase(Locale.ROOT).contains("timestamp"))
                .filter(TimeSpellings::isMisspelt)
                .findFirst()
                .map(found -> "Warning: in \"" + found.group().strip()
                        + "\", times are compared as text, and are stored in UTC like '2024-05-12T14:22:01Z', so the answer may be wrong; a day alone is its first moment."
                        + " Write the other side that way, as strftime('%Y-%m-%dT%H:%M:%SZ', ...) does.");
    }

    private static boolean isMisspelt(MatchResult found) {
        if (found.group(1) == null) {
            return !fits(
                    found.group(4),
                    found.group(5)
                            .replace('<', '#')
                            .replace('>', '<')
                            .replace('#', '>')
                            .replace("><", "<>"));
        }
        String operator = found.group(1).toLowerCase(Locale.ROOT);
        boolean hasSecond = found.group(3) != null && (operator.endsWith("between") || operator.endsWith("("));
        return !fits(found.group(2), operator)
                || (hasSecond && !fits(found.group(3), operator.endsWith("between") ? "<=" : operator));
    }

    /** The start of a stored time sorts rightly, but equals none, and as an upper end a day leaves itself out. */
    private static boolean fits(String operand, String operator) {
        String text = operand.replaceFirst("(?is)^date\\s*\\([^()]*\\)(?:\\s*\\|\\|\\s*'([^']*)')?$", "'0000-00-00$1'");
        if (!text.startsWith("'")) {
            return false;
        }
        String shape = text.substring(1, text.length() - 1).replaceAll("\\d", "0");
        if (operator.endsWith("like") || operator.endsWith("glob")) {
            return !shape.contains(" ") && !shape.contains("/");
        }
        return operator.matches("==?|!=|<>|.*\\(")
                ? shape.equals(STORED)
                : STORED.startsWith(shape) && (!operator.equals("<=") || shape.contains("T"));
    }
}
