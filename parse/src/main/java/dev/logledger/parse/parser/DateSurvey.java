package dev.logledger.parse.parser;

import dev.logledger.parse.chunks.Chunk;
import dev.logledger.parse.chunks.Lines;
import dev.logledger.parse.formats.DetectedFormats;
import dev.logledger.parse.formats.SourceTraits;
import dev.logledger.parse.formats.time.DateOrder;
import dev.logledger.parse.formats.time.Times;
import dev.logledger.parse.formats.time.YearSteps;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.RecordSink;
import dev.logledger.parse.row.Reject;
import dev.logledger.parse.row.Remark;
import dev.logledger.parse.row.Row;
import java.time.Instant;
import java.time.LocalDate;
import java.time.MonthDay;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Settles what single lines leave open, from a source's other lines and its name: the year, and the order of day and month. */
final class DateSurvey implements RecordSink {
    /** Late in a leap year, so that every day without a year is a real one. */
    private static final Instant LEAP_YEAR = Instant.parse("2024-12-30T00:00:00Z");

    /** A date is mostly at the start of its line, so a line that starts like the one before is seldom parsed. */
    private static final int COMPARED_BYTES = 10;

    private static final int MOST_LINES_UNPARSED = 64;

    private final List<YearSteps.Dated> dates = new ArrayList<>();
    private @Nullable LocalDate firstDate;
    private boolean showsDayFirst;
    private boolean showsMonthFirst;
    private boolean needsOrder;

    private DateSurvey() {}

    static SourceTraits of(Chunk start, ReadOptions options, DetectedFormats detected, SourceHints hints) {
        DateSurvey survey = new DateSurvey();
        DetectedFormats dayFirst = detected.with(detected.traits().withDates(DateOrder.DAY_FIRST, YearSteps.NONE));
        ChunkParser parser = new ChunkParser(new ParseSetup(options, dayFirst, ZoneOffset.UTC, ""), LEAP_YEAR);
        byte[] bytes = start.bytes();
        byte[] before = {};
        for (Lines lines = new Lines(start); lines.advance(); ) {
            int compared = Math.min(lines.end(), lines.start() + COMPARED_BYTES);
            if (!Arrays.equals(bytes, lines.start(), compared, before, 0, before.length)
                    || lines.number() % MOST_LINES_UNPARSED == 0
                    || lines.number() == start.lines()) {
                before = Arrays.copyOfRange(bytes, lines.start(), compared);
                parser.parseAlone(Arrays.copyOfRange(bytes, lines.start(), lines.end()), lines.number(), 0, survey);
            }
        }
        return detected.traits()
                .withDates(
                        survey.order(hints),
                        survey.dates.isEmpty()
                                ? YearSteps.NONE
                                : YearSteps.of(
                                        survey.dates,
                                        start.lines(),
                                        Times.latestDate(hints.modifiedAt()),
                                        hints.dateInName()));
    }

    @Override
    public void row(Row row, long end) {
        showsDayFirst |= row.has(Remark.DAY_FIRST);
        showsMonthFirst |= row.has(Remark.MONTH_FIRST);
        needsOrder |= row.has(Remark.EITHER_ORDER);
        if (row.has(Column.TIMESTAMP)) {
            LocalDate date = LocalDate.ofInstant(Instant.ofEpochSecond(row.epochSecond()), ZoneOffset.UTC);
            firstDate = firstDate == null ? date : firstDate;
            if (row.has(Remark.YEAR_ASSUMED)
                    && (dates.isEmpty() || !dates.get(dates.size() - 1).day().equals(MonthDay.from(date)))) {
                dates.add(new YearSteps.Dated(row.integer(Column.LINE_NO), MonthDay.from(date)));
            }
        }
    }

    @Override
    public void reject(Reject reject, long end) {}

    @Override
    public void skip(long end) {}

    private DateOrder order(SourceHints hints) {
        if (showsDayFirst || showsMonthFirst) {
            return showsDayFirst == showsMonthFirst
                    ? DateOrder.UNKNOWN
                    : showsDayFirst ? DateOrder.DAY_FIRST : DateOrder.MONTH_FIRST;
        }
        LocalDate named = hints.dateInName();
        if (named != null && firstDate != null && dates.isEmpty() && firstDate.getDayOfMonth() <= 12) {
            boolean asRead = isNear(firstDate, named);
            if (asRead
                    != isNear(
                            LocalDate.of(firstDate.getYear(), firstDate.getDayOfMonth(), firstDate.getMonthValue()),
                            named)) {
                return asRead ? DateOrder.DAY_FIRST : DateOrder.MONTH_FIRST;
            }
        }
        DateOrder before = hints.before() == null
                ? DateOrder.UNKNOWN
                : hints.before().traits().dateOrder();
        return before.isKnown() ? before : needsOrder ? DateOrder.AWAITED : DateOrder.UNKNOWN;
    }

    private static boolean isNear(LocalDate one, LocalDate other) {
        return Math.abs(one.toEpochDay() - other.toEpochDay()) <= 1;
    }
}
