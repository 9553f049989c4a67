package dev.logledger.parse.row;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Decides whether the reject rate warrants an alert. One bad line in a quiet minute must not trigger it, yet a small
 * site must be alerted promptly.
 */
public final class RejectAlert {
    /** A rate is judged over at least this many lines, if the logs have that many. */
    public static final int FEWEST_LINES = 1000;

    /** Without {@code --format auto}, the lines that did parse would be rejected, and blanked, in their turn. */
    public static final String RELOAD_ADVICE =
            "While the files exist, load them again with their layout: repeat the load,"
                    + " rotated files included, with --replace --format auto and a --log-format for each of their layouts.";

    /** The fewest rejects for one log to alert on its own: among its recent lines, and among its new lines. */
    private static final int FEWEST_RECENT_REJECTS = 3;

    private static final int FEWEST_NEW_REJECTS = 10;

    /**
     * One log's reject rates.
     *
     * @param read the rate of the lines just read
     * @param recent the rate of those lines together with earlier ones, up to {@link #FEWEST_LINES} in all
     */
    public record Log(String name, RejectRate read, RejectRate recent) {}

    private RejectAlert() {}

    /** Checks inputs for which no earlier lines are known. */
    public static Optional<String> check(Map<?, RejectRate> byInput, BigDecimal limit) {
        return check(
                byInput.entrySet().stream()
                        .map(input -> new Log(input.getKey().toString(), input.getValue(), input.getValue()))
                        .toList(),
                limit);
    }

    /** Returns the alert message if the logs together, or any one log, exceed {@code limit} percent, or if lines were blanked. */
    public static Optional<String> check(List<Log> logs, BigDecimal limit) {
        return checkBlanked(logs, limit).or(() -> checkRates(logs, limit));
    }

    /** Blanked lines are lost once their file is gone, so a single one alerts, unless the limit allows every reject. */
    private static Optional<String> checkBlanked(List<Log> logs, BigDecimal limit) {
        List<Log> affected = logs.stream().filter(log -> log.read.blanked() > 0).toList();
        if (affected.isEmpty() || limit.compareTo(BigDecimal.valueOf(100)) >= 0) {
            return Optional.empty();
        }
        long lines = affected.stream().mapToLong(log -> log.read.blanked()).sum();
        return Optional.of(lines + (lines == 1 ? " line" : " lines") + " in the log of "
                + affected.stream().map(Log::name).collect(Collectors.joining(", "))
                + (lines == 1 ? " is" : " are")
                + " in an unknown layout and kept as just REDACTED, which no replay can mend. " + RELOAD_ADVICE);
    }

    private static Optional<String> checkRates(List<Log> logs, BigDecimal limit) {
        RejectRate read = logs.stream().map(Log::read).reduce(RejectRate.NONE, RejectRate::plus);
        RejectRate judged = read.lines() >= FEWEST_LINES
                ? read
                : logs.stream().map(Log::recent).reduce(RejectRate.NONE, RejectRate::plus);
        if (read.bad() > 0 && judged.exceeds(limit)) {
            return Optional.of(
                    judged.describe(judged.lines() == read.lines() ? "just read" : "at the end of these logs", limit));
        }
        return logs.stream()
                .filter(log -> log.read.bad() > 0)
                .flatMap(log -> checkAlone(log, limit).stream())
                .findFirst();
    }

    private static Optional<String> checkAlone(Log log, BigDecimal limit) {
        if (log.read.bad() >= FEWEST_NEW_REJECTS && log.read.exceeds(limit)) {
            return Optional.of(log.read.describe("of " + log.name, limit));
        }
        return Optional.of(log.recent)
                .filter(rate -> rate.bad() >= FEWEST_RECENT_REJECTS && rate.exceeds(limit))
                .map(rate -> rate.describe("at the end of " + log.name, limit));
    }
}
