package dev.logledger.parse.record;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Map;
import java.util.Optional;

/** Rejected lines among a number of lines. */
public record RejectRate(long bad, long lines) implements Serializable {
    public static final RejectRate NONE = new RejectRate(0, 0);

    private static final int ENOUGH_FOR_ONE_INPUT = 10;

    /** The alert's sentence, if the inputs together or any one of them call for it. */
    public static Optional<String> alert(Map<?, RejectRate> byInput, BigDecimal limit) {
        RejectRate all = byInput.values().stream().reduce(NONE, RejectRate::plus);
        if (all.exceeds(limit)) {
            return Optional.of(all.describe("just read", limit));
        }
        return byInput.entrySet().stream()
                .filter(entry -> entry.getValue().exceedsOnItsOwn(limit))
                .findFirst()
                .map(entry -> entry.getValue().describe("of " + entry.getKey(), limit));
    }

    public RejectRate plus(RejectRate other) {
        return new RejectRate(bad + other.bad, lines + other.lines);
    }

    public boolean exceeds(BigDecimal percent) {
        return BigDecimal.valueOf(bad * 100).compareTo(percent.multiply(BigDecimal.valueOf(lines))) > 0;
    }

    /** Whether one input has enough rejects to raise the alert, however clean the others are. */
    public boolean exceedsOnItsOwn(BigDecimal percent) {
        return bad >= ENOUGH_FOR_ONE_INPUT && exceeds(percent);
    }

    /** The rate to three digits, such as {@code 0.132%}. */
    public String percent() {
        BigDecimal rate =
                BigDecimal.valueOf(bad * 100).divide(BigDecimal.valueOf(Math.max(1, lines)), new MathContext(3));
        return rate.stripTrailingZeros().toPlainString() + "%";
    }

    /** The sentence for an alert; {@code scope} says which lines these are. */
    public String describe(String scope, BigDecimal limit) {
        return bad + " of " + lines + " lines " + scope + " were rejected (" + percent() + "), above the limit of "
                + limit.toPlainString() + "%.";
    }
}
