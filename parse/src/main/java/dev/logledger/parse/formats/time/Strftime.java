package dev.logledger.parse.formats.time;

import static java.util.Objects.requireNonNull;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.row.Severity;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A time pattern in the syntax of C's {@code strftime}. {@code %f} is a fraction of a second, and {@code %Q}
 * milliseconds since 1970. Immutable.
 */
public final class Strftime {
    private static final Map<Character, String> SHORTHANDS = Map.of(
            'T',
            "%H:%M:%S",
            'R',
            "%H:%M",
            'r',
            "%I:%M:%S %p",
            'F',
            "%Y-%m-%d",
            'D',
            "%m/%d/%y",
            'c',
            "%a %b %e %H:%M:%S %Y",
            'X',
            "%H:%M:%S",
            'x',
            "%m/%d/%y");
    private static final Map<Character, String> LITERALS = Map.of('n', "\n", 't', "\t", '%', "%");
    private static final Pattern ZONE_ABBREVIATION = Pattern.compile("[A-Z]{2,5}");
    private static final String DIRECTIVES = "YyCGgVmbhBdejaAuwUWHkIlpPMSfsQzZ";

    /** A directive's letter, or 0 and a literal. */
    private record Piece(char directive, byte[] literal) {}

    private final List<Piece> pieces = new ArrayList<>();
    /** A bit for each directive's letter. */
    private final long letters;

    /** @throws IllegalArgumentException naming a directive that is not known */
    public Strftime(String pattern) {
        add(pattern);
        letters = pieces.stream()
                .filter(piece -> piece.directive != 0)
                .mapToLong(piece -> 1L << piece.directive)
                .reduce(0, (one, other) -> one | other);
    }

    /** Whether the pattern has both a date and a time of day, so that it can fill a timestamp. */
    public boolean isComplete() {
        return has("sQ") || (givesDay() && has("HkIl") && has("M"));
    }

    /** Whether the pattern starts like {@code 24/05/12}, which other programs write with the year last. */
    public boolean startsWithShortYear() {
        return pieces.size() > 1 && pieces.get(0).directive == 'y' && pieces.get(1).directive == 0;
    }

    public boolean givesDay() {
        return has("sQ")
                || (has("mbhB") && has("de"))
                || (has("Yy") && (has("j") || (has("UW") && has("aAuw"))))
                || (has("Gg") && has("V") && has("aAuw"));
    }

    /** Whether both patterns have an hour, a day or a fraction, and so are two times and not halves of one. */
    public boolean overlaps(Strftime other) {
        return Stream.of("sHkIl", "sde", "f").anyMatch(group -> has(group) && other.has(group));
    }

    boolean scan(TimeScanner time) {
        Parts parts = new Parts();
        for (Piece piece : pieces) {
            if (!(piece.directive == 0 ? time.takeLoosely(piece.literal) : read(piece.directive, time, parts))) {
                return false;
            }
        }
        parts.applyTo(time);
        if (has("sQ")) {
            // Seconds since 1970 are the same in every zone.
            time.offsetSeconds = 0;
            time.region = null;
        }
        return true;
    }

    private boolean has(String anyOf) {
        long wanted = 0;
        for (int i = 0; i < anyOf.length(); i++) {
            wanted |= 1L << anyOf.charAt(i);
        }
        return (letters & wanted) != 0;
    }

    private void add(String pattern) {
        for (int at = 0; at < pattern.length(); ) {
            int mark = pattern.indexOf('%', at);
            if (mark != at) {
                int end = mark < 0 ? pattern.length() : mark;
                pieces.add(new Piece((char) 0, Bytes.of(pattern.substring(at, end))));
                at = end;
                continue;
            }
            // glibc's flags choose the padding, which reading allows for anyway.
            at += at + 2 < pattern.length() && "-_0^".indexOf(pattern.charAt(at + 1)) >= 0 ? 1 : 0;
            char letter = at + 1 < pattern.length() ? pattern.charAt(at + 1) : ' ';
            if (SHORTHANDS.containsKey(letter)) {
                add(requireNonNull(SHORTHANDS.get(letter)));
            } else if (LITERALS.containsKey(letter)) {
                pieces.add(new Piece((char) 0, Bytes.of(requireNonNull(LITERALS.get(letter)))));
            } else if (DIRECTIVES.indexOf(letter) >= 0) {
                pieces.add(new Piece(letter, new byte[0]));
            } else {
                throw new IllegalArgumentException("%" + letter);
            }
            at += 2;
        }
    }

    private boolean read(char directive, TimeScanner time, Parts parts) {
        if ("deklmHI".indexOf(directive) >= 0) {
            time.take(" ");
        }
        int digits = time.digitsAhead();
        return switch (directive) {
            case 'Y' -> digits >= 4 && (time.year = time.number(4)) >= 0;
            case 'y' -> digits >= 2 && (time.year = (time.number(2) + 31) % 100 + 1969) >= 0;
            case 'G' -> digits >= 4 && (parts.weekYear = time.number(4)) >= 0;
            case 'g' -> digits >= 2 && (parts.weekYear = (time.number(2) + 31) % 100 + 1969) >= 0;
            case 'V' -> (parts.isoWeek = time.number(2)) > 0;
            case 'C' -> digits >= 2 && (parts.century = time.number(2)) >= 0;
            default -> readDay(directive, time, parts, digits);
        };
    }

    private boolean readDay(char directive, TimeScanner time, Parts parts, int digits) {
        return switch (directive) {
            case 'm' -> (time.month = time.number(2)) >= 0;
            case 'b', 'h', 'B' -> (time.month = time.monthName()) >= 0;
            case 'd', 'e' -> (time.day = time.number(2)) >= 0;
            case 'j' -> (parts.dayOfYear = time.number(3)) > 0;
            case 'a', 'A' -> (parts.weekday = time.weekdayName() - 1) >= 0;
            case 'u', 'w' -> (parts.weekday = time.number(1)) >= 0 && parts.weekday <= 7;
            case 'U', 'W' -> parts.setWeek(time.number(2), directive == 'W');
            default -> readClock(directive, time, parts, digits);
        };
    }

    private boolean readClock(char directive, TimeScanner time, Parts parts, int digits) {
        return switch (directive) {
            case 'H', 'k', 'I', 'l' -> (time.hour = time.number(2)) >= 0;
            case 'p', 'P' ->
                (parts.halfOfDay = List.of("AM", "PM").indexOf(time.word().toUpperCase(Locale.ROOT))) >= 0;
            case 'M' -> digits >= 2 && (time.minute = time.number(2)) >= 0;
            case 'S' -> digits >= 2 && (time.second = time.number(2)) >= 0;
            // With nothing between them, %s has read the fraction too.
            case 'f' -> digits > 0 ? (time.nanos = time.fraction()) >= 0 : time.nanos >= 0;
            case 's' -> time.epoch(Math.max(0, digits - 10));
            case 'Q' -> time.epoch(3);
            default -> time.zone.readExpected() || readUnknownZone(time);
        };
    }

    private static boolean readUnknownZone(TimeScanner time) {
        time.possibleOffsets = new int[0];
        String name = time.word();
        return ZONE_ABBREVIATION.matcher(name).matches() && Severity.ofLevel(name.toLowerCase(Locale.ROOT)) == null;
    }

    /** The parts of a time that mean something only together with others. -1 stands for absent. */
    private final class Parts {
        int century = -1;
        int dayOfYear = -1;
        int weekYear = -1;
        int isoWeek = -1;
        /** 0 or 7 is Sunday. */
        int weekday = -1;

        int halfOfDay = -1;
        private int week = -1;
        private boolean weeksStartOnMonday;

        boolean setWeek(int number, boolean fromMonday) {
            week = number;
            weeksStartOnMonday = fromMonday;
            return number >= 0;
        }

        void applyTo(TimeScanner time) {
            if (century >= 0 && time.year >= 0) {
                time.year = century * 100 + time.year % 100;
            }
            if (weekYear >= 0 && time.year < 0) {
                applyWeekYear(time);
            }
            if (halfOfDay >= 0 && time.hour <= 12) {
                time.hour = time.hour % 12 + 12 * halfOfDay;
            }
            if (time.year >= 0 && (dayOfYear > 0 || (week >= 0 && weekday >= 0)) && !has("de")) {
                LocalDate newYear = LocalDate.of(time.year, 1, 1);
                LocalDate date = newYear.plusDays(dayOfYear > 0 ? dayOfYear - 1 : daysIntoYear(newYear));
                time.month = date.getYear() == time.year ? date.getMonthValue() : 0;
                time.day = date.getDayOfMonth();
            }
        }

        /** The ISO week-based year differs from the calendar's in the days around New Year. */
        private void applyWeekYear(TimeScanner time) {
            if (!has("de") && isoWeek > 0 && weekday >= 0) {
                LocalDate date = LocalDate.of(weekYear, 1, 4)
                        .with(DayOfWeek.MONDAY)
                        .plusWeeks(isoWeek - 1L)
                        .plusDays((weekday + 6) % 7);
                time.year = date.getYear();
                time.month = date.getMonthValue();
                time.day = date.getDayOfMonth();
                return;
            }
            time.year = weekYear;
            boolean nearNewYear = (time.month == 12 && time.day >= 29 && time.day <= 31)
                    || (time.month == 1 && time.day >= 1 && time.day <= 3);
            if (nearNewYear
                    && LocalDate.of(weekYear, time.month, time.day).get(IsoFields.WEEK_BASED_YEAR) != weekYear) {
                time.year += time.month == 12 ? -1 : 1;
            }
        }

        /** Week 1 starts on the year's first Sunday, or Monday. */
        private int daysIntoYear(LocalDate newYear) {
            int firstDay = weeksStartOnMonday ? 1 : 0;
            return Math.floorMod(firstDay - newYear.getDayOfWeek().getValue(), 7)
                    + 7 * (week - 1)
                    + Math.floorMod(weekday - firstDay, 7);
        }
    }
}
