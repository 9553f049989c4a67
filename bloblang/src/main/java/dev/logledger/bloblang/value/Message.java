package dev.logledger.bloblang.value;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A payload with its metadata and, if a step failed on it, the error. It is immutable to its users. */
public final class Message {
    /** Part of the error for a payload that is not JSON. */
    public static final String NO_FIELDS = "the message has no fields to read";

    /** Text or bytes are the payload itself; any other value stands for its JSON. */
    private final Object payload;

    private final Map<String, Object> metadata;
    private final @Nullable String error;
    private volatile @Nullable Object parsed;

    private Message(Object payload, Map<String, Object> metadata, @Nullable String error) {
        this.payload = payload;
        this.metadata = metadata;
        this.error = error;
    }

    /** @param payload one of the {@link Values}; a string or bytes are taken as they are, and not as JSON strings */
    public static Message of(Object payload) {
        return new Message(payload, Map.of(), null);
    }

    public Message withPayload(Object newPayload) {
        return new Message(newPayload, metadata, error);
    }

    public Message withMetadata(Map<String, Object> newMetadata) {
        return newMetadata == metadata ? this : new Message(payload, Map.copyOf(newMetadata), error);
    }

    public Message withMetadata(String key, Object value) {
        return withMetadata(Values.object(ValuePaths.with(metadata, List.of(key), value)));
    }

    public Message withError(@Nullable String newError) {
        return new Message(payload, metadata, newError);
    }

    /** Whether the payload is text or bytes, which may or may not be JSON. */
    public boolean isRaw() {
        return Values.isText(payload);
    }

    public String text() {
        return isRaw() ? Values.string(payload) : JsonWriter.compact(payload);
    }

    public byte[] bytes() {
        return Values.bytes(isRaw() ? payload : text());
    }

    /** @throws MappingException if the payload is not JSON */
    public Object value() {
        if (!isRaw()) {
            return payload;
        }
        Object value = parsed;
        if (value == null) {
            try {
                value = JsonReader.document(text());
            } catch (MappingException e) {
                throw e.in(NO_FIELDS);
            }
            parsed = value;
        }
        return value;
    }

    public Map<String, Object> metadata() {
        return metadata;
    }

    public @Nullable String error() {
        return error;
    }
}
