package dev.logledger.bloblang.library;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A pattern in RE2's syntax, matched in linear time. RE2/J defines the results. A pattern that is used often is tried on
 * a {@link Backtracker} first, which is up to 30 times quicker. Thread-safe.
 */
public final class Re2 {
    /** A pattern that is compiled for each message is used too seldom to repay its translation. */
    private static final int SEARCHES_BEFORE_TRANSLATING = 100;

    /** One match. */
    public record Match(int start, int end, IntFunction<@Nullable String> groups) {
        /** Empty for a group that took no part in the match. */
        public String group(int number) {
            return Objects.requireNonNullElse(groups.apply(number), "");
        }
    }

    private final Pattern pattern;
    private final AtomicInteger searches = new AtomicInteger();
    private volatile @Nullable Backtracker backtracker;

    /** @throws com.google.re2j.PatternSyntaxException if it is not valid */
    public Re2(String source) {
        RegexSize.check(source);
        try {
            pattern = Pattern.compile(source);
        } catch (StackOverflowError e) {
            throw RegexSize.tooLarge();
        }
    }

    public Map<String, Integer> namedGroups() {
        return pattern.namedGroups();
    }

    int groupCount() {
        return pattern.groupCount();
    }

    int programSize() {
        return pattern.programSize();
    }

    /** Returns the first match that starts at this index or later. */
    public Optional<Match> find(String text, int from) {
        if (searches.get() < SEARCHES_BEFORE_TRANSLATING && searches.incrementAndGet() == SEARCHES_BEFORE_TRANSLATING) {
            backtracker = Backtracker.of(pattern).orElse(null);
        }
        Backtracker quick = backtracker;
        return quick == null ? findByRe2j(text, from) : quick.find(text, from, () -> findByRe2j(text, from));
    }

    Optional<Match> findByRe2j(CharSequence text, int from) {
        Matcher matcher = pattern.matcher(text);
        try {
            return matcher.find(from)
                    ? Optional.of(new Match(matcher.start(), matcher.end(), matcher::group))
                    : Optional.empty();
        } catch (StackOverflowError e) {
            // RE2/J recurses along a chain of optional parts.
            throw RegexSize.tooLarge();
        }
    }
}
