package dev.logledger.ledger.load;

import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.Source;
import dev.logledger.parse.record.RejectRate;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Decides whether rejects call for a person: neither for one bad line in a quiet minute, nor too late for a small site. */
final class AlertRule {
    private static final int FEWEST_LINES = 1000;

    /** A stray line or two in a new log is no reason to wake anyone. */
    private static final int FEWEST_BAD_IN_A_LOG = 3;

    /** A log through all of its rotations, and what was just read of it. */
    private record Log(Source latest, RejectRate read) {}

    private final Ledger ledger;
    private final BigDecimal limit;

    AlertRule(Ledger ledger, BigDecimal limitPercent) {
        this.ledger = ledger;
        this.limit = limitPercent;
    }

    /** @param read the lines just read, by source id */
    Optional<String> check(Map<Long, RejectRate> read) {
        RejectRate all = read.values().stream().reduce(RejectRate.NONE, RejectRate::plus);
        if (all.bad() == 0) {
            return Optional.empty();
        }
        Collection<Log> logs = logsOf(read);
        RejectRate judged = all.lines() >= FEWEST_LINES
                ? all
                : logs.stream().map(this::lastLines).reduce(RejectRate.NONE, RejectRate::plus);
        if (judged.exceeds(limit)) {
            return Optional.of(
                    judged.describe(judged.lines() == all.lines() ? "just read" : "at the end of these logs", limit));
        }
        return logs.stream()
                .filter(log -> log.read.bad() > 0)
                .flatMap(log -> checkAlone(log).stream())
                .findFirst();
    }

    private Optional<String> checkAlone(Log log) {
        if (log.read.exceedsOnItsOwn(limit)) {
            return Optional.of(log.read.describe("just read from " + log.latest.describe(), limit));
        }
        return Optional.of(lastLines(log))
                .filter(rate -> rate.bad() >= FEWEST_BAD_IN_A_LOG && rate.exceeds(limit))
                .map(rate -> rate.describe("at the end of " + log.latest.describe(), limit));
    }

    private Collection<Log> logsOf(Map<Long, RejectRate> read) {
        Map<List<String>, Log> logs = new LinkedHashMap<>();
        read.forEach((id, rate) -> ledger.sources
                .byId(id)
                .ifPresent(source -> logs.merge(
                        List.of(source.log(), source.origin()),
                        new Log(source, rate),
                        (one, other) -> new Log(
                                one.latest.id() > other.latest.id() ? one.latest : other.latest,
                                one.read.plus(other.read)))));
        return logs.values();
    }

    /** They reach back through the log's rotations, and take in at least the lines just read. */
    private RejectRate lastLines(Log log) {
        if (log.read.lines() >= FEWEST_LINES) {
            return log.read;
        }
        RejectRate rate = RejectRate.NONE;
        Optional<Source> next = Optional.of(log.latest);
        while (next.isPresent() && rate.lines() < FEWEST_LINES) {
            Source source = next.get();
            long lines = Math.min(source.lineCount(), FEWEST_LINES - rate.lines());
            rate = rate.plus(new RejectRate(
                    ledger.rejects.settledLines(source.id(), source.lineCount() - lines + 1, source.lineCount()),
                    lines));
            next = ledger.sources.previous(source);
        }
        return rate;
    }
}
