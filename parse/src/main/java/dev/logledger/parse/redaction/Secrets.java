package dev.logledger.parse.redaction;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.parse.bytes.Bytes;
import java.util.List;

/** Hides what {@code --redact password,token,email} removes, in a value that is shown to others. Thread-safe. */
public final class Secrets {
    private static final Redactor REDACTOR = new Redactor(Redaction.ofNames(List.of("password", "token", "email")));

    private Secrets() {}

    /** Returns the text with {@code REDACTED} for its passwords, tokens, session ids and e-mail addresses. */
    public static String hide(String text) {
        return new String(REDACTOR.redact(Bytes.of(text)), UTF_8);
    }
}
