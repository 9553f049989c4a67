package dev.logledger.parse.formats.application;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.bytes.WordSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Recognises what a runtime prints when a program dies. It bypasses the logger, so it has no time or level of its own. */
public final class Crashes {
    private static final int INSPECTED_BYTES = 200;
    private static final WordSet FIRST_WORDS = new WordSet(List.of(
            "panic",
            "fatal",
            "thread",
            "terminate",
            "segmentation",
            "php",
            "stack",
            "exception",
            "unhandled",
            "uncaught",
            "node"));

    /** The first group is for a program that cannot go on, and the rest for an exception that nothing caught. */
    private static final Pattern CRASH = Pattern.compile(
            "(panic: |fatal error: |thread '[^']*+'(?: \\(\\d++\\))? panicked at |terminate called |Fatal Python error|Segmentation fault"
                    + "|# A fatal error has been detected|FATAL ERROR: |(?:PHP )?Fatal error: |Stack overflow\\.)"
                    + "|Exception in thread |Unhandled (?:[eE]xception|rejection)|Uncaught |(?:node:|/(?=\\S*\\.[cm]?js:))[^\\s:]++:\\d++$");

    private static final Pattern RUBY = Pattern.compile("[^\\s:]++:\\d++:in .*\\([\\w:]++\\)$");
    private static final Pattern EXCEPTION =
            Pattern.compile("Traceback \\(most|[\\w$.\\\\]*(?:Exception|Error)(?::|$)");

    /** Programs log the exceptions that they handle, but hardly these. */
    private static final Pattern UNHANDLED = Pattern.compile("Traceback \\(most|(?:java\\.lang\\.)?\\w*Error(?::|$)");

    private static final byte[] RUBY_FRAME = Bytes.of(".rb:");

    private Crashes() {}

    /** Whether a line can only be the start of a crash, and so never continues an entry. */
    public static boolean startsOne(byte[] bytes, int from, int to) {
        return ofCrash(bytes, from, to) != null;
    }

    /** Whether a line that names an exception is a crash when it follows an entry that reports no trouble. */
    public static boolean isUnhandled(byte[] bytes, int from, int to) {
        return UNHANDLED.matcher(start(bytes, from, to)).lookingAt();
    }

    /** Returns the level of an entry that is a crash or starts with an exception, or null. */
    public static @Nullable String levelOf(byte[] bytes, int from, int to) {
        String level = ofCrash(bytes, from, to);
        if (level != null) {
            return level;
        }
        int wordEnd = Bytes.indexOf(bytes, from, to, ' ');
        boolean mayBeException = wordEnd - from >= "Error".length()
                && (wordEnd == to || bytes[wordEnd - 1] == ':' || bytes[from] == 'T');
        return mayBeException && EXCEPTION.matcher(start(bytes, from, to)).lookingAt() ? "error" : null;
    }

    private static @Nullable String ofCrash(byte[] bytes, int from, int to) {
        if (from < to
                && (bytes[from] == '/'
                        || bytes[from] == '#'
                        || FIRST_WORDS.find(bytes, from, lettersEnd(bytes, from, to)) != null)) {
            Matcher crash = CRASH.matcher(start(bytes, from, to));
            if (crash.lookingAt()) {
                return crash.group(1) != null ? "fatal" : "error";
            }
        }
        boolean mayBeRuby = from < to && bytes[to - 1] == ')' && Bytes.indexOf(bytes, from, to, RUBY_FRAME) < to;
        return mayBeRuby
                        && RUBY.matcher(new String(bytes, from, to - from, ISO_8859_1))
                                .lookingAt()
                ? "error"
                : null;
    }

    private static int lettersEnd(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && Bytes.isLetter(bytes[at])) {
            at++;
        }
        return at;
    }

    private static String start(byte[] bytes, int from, int to) {
        return new String(bytes, from, Math.min(to - from, INSPECTED_BYTES), ISO_8859_1);
    }
}
