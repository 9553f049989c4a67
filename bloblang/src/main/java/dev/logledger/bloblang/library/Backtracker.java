package dev.logledger.bloblang.library;

import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Matches an RE2 pattern with Java's own engine, as long as the text is ASCII and the work stays linear in its length. */
final class Backtracker {
    private static final int MOST_READS_PER_CHARACTER = 100;

    private final Pattern pattern;
    private final int readsPerCharacter;

    private Backtracker(Pattern pattern, int programSize) {
        this.pattern = pattern;
        readsPerCharacter = Math.min(programSize, MOST_READS_PER_CHARACTER);
    }

    /** Returns empty for a pattern that Java's engine might match in another way. */
    static Optional<Backtracker> of(com.google.re2j.Pattern re2) {
        try {
            return JavaSyntax.of(re2.pattern()).map(java -> new Backtracker(Pattern.compile(java), re2.programSize()));
        } catch (PatternSyntaxException | StackOverflowError tooDeep) {
            return Optional.empty();
        }
    }

    /** @param otherwise gives the answer when this gives up */
    Optional<Re2.Match> find(String text, int from, Supplier<Optional<Re2.Match>> otherwise) {
        Matcher matcher = pattern.matcher(new Guarded(text, (text.length() - from + 1L) * readsPerCharacter));
        try {
            return matcher.find(from)
                    ? Optional.of(new Re2.Match(matcher.start(), matcher.end(), matcher::group))
                    : Optional.empty();
        } catch (GiveUp | StackOverflowError e) {
            return otherwise.get();
        }
    }

    private static final class GiveUp extends RuntimeException {
        private static final long serialVersionUID = 1;

        GiveUp() {
            super(null, null, false, false);
        }
    }

    private static final class Guarded extends WatchedText {
        private long readsLeft;

        Guarded(String text, long reads) {
            super(text);
            readsLeft = reads;
        }

        @Override
        public char charAt(int index) {
            char character = text.charAt(index);
            if (character >= JavaSyntax.ASCII_END || --readsLeft < 0) {
                throw new GiveUp();
            }
            return character;
        }
    }
}
