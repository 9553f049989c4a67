package dev.logledger.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.logledger.bloblang.Mapping;
import dev.logledger.bloblang.syntax.SyntaxException;
import dev.logledger.bloblang.value.MappingException;
import dev.logledger.bloblang.value.Message;

/** A mapping is refused, fails on a message, or maps it; nothing else, and the same each time. */
final class Mappings {
    private Mappings() {}

    static void check(String source, byte[] payload) {
        if (!Confinement.allowsMapping(source)) {
            return;
        }
        Mapping mapping;
        try {
            mapping = Mapping.compile(source);
        } catch (SyntaxException refusal) {
            assertTrue(refusal.line() >= 1 && refusal.column() >= 1, refusal.getMessage());
            return;
        }
        Message message = Message.of(payload);
        String first = result(mapping, message);
        if (!mapping.varies()) {
            assertEquals(first, result(mapping, message), "it changed its message, or kept state");
        }
    }

    private static String result(Mapping mapping, Message message) {
        try {
            return mapping.map(message).map(Message::text).orElse("deleted");
        } catch (MappingException failure) {
            return failure.getMessage();
        }
    }
}
