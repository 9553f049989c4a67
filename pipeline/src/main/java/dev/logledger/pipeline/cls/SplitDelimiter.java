package dev.logledger.pipeline.cls;

import dev.logledger.parse.pipeline.StepException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** Splits a text at a delimiter, and assigns the pieces to the keys in order. */
final class SplitDelimiter extends Extractor {
    private static final Setting<String> DELIMITER =
            Setting.text("Delimiter", true, "The literal text between pieces", text -> text);

    static final ProcessorType TYPE = new ProcessorType(
            "processor_split_delimiter",
            List.of(DELIMITER, Setting.EXTRACT_KEYS, Setting.SOURCE_KEY, Setting.KEEP_SOURCE),
            SplitDelimiter::new);

    private final String delimiter;
    private final List<String> keys;

    private SplitDelimiter(Detail detail) {
        super(detail);
        delimiter = detail.get(DELIMITER);
        keys = detail.get(Setting.EXTRACT_KEYS);
    }

    @Override
    void extract(String text, Scope.Tools tools, BiConsumer<String, String> values) {
        List<String> pieces = split(text, false);
        int found = pieces.size();
        if (found > keys.size()) {
            pieces = split(text, true);
        }
        if (pieces.size() != keys.size()) {
            throw new StepException(
                    "expected " + keys.size() + " pieces between '" + delimiter + "', but found " + found);
        }
        for (int i = 0; i < keys.size(); i++) {
            values.accept(keys.get(i), pieces.get(i));
        }
    }

    /** Splits the text, dropping trailing empty pieces for which there is no key. */
    private List<String> split(String text, boolean keepJsonWhole) {
        List<String> pieces = new ArrayList<>(keys.size() + 1);
        for (int at = 0; at <= text.length(); ) {
            int end = keepJsonWhole ? delimiterOutsideJson(text, at) : text.indexOf(delimiter, at);
            end = end < 0 ? text.length() : end;
            pieces.add(text.substring(at, end));
            at = end + delimiter.length();
        }
        while (pieces.size() > keys.size() && pieces.get(pieces.size() - 1).isEmpty()) {
            pieces.remove(pieces.size() - 1);
        }
        return pieces;
    }

    /** Finds the next delimiter outside embedded JSON, or returns -1. Quotes count only inside JSON brackets. */
    private int delimiterOutsideJson(String text, int from) {
        int depth = 0;
        boolean inString = false;
        for (int at = from; at < text.length(); at++) {
            char character = text.charAt(at);
            if (inString) {
                inString = character != '"';
                at += character == '\\' ? 1 : 0;
            } else if (depth == 0 && text.startsWith(delimiter, at)) {
                return at;
            } else if (depth > 0 || startsJson(text, at)) {
                inString = character == '"';
                depth += character == '{' || character == '[' ? 1 : character == '}' || character == ']' ? -1 : 0;
            }
        }
        if (depth > 0) {
            throw new StepException("expected " + keys.size() + " pieces between '" + delimiter
                    + "', but found more, and JSON that is not closed");
        }
        return -1;
    }

    private static boolean startsJson(String text, int at) {
        return text.charAt(at) == '{' || text.startsWith("[{", at) || text.startsWith("[\"", at);
    }
}
