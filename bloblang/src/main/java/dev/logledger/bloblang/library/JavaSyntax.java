package dev.logledger.bloblang.library;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Translates a valid RE2 pattern to one for Java's engine that has the same matches and groups in ASCII text. It refuses
 * rare syntax, groups inside repeats, which the two engines fill differently, and parts with two ways to match the empty string,
 * among which Java could backtrack without end while reading no character.
 */
final class JavaSyntax {
    /** The first character that is not ASCII. */
    static final char ASCII_END = 0x80;

    /** Each character of a pattern may become a class of 900. */
    private static final int LONGEST = 5_000;

    private static final Pattern TOKEN = Pattern.compile("""
            (?<capture> \\( (?: \\?P?<\\w+> | (?!\\?) ) )
            | \\(\\? (?<flags> [is-]* ) (?<scope> [:)] )
            | (?<anchor> [$^] | \\\\[AzbB] )
            | (?<set> \\\\[pPx]\\{[^}]*} | \\\\[pP]\\w | \\\\x\\w\\w | \\\\[dDsSwWtnrf\\p{Punct}]
                | \\[ \\^?+ \\]?+ (?: \\[:\\^?\\w++:] | \\\\. | (?!-\\[:)[^\\]] )*+ \\]
                | [^\\\\\\[{()|*+?] )""", Pattern.COMMENTS | Pattern.DOTALL);

    private static final Pattern REPEAT = Pattern.compile("(?:[*+?]|\\{(0|[1-9]\\d*)(?:,(?:0|[1-9]\\d*)?)?})\\??");

    private final String source;
    private final StringBuilder java = new StringBuilder();
    private final Map<String, String> sets = new HashMap<>();
    private int at;
    private int captures;
    private boolean isRefused;

    /** The groups of flags that are in force, as RE2 spells them. */
    private String flags = "";

    private JavaSyntax(String source) {
        this.source = source;
    }

    static Optional<String> of(String source) {
        JavaSyntax translation = new JavaSyntax(source);
        translation.isRefused = source.length() > LONGEST;
        translation.alternatives();
        return translation.isRefused ? Optional.empty() : Optional.of(translation.java.toString());
    }

    /** This and the next methods each translate one part, and return whether it can match the empty string. */
    private boolean alternatives() {
        boolean mayBeEmpty = sequence();
        while (!isRefused && source.startsWith("|", at)) {
            java.append(source.charAt(at++));
            boolean other = sequence();
            isRefused |= mayBeEmpty && other;
            mayBeEmpty |= other;
        }
        return mayBeEmpty;
    }

    private boolean sequence() {
        boolean mayBeEmpty = true;
        while (!isRefused && at < source.length() && source.charAt(at) != '|' && source.charAt(at) != ')') {
            mayBeEmpty &= repeated();
        }
        return mayBeEmpty;
    }

    private boolean repeated() {
        int capturesBefore = captures;
        boolean mayBeEmpty = atom();
        Matcher repeat = REPEAT.matcher(source).region(at, source.length());
        if (!repeat.lookingAt()) {
            return mayBeEmpty;
        }
        char sign = source.charAt(at);
        isRefused |= mayBeEmpty || (sign != '?' && captures > capturesBefore);
        java.append(repeat.group());
        at = repeat.end();
        return sign == '?' || sign == '*' || "0".equals(repeat.group(1));
    }

    private boolean atom() {
        Matcher token = TOKEN.matcher(source).region(at, source.length());
        if (!token.lookingAt()) {
            isRefused = true;
            return true;
        }
        at = token.end();
        if (token.group("set") != null) {
            java.append(sets.computeIfAbsent(flags + token.group(), JavaSyntax::asciiSetOf));
            return false;
        }
        if (token.group("anchor") != null) {
            java.append(token.group().equals("$") ? "\\z" : token.group());
            return true;
        }
        String outerFlags = flags;
        boolean isCapture = token.group("capture") != null;
        captures += isCapture ? 1 : 0;
        flags += isCapture || token.group("flags").isEmpty() ? "" : "(?" + token.group("flags") + ")";
        if (")".equals(token.group("scope"))) {
            return true;
        }
        java.append(isCapture ? "(" : "(?:");
        boolean mayBeEmpty = alternatives();
        java.append(')');
        at = Math.min(at + 1, source.length());
        flags = outerFlags;
        return mayBeEmpty;
    }

    /**
     * RE2/J is asked which characters are in the set, so the engines cannot differ on classes or letter case. A class in
     * Java must not be empty, so each also has a character that is never read.
     */
    private static String asciiSetOf(String set) {
        com.google.re2j.Pattern re2 = com.google.re2j.Pattern.compile(set);
        return IntStream.rangeClosed(0, ASCII_END)
                .filter(character -> character == ASCII_END || re2.matches(Character.toString(character)))
                .mapToObj(character -> "\\x{" + Integer.toHexString(character) + "}")
                .collect(Collectors.joining("", "[", "]"));
    }
}
