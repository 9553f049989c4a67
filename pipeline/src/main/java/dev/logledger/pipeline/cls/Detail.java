package dev.logledger.pipeline.cls;

import dev.logledger.parse.text.LogledgerException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The checked options of one processor in a config. */
final class Detail {
    private final String type;
    private final Node owner;
    private final Map<String, Node> members;

    Detail(ProcessorType type, Node owner, @Nullable Node detail) {
        this.type = type.name();
        this.owner = owner;
        // CLS's examples set KeepSource even where it has no effect.
        List<String> names = Stream.concat(type.settings().stream(), Stream.of(Setting.KEEP_SOURCE))
                .map(Setting::name)
                .toList();
        members = detail == null ? Map.of() : detail.members("the detail of " + type.name(), names);
        type.settings().forEach(this::find);
    }

    <T> Optional<T> find(Setting<T> setting) {
        Node node = members.get(setting.name());
        if (node == null && setting.required()) {
            throw owner.mistake(type + " needs \"" + setting.name() + "\" in its detail: " + setting.help() + ".");
        }
        try {
            return Optional.ofNullable(node).map(setting.reader());
        } catch (IllegalArgumentException e) {
            throw mistake(setting, String.valueOf(e.getMessage()));
        }
    }

    <T> T get(Setting<T> required) {
        return find(required).orElseThrow();
    }

    LogledgerException mistake(Setting<?> setting, String problem) {
        return members.getOrDefault(setting.name(), owner)
                .mistake(setting.name() + " of " + type + " cannot be used: " + problem + ".");
    }
}
