package dev.logledger.pipeline.cls;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/**
 * One option in a processor's {@code detail}. The declaration drives both validation and the manual.
 *
 * @param reader checks and converts the value; it throws IllegalArgumentException to say what is wrong
 */
record Setting<T>(String name, boolean required, String help, Function<Node, T> reader) {
    /** CLS's own limit. */
    private static final int MOST_KEYS = 100;

    static final Setting<String> SOURCE_KEY =
            text("SourceKey", false, "The field to read; without it, the whole record", key -> key);
    static final Setting<Boolean> KEEP_SOURCE = new Setting<>(
            "KeepSource",
            false,
            "Whether what was read stays: by default a field does, and the whole record does not",
            Setting::flag);
    static final Setting<List<String>> EXTRACT_KEYS =
            texts("ExtractKeys", "The names of the pieces, in order; an empty name discards its piece");

    static <T> Setting<T> text(String name, boolean required, String help, Function<String, T> reader) {
        return new Setting<>(name, required, help, node -> {
            if (node.text(name).isEmpty() && required) {
                throw new IllegalArgumentException("it is empty");
            }
            return reader.apply(node.text(name));
        });
    }

    /** Returns a required setting that takes a list of strings, or a single string. */
    static Setting<List<String>> texts(String name, String help) {
        return new Setting<>(name, true, help, node -> {
            List<String> texts = node.value() instanceof String one
                    ? List.of(one)
                    : node.elements(name).stream()
                            .map(element -> element.text("each of " + name))
                            .toList();
            if (texts.isEmpty() || texts.size() > MOST_KEYS) {
                throw new IllegalArgumentException("it must have from 1 to " + MOST_KEYS + " names");
            }
            return texts;
        });
    }

    private static Boolean flag(Node node) {
        String word = node.value().toString().toLowerCase(Locale.ROOT);
        if (!word.equals("true") && !word.equals("false")) {
            throw new IllegalArgumentException("it must be true or false");
        }
        return Boolean.valueOf(word);
    }
}
