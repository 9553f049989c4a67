package dev.logledger.parse.row;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.bytes.WordSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A log level, normalised across loggers. Ordered from least to most severe. */
public enum Severity {
    TRACE(
            "trace trc trce trac silly verb vrb finer finest verbose trace1 trace2 trace3 trace4 trace5 trace6 trace7 trace8"),
    DEBUG("debug dbg dbug debu fine debug1 debug2 debug3 debug4 debug5"),
    INFO("info inf information informational notice noti ntc note log config success"),
    WARN("warn warning wrn"),
    ERROR("error err erro eror fail severe"),
    FATAL("fatal ftl fatl fata crt crit critical alert emer emerg emergency panic dpanic");

    private static final Map<String, Severity> BY_LEVEL = Stream.of(values())
            .flatMap(severity -> severity.levels.stream().map(level -> Map.entry(level, severity)))
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));

    private static final WordSet LEVELS = new WordSet(BY_LEVEL.keySet());

    private final List<String> levels;
    private final String label = name().toLowerCase(Locale.ROOT);
    private final byte[] labelBytes = Bytes.of(label);

    Severity(String levels) {
        this.levels = List.of(levels.split(" "));
    }

    /** Returns the severity of a lower-case level name, or null if the name is unknown. */
    public static @Nullable Severity ofLevel(String level) {
        return BY_LEVEL.get(level);
    }

    /** Returns the severity of a level name in any letter case, or null if the name is unknown. */
    public static @Nullable Severity ofLevel(byte[] bytes, int from, int to) {
        String level = LEVELS.find(bytes, from, to);
        return level == null ? null : BY_LEVEL.get(level);
    }

    /** The level names that map to this severity. */
    public List<String> levels() {
        return levels;
    }

    /** The value of the {@code severity} column. */
    public String label() {
        return label;
    }

    byte[] labelBytes() {
        return labelBytes;
    }
}
