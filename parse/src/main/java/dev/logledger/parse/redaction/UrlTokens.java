package dev.logledger.parse.redaction;

import dev.logledger.parse.bytes.Bytes;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds a token that stands as a URL's user, as in {@code https://token@host}. A short name in lower case is a person's. */
final class UrlTokens {
    private static final List<String> NAMES = List.of(Names.TOKEN);
    private static final byte[] AFTER_SCHEME = Bytes.of("://");
    private static final int CONTEXT_BYTES = 512;
    private static final Pattern SCHEME = Pattern.compile("(?i)(?:https?|wss?|nats|rediss?)$");
    private static final Pattern TOKEN_AS_USER =
            Pattern.compile("(?![a-z._-]{1,19}+[:@])([\\w.~%+=-]++)(?::|:x-oauth-basic)?@");

    private UrlTokens() {}

    static void find(Layer text, Findings findings) {
        for (int at = Bytes.indexOf(text.bytes, text.from, text.to, AFTER_SCHEME); at < text.to; ) {
            int user = at + AFTER_SCHEME.length;
            Matcher token = TOKEN_AS_USER.matcher(text.after(user, CONTEXT_BYTES));
            if (token.lookingAt()
                    && SCHEME.matcher(text.before(at, "rediss".length())).find()) {
                findings.add(text, user, user + token.end(1), NAMES);
            }
            at = Bytes.indexOf(text.bytes, user, text.to, AFTER_SCHEME);
        }
    }
}
