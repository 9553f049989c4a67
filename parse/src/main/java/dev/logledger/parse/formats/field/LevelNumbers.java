package dev.logledger.parse.formats.field;

import dev.logledger.parse.bytes.Bytes;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a level that is a number. Loggers count differently, so the record's other keys must show whose it is. */
final class LevelNumbers {
    private static final List<String> PINO = List.of("trace", "debug", "info", "warn", "error", "fatal");
    private static final List<String> PYTHON = List.of("debug", "info", "warning", "error", "critical");
    private static final Map<Long, String> MONOLOG = Map.of(
            100L,
            "debug",
            200L,
            "info",
            250L,
            "notice",
            300L,
            "warning",
            400L,
            "error",
            500L,
            "critical",
            550L,
            "alert",
            600L,
            "emergency");

    private LevelNumbers() {}

    /** Returns the level's name, or null if the record has no number in a known scheme. */
    static @Nullable String levelOf(Pairs pairs) {
        String level = null;
        for (int i = 0; i < pairs.size() && level == null; i++) {
            Pairs.Pair pair = pairs.get(i);
            long number = pair.to - pair.from <= 3 ? Bytes.parseDigits(pair.bytes, pair.from, pair.to) : -1;
            level = number < 0 ? null : levelOf(pair.name, number, pairs);
        }
        return level;
    }

    private static @Nullable String levelOf(String key, long number, Pairs pairs) {
        return switch (key) {
            case "PRIORITY" -> Levels.ofSyslog(number);
            case "severity" -> has(pairs, "facility") ? Levels.ofSyslog(number) : null;
            case "levelno" -> inTens(PYTHON, number);
            // OpenTelemetry has four numbers for each level.
            case "SeverityNumber", "severityNumber", "severity_number" ->
                number >= 1 && number <= 24 ? PINO.get((int) (number - 1) / 4) : null;
            case "level" -> ofLevelKey(number, pairs);
            default -> null;
        };
    }

    private static @Nullable String ofLevelKey(long number, Pairs pairs) {
        if (has(pairs, "short_message") || has(pairs, "facility")) {
            return Levels.ofSyslog(number);
        }
        if (has(pairs, "channel")) {
            return MONOLOG.get(number);
        }
        Pairs.Pair time = pairs.named("time");
        boolean isPino = has(pairs, "v")
                || (has(pairs, "pid") && has(pairs, "hostname"))
                || (time != null
                        && time.kind == Pairs.Kind.NUMBER
                        && time.to - time.from == 13
                        && !has(pairs, "message"));
        return isPino ? inTens(PINO, number) : null;
    }

    private static @Nullable String inTens(List<String> levels, long number) {
        return number % 10 == 0 && number >= 10 && number / 10 <= levels.size()
                ? levels.get((int) number / 10 - 1)
                : null;
    }

    private static boolean has(Pairs pairs, String key) {
        return pairs.named(key) != null;
    }
}
