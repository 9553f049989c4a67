package dev.logledger.parse.redaction;

import java.util.regex.Pattern;

/** Knows the fields that a request's line has without a key. They are no part of the value or the name before them. */
final class RequestParts {
    private static final int CONTEXT_BYTES = 48;
    private static final Pattern METHOD_OR_PROTOCOL =
            Pattern.compile("(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS) \"?(?:/|https?:)|(?i:http)/\\d");

    /** A duration before a further plain word may be part of a passphrase. */
    private static final Pattern URL_OR_OUTCOME = Pattern.compile(
            "https?://|(?:/\\S*+ )?(?:[1-5]\\d\\d )?\\d++(?:\\.\\d++)?[num]?s\\b(?! [A-Za-z]++(?![=:]))");

    private RequestParts() {}

    /** Whether {@code GET /x} or {@code HTTP/1.1} starts here, as no value does. */
    static boolean startsMethodOrProtocol(Layer text, int at) {
        return METHOD_OR_PROTOCOL.matcher(text.after(at, CONTEXT_BYTES)).lookingAt();
    }

    /** As {@link #startsMethodOrProtocol}, but also for a URL, and for {@code /x 500 12ms} or its end. */
    static boolean startsAny(Layer text, int at) {
        return startsMethodOrProtocol(text, at)
                || URL_OR_OUTCOME.matcher(text.after(at, CONTEXT_BYTES)).lookingAt();
    }
}
