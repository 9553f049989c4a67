package dev.logledger.parse.redaction;

import java.util.regex.Pattern;

/** Tells a number that counts users, or a processor's time in user mode, from a user's id. */
final class UserCounts {
    private static final int CONTEXT_BYTES = 64;
    private static final String OTHER_MODE = "\\b(?:sys|system|idle|nice|iowait|real)[\"']? ?[:= ] ?\\d[\\d.]*+";
    private static final Pattern NUMBER = Pattern.compile("\\d++(?![\\w@-])");
    private static final Pattern AFTER_PROCESSOR =
            Pattern.compile("(?i)(?:\\b(?:cpu\\w*+|times)[\"']?[:= ]{0,3}\\{?|" + OTHER_MODE + ",?) ?[\"']?$");
    private static final Pattern BEFORE_OTHER_MODE = Pattern.compile("(?i)\\d++,? ?[\"']?" + OTHER_MODE);

    private UserCounts() {}

    /** @param key in lower case */
    static boolean includes(Layer text, int keyStart, String key, int value) {
        String rest = text.after(value, CONTEXT_BYTES);
        if (!NUMBER.matcher(rest).lookingAt()) {
            return false;
        }
        return key.endsWith("users")
                || (key.equals("user")
                        && (BEFORE_OTHER_MODE.matcher(rest).lookingAt()
                                || AFTER_PROCESSOR
                                        .matcher(text.before(keyStart, CONTEXT_BYTES))
                                        .find()));
    }
}
