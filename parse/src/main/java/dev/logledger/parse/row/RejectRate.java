package dev.logledger.parse.row;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.MathContext;

/**
 * Rejected lines among a number of lines.
 *
 * @param blanked the rejected lines of an unknown layout of which a redaction left nothing
 */
public record RejectRate(long bad, long lines, long blanked) implements Serializable {
    public static final RejectRate NONE = new RejectRate(0, 0);

    public RejectRate(long bad, long lines) {
        this(bad, lines, 0);
    }

    public RejectRate plus(RejectRate other) {
        return new RejectRate(bad + other.bad, lines + other.lines, blanked + other.blanked);
    }

    public boolean exceeds(BigDecimal percent) {
        return BigDecimal.valueOf(bad * 100).compareTo(percent.multiply(BigDecimal.valueOf(lines))) > 0;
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
