package dev.logledger.ledger.proof;

import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The five verdicts of one verification. */
public final class Verdicts {
    private final Verdict[] verdicts =
            Stream.generate(Verdict::new).limit(Quality.values().length).toArray(Verdict[]::new);

    Verdicts() {}

    public Verdict of(Quality quality) {
        return verdicts[quality.ordinal()];
    }

    public boolean foundMismatch() {
        return Stream.of(verdicts).anyMatch(verdict -> verdict.outcome() == Verdict.Outcome.FAIL);
    }

    void add(Verdicts later) {
        IntStream.range(0, verdicts.length).forEach(quality -> verdicts[quality].add(later.verdicts[quality]));
    }
}
