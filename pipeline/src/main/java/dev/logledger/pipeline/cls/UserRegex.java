package dev.logledger.pipeline.cls;

import dev.logledger.bloblang.library.WatchedText;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.pipeline.StepException;
import java.util.HexFormat;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * A Perl-style regex from a config. Matching is limited by a count of steps, not a timeout, so results are
 * reproducible.
 */
final class UserRegex {
    /** The character reads allowed per match: thousands of times the usual work, yet only milliseconds. */
    private static final long BUDGET = 5_000_000;

    private static final long BUDGET_PER_CHARACTER = 200;
    private static final long DEEP_STACK_BYTES = 128 << 20;
    private static final Pattern SYNTAX = Pattern.compile(
            "\\\\Q.*?(?:\\\\E|$)|\\(\\?P?<(?<define>\\w+)>|(?:\\(\\?P=|\\\\k<)(?<use>\\w+)[)>]|\\\\[pPx]\\{[^}]*}|\\\\.|\\{\\d+,?\\d*}"
                    + "|(?<class>\\[\\^?]?(?:\\[:\\^?\\w+:]|\\\\.|[^]\\\\])*+])|(?<brace>\\{)",
            Pattern.DOTALL);
    private static final Pattern IN_CLASS = Pattern.compile("\\[:(\\^?\\w+):]|\\\\.|(?<!^)\\[|&", Pattern.DOTALL);

    private final Pattern pattern;

    UserRegex(String perl) {
        try {
            pattern = Pattern.compile(toJava(perl), Pattern.DOTALL | Pattern.UNIX_LINES);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                    e.getDescription() + ", near character " + Math.min(perl.length(), Math.max(1, e.getIndex())), e);
        }
    }

    int groupCount() {
        return pattern.matcher("").groupCount();
    }

    /**
     * @throws StepException if the match exceeds its budget
     */
    @Nullable
    Matcher matchWhole(String text) {
        Matcher match = pattern.matcher(new Counted(text));
        return attempt(match::matches) ? match : null;
    }

    /**
     * @throws StepException if the match exceeds its budget
     */
    boolean matchesStart(String text) {
        return attempt(pattern.matcher(new Counted(text))::lookingAt);
    }

    /** Retries a stack overflow on a huge stack, since the depth that a normal one allows varies with JIT warm-up. */
    private static boolean attempt(BooleanSupplier match) {
        try {
            return match.getAsBoolean();
        } catch (StackOverflowError overflow) {
            try {
                return CompletableFuture.supplyAsync(
                                match::getAsBoolean, task -> new Thread(null, task, "regex", DEEP_STACK_BYTES).start())
                        .join();
            } catch (CompletionException e) {
                throw e.getCause() instanceof StepException failure
                        ? failure
                        : new StepException(
                                "the regex recurses too deeply on this record; repeat a character class, as in [ab]*, and not a group");
            }
        }
    }

    @Override
    public String toString() {
        return pattern.pattern();
    }

    /** Translates Perl syntax to Java's, which differs in group names, literal braces and character classes. */
    private static String toJava(String perl) {
        return SYNTAX.matcher(perl).replaceAll(found -> Matcher.quoteReplacement(translate((Matcher) found)));
    }

    private static String translate(Matcher piece) {
        if (piece.group("define") != null) {
            return "(?<" + groupName(piece.group("define")) + ">";
        }
        if (piece.group("use") != null) {
            return "\\k<" + groupName(piece.group("use")) + ">";
        }
        if (piece.group("class") != null) {
            return IN_CLASS.matcher(piece.group())
                    .replaceAll(found -> Matcher.quoteReplacement(
                            found.group(1) != null
                                    ? posixClass(found.group(1))
                                    : found.group().length() == 1 ? "\\" + found.group() : found.group()));
        }
        return piece.group("brace") != null ? "\\{" : piece.group();
    }

    private static String groupName(String name) {
        return "g" + HexFormat.of().formatHex(Bytes.of(name));
    }

    private static String posixClass(String name) {
        if (name.startsWith("^")) {
            return "[^" + posixClass(name.substring(1)) + "]";
        }
        return switch (name) {
            case "word" -> "\\w";
            case "xdigit" -> "\\p{XDigit}";
            case "ascii" -> "\\p{ASCII}";
            default -> "\\p{" + Character.toUpperCase(name.charAt(0)) + name.substring(1) + "}";
        };
    }

    private static final class Counted extends WatchedText {
        private long left;

        Counted(String text) {
            super(text);
            left = BUDGET + BUDGET_PER_CHARACTER * text.length();
        }

        @Override
        public char charAt(int index) {
            if (--left < 0) {
                throw new StepException(
                        "the regex backtracks too much on this record; look for nested repeats such as (a+)+");
            }
            return text.charAt(index);
        }
    }
}
