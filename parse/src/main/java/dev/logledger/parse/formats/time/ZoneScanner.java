package dev.logledger.parse.formats.time;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.row.Severity;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the zone of a time that a {@link TimeScanner} is at. Some zones could also start a message, as in "+1000 credits" and
 * "WEST region". What follows them decides, or else the source's other lines.
 */
final class ZoneScanner {
    private static final int LAST_HOUR = 14;
    private static final int LONGEST_NAME = 40;
    private static final byte[] TIME = Bytes.of(" Time");
    private static final Pattern LONG_NAME =
            Pattern.compile("(?:[A-Z][A-Za-z.]*+ ){1,4}?(?:Standard|Daylight|Summer|Universal|Mean) Time\\b");
    private static final Pattern YEAR = Pattern.compile(" (?:19[7-9]|20\\d)\\d(?:[ \\],:|\t]|$)");

    /** The offsets of a name that is a zone's, but not a known one. */
    private static final int[] NO_OFFSETS = {};

    TimeHabits.Zones habit = TimeHabits.Zones.UNKNOWN;

    private final TimeScanner time;
    private boolean isExpected;

    ZoneScanner(TimeScanner time) {
        this.time = time;
    }

    /** Reads a zone, perhaps after a space. If there is none, returns false and leaves the position unchanged. */
    boolean readIfAny() {
        return read(false);
    }

    /** As {@link #readIfAny}, where a pattern says that a zone stands. */
    boolean readExpected() {
        return read(true);
    }

    private boolean read(boolean expected) {
        isExpected = expected;
        int before = time.at;
        boolean spaced = time.take(" ");
        boolean found =
                time.isAt(time.at, "+-") ? bareOffset(spaced) : time.take("(") ? nameInParentheses() : name(spaced);
        if (!found) {
            time.at = before;
            time.offsetSeconds = TimeScanner.NO_ZONE;
            time.possibleOffsets = null;
            time.region = null;
        }
        return found;
    }

    private boolean nameInParentheses() {
        return name(true) && time.take(")");
    }

    private boolean name(boolean spaced) {
        int start = time.at;
        String name = time.word();
        if (name.isEmpty()) {
            return false;
        }
        if (!spaced && name.equalsIgnoreCase("Z")) {
            time.offsetSeconds = 0;
            return true;
        }
        int[] offsets = name.equals("utc") ? new int[1] : isAbbreviation(name) ? ZoneNames.offsetsOf(name) : null;
        if (offsets != null) {
            return knownName(name, offsets);
        }
        return region(start) || longName(start, name) || unknownNameBeforeYear(name);
    }

    private boolean knownName(String name, int[] offsets) {
        boolean inDoubt = ZoneNames.isAlsoWord(name) && !isExpected && !time.isAtEnd() && !isConfirmed();
        if (inDoubt && habit == TimeHabits.Zones.MOSTLY_ABSENT) {
            return false;
        }
        if (offsets.length > 1 || (inDoubt && habit == TimeHabits.Zones.UNKNOWN)) {
            time.possibleOffsets = offsets;
            return true;
        }
        int nameEnd = time.at;
        if (offsets[0] != 0 || !offset(1)) {
            time.at = nameEnd;
            time.offsetSeconds = offsets[0];
        }
        return true;
    }

    /** A zone's name is in capitals, and not the start of a longer token such as {@code CST7} or {@code EAT_ME}. */
    private boolean isAbbreviation(String name) {
        return name.length() >= 3 && name.length() <= 4 && name.charAt(0) < 'a' && !time.isAt(time.at, "_=/0123456789");
    }

    /** Only a zone stands between the clock and the year of {@code date}'s output. */
    private boolean unknownNameBeforeYear(String name) {
        boolean found = time.year == TimeScanner.NO_YEAR
                && name.endsWith("T")
                && isAbbreviation(name)
                && !isLevel(name)
                && isYearAhead();
        time.possibleOffsets = found ? NO_OFFSETS : null;
        return found;
    }

    /** Reads a name such as Pacific Daylight Time. */
    private boolean longName(int start, String firstWord) {
        if (firstWord.charAt(0) >= 'a' || !time.isAhead(TIME, LONGEST_NAME)) {
            return false;
        }
        Matcher name = LONG_NAME.matcher(time.textAt(start, LONGEST_NAME));
        if (!name.lookingAt()) {
            return false;
        }
        time.at = start + name.end();
        int[] offsets = Objects.requireNonNullElse(ZoneNames.offsetsOf(name.group()), NO_OFFSETS);
        if (offsets.length == 1) {
            time.offsetSeconds = offsets[0];
        } else {
            time.possibleOffsets = offsets;
        }
        return true;
    }

    /** Reads a region name such as Europe/Berlin. */
    private boolean region(int start) {
        if (!time.isAt(time.at, "/")) {
            return false;
        }
        while (time.isAt(time.at, "/_") && time.at < start + LONGEST_NAME) {
            time.at++;
            if (time.word().equals("GMT") && time.takeBeforeDigit("+-")) {
                time.number(2);
            }
        }
        String name = time.textAt(start, time.at - start);
        time.region = Regions.NAMES.contains(name) ? ZoneId.of(name) : null;
        return time.region != null;
    }

    /** A lazy holder, so that the zone names load only if a log uses one. */
    private static final class Regions {
        static final Set<String> NAMES = ZoneId.getAvailableZoneIds();
    }

    /** Reads an offset that no name comes before, unless it is rather a number in the message, or a process id. */
    private boolean bareOffset(boolean spaced) {
        int start = time.at;
        if (!offset(2)) {
            return false;
        }
        boolean isCertain = isClosedOff() || (!spaced && (isExpected || time.isAtEnd() || time.isAt(start + 3, ":")));
        if (!isCertain && !(isUsualOffset() && isLikelyOffset(start, spaced))) {
            return false;
        }
        skipNameAfterOffset();
        return true;
    }

    private boolean isUsualOffset() {
        return time.offsetSeconds % (15 * 60) == 0 && Math.abs(time.offsetSeconds) <= LAST_HOUR * 3600;
    }

    /** A number in a message has no leading zero and no colon. */
    private boolean isLikelyOffset(int start, boolean spaced) {
        boolean lacksMinutes = time.at - start == "+00".length();
        if (spaced && lacksMinutes && !time.isAtEnd() && !time.isAt(time.at, " \t|")) {
            return false;
        }
        if (time.isAt(start + 1, "0")
                || time.isAt(start + 3, ":")
                || isConfirmed()
                || (time.isAtEnd() && !lacksMinutes)) {
            return true;
        }
        if (habit == TimeHabits.Zones.MOSTLY_ABSENT) {
            return false;
        }
        if (lacksMinutes && (spaced || time.isAt(time.at, "-"))) {
            time.possibleOffsets = new int[] {time.offsetSeconds};
            time.offsetSeconds = TimeScanner.NO_ZONE;
        }
        return true;
    }

    private boolean offset(int fewestDigits) {
        int sign = time.isAt(time.at, "-") ? -1 : 1;
        int digits = time.take("+-") ? time.digitsAhead() : 0;
        int hours = (digits >= fewestDigits && digits <= 2) || digits == 4 ? time.number(2) : -1;
        int minutes = digits == 4 || time.takeBeforeDigit(":") ? time.wholeNumber(2, 2) : 0;
        if (hours < 0 || minutes < 0) {
            return false;
        }
        time.offsetSeconds = minutes > 59 ? Integer.MAX_VALUE : sign * (hours * 3600 + minutes * 60);
        return true;
    }

    /** Go writes both the offset and the name, as in {@code +0200 CEST}. */
    private void skipNameAfterOffset() {
        int before = time.at;
        String name = time.take(" ") ? time.word() : "";
        boolean isName = isAbbreviation(name)
                && ZoneNames.offsetsOf(name) != null
                && (!ZoneNames.isAlsoWord(name) || ZoneNames.standsFor(name, time.offsetSeconds));
        time.at = isName ? time.at : before;
    }

    /** Whether what follows shows that the message has not begun: a bracket, the year, or a level in capitals. */
    private boolean isConfirmed() {
        if (isClosedOff() || time.isAt(time.at, ")") || (time.year == TimeScanner.NO_YEAR && isYearAhead())) {
            return true;
        }
        int before = time.at;
        String next = time.take(" ") ? time.word() : "";
        time.at = before;
        return next.equals(next.toUpperCase(Locale.ROOT)) && isLevel(next);
    }

    private boolean isClosedOff() {
        return time.isAt(time.at, "]\"") || (time.isAt(time.at, " ") && time.isAt(time.at + 1, "["));
    }

    private boolean isYearAhead() {
        return YEAR.matcher(time.textAt(time.at, " 2024 ".length())).lookingAt();
    }

    private static boolean isLevel(String word) {
        return Severity.ofLevel(word.toLowerCase(Locale.ROOT)) != null;
    }
}
