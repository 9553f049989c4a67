package dev.logledger.pipeline.cls;

import dev.logledger.parse.pipeline.StepException;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Assigns the groups of a regex to the keys, in order. */
final class FullRegex extends Extractor {
    private static final Setting<UserRegex> EXTRACT_REGEX = Setting.text(
            "ExtractRegex", true, "It must match the whole text, and its dot matches line feeds too", UserRegex::new);

    static final ProcessorType TYPE = new ProcessorType(
            "processor_fullregex",
            List.of(EXTRACT_REGEX, Setting.EXTRACT_KEYS, Setting.SOURCE_KEY, Setting.KEEP_SOURCE),
            detail -> new FullRegex(detail, null));
    static final ProcessorType MULTILINE = new ProcessorType(
            "processor_multiline_fullregex",
            List.of(WholeRecord.BEGIN_REGEX, EXTRACT_REGEX, Setting.EXTRACT_KEYS, Setting.KEEP_SOURCE),
            detail -> new FullRegex(detail, detail.get(WholeRecord.BEGIN_REGEX)));

    private final @Nullable UserRegex beginRegex;
    private final UserRegex regex;
    private final List<String> keys;

    private FullRegex(Detail detail, @Nullable UserRegex beginRegex) {
        super(detail);
        this.beginRegex = beginRegex;
        regex = detail.get(EXTRACT_REGEX);
        keys = detail.get(Setting.EXTRACT_KEYS);
        if (keys.size() > regex.groupCount()) {
            throw detail.mistake(
                    Setting.EXTRACT_KEYS,
                    "it has " + keys.size() + " names, but the regex has " + regex.groupCount() + " groups");
        }
    }

    @Override
    void extract(String text, Scope.Tools tools, BiConsumer<String, String> values) {
        Matcher match = regex.matchWhole(text);
        if (match == null) {
            throw new StepException("ExtractRegex does not match the whole text");
        }
        for (int i = 0; i < keys.size(); i++) {
            values.accept(keys.get(i), Objects.requireNonNullElse(match.group(i + 1), ""));
        }
    }

    @Override
    public @Nullable UserRegex beginRegex() {
        return beginRegex;
    }
}
