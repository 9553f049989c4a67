package dev.logledger.parse.formats.time;

import dev.logledger.parse.bytes.Bytes;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.OptionalLong;

/**
 * Follows a log through the hour that repeats when clocks go back. The times in it are the earlier ones until the log's
 * clock jumps backwards. Not thread-safe.
 */
public final class RepeatedHour {
    /** Lines are a little out of order anyway, so a smaller step back means nothing. */
    private static final int LEAST_STEP_SECONDS = 180;

    private static final int SEARCHED_BYTES = 256;
    private static final int LONGEST_DATE = 32;
    private static final long OUTSIDE = -1;

    private final ZoneRules rules;
    private final Times times;

    /** A bit for each hour of the day that has ever repeated in the zone, on a 24-hour and a 12-hour clock. */
    private final long hours;

    /** The latest time of the repeated hour so far, in seconds of the day. */
    private long latest = OUTSIDE;

    private long day;
    private boolean isSecondPass;

    public RepeatedHour(ZoneId zone) {
        rules = zone.getRules();
        times = new Times(ZoneOffset.UTC, Instant.EPOCH);
        long found = 0;
        for (ZoneOffsetTransition change : rules.getTransitions()) {
            int hour = change.getDateTimeAfter().getHour();
            boolean counts = change.isOverlap() && change.getDateTimeAfter().getYear() >= 1990;
            found |= counts ? 1L << hour | 1L << ((hour + 11) % 12 + 1) : 0;
        }
        hours = found;
    }

    /** Whether the line last taken is in the hour's second occurrence. */
    public boolean isSecondPass() {
        return isSecondPass;
    }

    /** A quick test that most lines fail: whether {@link #advance} could change the {@link #state}. */
    public boolean isConcernedBy(byte[] bytes, int from, int to) {
        int colon = hours == 0 ? -1 : Clocks.find(bytes, from, Math.min(to, from + SEARCHED_BYTES));
        if (colon < 0) {
            return false;
        }
        int hourStart = colon - (colon - 2 >= from && Bytes.isDigit(bytes[colon - 2]) ? 2 : 1);
        long hour = Bytes.parseDigits(bytes, hourStart, colon);
        return latest != OUTSIDE || (hour < 24 && (hours >> hour & 1) == 1);
    }

    /** Takes a line that it {@link #isConcernedBy}. A clock without a date may be a duration, and one with a zone is not the log's, so neither counts. */
    public void advance(byte[] bytes, int from, int to) {
        int colon = Clocks.find(bytes, from, Math.min(to, from + SEARCHED_BYTES));
        OptionalLong local = times.findLocal(bytes, Math.max(from, colon - LONGEST_DATE), colon, to);
        if (local.isPresent() && mayRepeat(local.getAsLong())) {
            step(local.getAsLong());
        } else if (local.isPresent()) {
            restore("");
        }
    }

    /** Returns what {@link #restore} needs to go on from here. It is empty outside the repeated hour. */
    public String state() {
        return latest == OUTSIDE ? "" : day + " " + latest + " " + isSecondPass;
    }

    public void restore(String state) {
        if (state.isEmpty()) {
            latest = OUTSIDE;
            isSecondPass = false;
            return;
        }
        String[] parts = state.split(" ");
        day = Long.parseLong(parts[0]);
        latest = Long.parseLong(parts[1]);
        isSecondPass = Boolean.parseBoolean(parts[2]);
    }

    /** A time without a year is scanned as of 1969 or 1970, and may repeat on any day of a month with a change. */
    private boolean mayRepeat(long localSecond) {
        LocalDateTime local = LocalDateTime.ofEpochSecond(localSecond, 0, ZoneOffset.UTC);
        if (local.getYear() <= 1970) {
            return rules.getTransitionRules().stream()
                    .anyMatch(rule -> rule.getMonth() == local.getMonth()
                            && rule.getOffsetAfter().getTotalSeconds()
                                    < rule.getOffsetBefore().getTotalSeconds());
        }
        return rules.getValidOffsets(local).size() > 1;
    }

    private void step(long localSecond) {
        long secondOfDay = Math.floorMod(localSecond, 86_400L);
        if (latest == OUTSIDE || day != Math.floorDiv(localSecond, 86_400L)) {
            restore("");
            day = Math.floorDiv(localSecond, 86_400L);
        }
        isSecondPass |= secondOfDay <= latest - LEAST_STEP_SECONDS;
        latest = Math.max(latest, secondOfDay);
    }
}
