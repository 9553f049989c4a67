package dev.logledger.parse.formats.time;

import java.io.Serializable;
import java.time.LocalDate;
import java.time.MonthDay;
import java.time.Year;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * For a source whose times have no year: the latest date that each stretch of its lines can have. It is empty wherever
 * the file's modification time gives the same years.
 *
 * @param steps in the order of their lines
 */
public record YearSteps(List<Step> steps) implements Serializable {
    public static final YearSteps NONE = new YearSteps(List.of());

    /** A date that falls back by more than this many days is in the next year. Rotations joined in the wrong order fall back less. */
    private static final int LONGEST_STEP_BACK = 62;

    /** A step forward of this many days is from 1 January to the end of December: a line of the old year that was written late. */
    private static final int STEP_TO_OLD_YEAR = 364;

    /** From this day of the year on, a step to January is taken for New Year, and not for a clock that was reset. */
    private static final int LAST_WEEK_OF_YEAR = 360;

    /** After a clock that was reset, the log goes on within this many days of where it was. */
    private static final int LONGEST_OUTAGE = 7;

    /** Lines after the last one seen may be this much later. The other two months of a year allow for {@link #LONGEST_STEP_BACK}. */
    private static final int MONTHS_AHEAD = 10;

    private static final int MOST_STEPS = 100;
    private static final int LEAP_YEAR = 2024;

    /** @param latest null to go by the modification time */
    public record Step(long lineNo, @Nullable LocalDate latest) implements Serializable {}

    /** A line, and the day that it gives. */
    public record Dated(long lineNo, MonthDay day) {
        private int dayOfYear() {
            return day.atYear(LEAP_YEAR).getDayOfYear();
        }
    }

    /**
     * Works out the years from the order of the lines.
     *
     * @param lines those at which the date changes
     * @param lastLine the last line that was looked at
     * @param latest the latest date that the modification time allows
     * @param named the date in the file's name, or null
     */
    public static YearSteps of(List<Dated> lines, long lastLine, LocalDate latest, @Nullable LocalDate named) {
        int[] years = yearsSinceFirst(lines);
        MonthDay first = lines.get(0).day;
        MonthDay last = lines.get(lines.size() - 1).day;
        // A file is named either for the day that it starts on, or for the day on which it was rotated.
        boolean isNamedForStart = named != null
                && Math.abs(first.atYear(Times.yearOf(first, named.plusDays(1))).toEpochDay() - named.toEpochDay())
                        <= 1;
        int firstYear = named != null && isNamedForStart
                ? Times.yearOf(first, named.plusDays(1))
                : Times.yearOf(last, named != null ? named.plusMonths(1) : latest) - years[years.length - 1];
        int leapDay = lines.stream().map(Dated::day).toList().indexOf(MonthDay.of(2, 29));
        while (leapDay >= 0 && !Year.isLeap(firstYear + years[leapDay])) {
            firstYear--;
        }
        List<Step> steps = new ArrayList<>();
        boolean differs = false;
        for (int i = 0; i < years.length; i++) {
            differs |= firstYear + years[i] != Times.yearOf(lines.get(i).day, latest);
            if (i == 0 || years[i] != years[i - 1]) {
                steps.add(new Step(i == 0 ? 1 : lines.get(i).lineNo, LocalDate.of(firstYear + years[i], 12, 31)));
            }
        }
        int lastYear = firstYear + years[years.length - 1];
        steps.add(new Step(
                lastLine + 1,
                lastYear == Times.yearOf(last, latest)
                        ? null
                        : last.atYear(lastYear).plusMonths(MONTHS_AHEAD)));
        return differs && steps.size() <= MOST_STEPS ? new YearSteps(List.copyOf(steps)) : NONE;
    }

    public static YearSteps parse(String text) {
        return new YearSteps(Stream.of(text.split(","))
                .filter(step -> !step.isEmpty())
                .map(step -> step.split(":", -1))
                .map(parts -> new Step(Long.parseLong(parts[0]), parts[1].isEmpty() ? null : LocalDate.parse(parts[1])))
                .toList());
    }

    /** Returns the latest date that a line can have, or null to go by the modification time. */
    public @Nullable LocalDate latestAt(long lineNo) {
        LocalDate latest = null;
        for (int i = 0; i < steps.size() && steps.get(i).lineNo <= lineNo; i++) {
            latest = steps.get(i).latest;
        }
        return latest;
    }

    @Override
    public String toString() {
        return steps.stream()
                .map(step -> step.lineNo + ":" + Objects.toString(step.latest, ""))
                .collect(Collectors.joining(","));
    }

    private static int[] yearsSinceFirst(List<Dated> lines) {
        int[] years = new int[lines.size()];
        int year = 0;
        int before = lines.get(0).dayOfYear();
        for (int i = 1; i < years.length; i++) {
            int day = lines.get(i).dayOfYear();
            int next = i + 1 < years.length ? lines.get(i + 1).dayOfYear() : -1;
            boolean isLateFromLastYear = day - before >= STEP_TO_OLD_YEAR;
            // A machine without a clock writes a few lines of 1 January at each boot, and then goes on where it was.
            boolean isWrongClock = next >= before && next <= before + LONGEST_OUTAGE && before < LAST_WEEK_OF_YEAR;
            if (before - day > LONGEST_STEP_BACK && !isWrongClock) {
                year++;
            }
            years[i] = isLateFromLastYear ? year - 1 : year;
            before = isLateFromLastYear || (before - day > LONGEST_STEP_BACK && isWrongClock) ? before : day;
        }
        return years;
    }
}
