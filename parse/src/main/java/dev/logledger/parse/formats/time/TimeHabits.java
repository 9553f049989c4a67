package dev.logledger.parse.formats.time;

import dev.logledger.parse.row.Remark;
import dev.logledger.parse.row.Tally;
import java.io.Serializable;

/**
 * How a source's first lines write their times. This decides whether text that could also be the start of a message is part of a time.
 *
 * @param lacksEpochs whether a bare number that starts a line is seldom its time
 */
public record TimeHabits(Zones zones, boolean lacksEpochs) implements Serializable {
    public static final TimeHabits UNKNOWN = new TimeHabits(Zones.UNKNOWN, false);

    /** Whether a zone follows the clock. */
    public enum Zones {
        UNKNOWN,
        MOSTLY_ABSENT,
        MOSTLY_STATED
    }

    /** Derives the habits from the rows of the first lines, which were parsed with {@link #UNKNOWN}. */
    public static TimeHabits of(Tally tally) {
        long unclear = tally.count(Remark.ZONE_UNCLEAR);
        long times = tally.rows() - tally.untimed() + unclear + tally.count(Remark.DATE_UNCLEAR);
        Zones zones = 2 * tally.count(Remark.ZONE_ABSENT) >= times
                ? Zones.MOSTLY_ABSENT
                : unclear > 1 ? Zones.MOSTLY_STATED : Zones.UNKNOWN;
        return new TimeHabits(zones, 2 * tally.count(Remark.BARE_EPOCH) <= times);
    }

    /** Reads what {@link #toString} wrote. */
    public static TimeHabits parse(String text) {
        String[] parts = text.split(",", -1);
        return new TimeHabits(Zones.valueOf(parts[0]), Boolean.parseBoolean(parts[1]));
    }

    @Override
    public String toString() {
        return zones + "," + lacksEpochs;
    }
}
