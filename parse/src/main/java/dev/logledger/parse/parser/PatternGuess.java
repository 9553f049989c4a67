package dev.logledger.parse.parser;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.DetectedFormats;
import dev.logledger.parse.formats.field.Levels;
import dev.logledger.parse.formats.time.Times;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.RecordSink;
import dev.logledger.parse.row.Reject;
import dev.logledger.parse.row.Row;
import dev.logledger.parse.text.LogledgerException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Works out a {@code --pattern} for lines of text whose time was not understood. The pattern quotes only punctuation, so that a summary does not show what the lines say. */
public final class PatternGuess {
    private static final Pattern TIME = Pattern.compile(
            "(?<![\\w.-])(?:(\\d{1,4})([-/.])(?:\\d\\d?|[A-Za-z]{3})\\2(\\d{1,4})([ T_,:-]{1,3}))\\d\\d?:\\d\\d(:\\d\\d)?([.,]\\d{3,9})?( ?[AP]M)?");
    private static final Pattern TOKEN = Pattern.compile("[^\\s\\[\\]()|,;:=\"]+");
    private static final int LONGEST_PREFIX = 200;

    private static final String ANY_TIME = "2000-01-01 00:00:00";

    /** A pattern, and the times that it gives the lines. */
    private record Trial(String pattern, LongSummaryStatistics seconds) {}

    private PatternGuess() {}

    /**
     * Returns a pattern that gives a time to most of the lines. Of several, it takes the one that reads most lines, then the one that keeps
     * their times closest together, and then the one with the day first.
     */
    public static Optional<String> of(List<String> lines) {
        return lines.stream()
                .limit(3)
                .flatMap(PatternGuess::candidates)
                .distinct()
                .map(pattern -> new Trial(pattern, timesBy(pattern, lines)))
                .filter(trial -> trial.seconds.getCount() * 2 > lines.size())
                .min(Comparator.comparingLong((Trial trial) -> -trial.seconds.getCount())
                        .thenComparingLong(trial -> trial.seconds.getMax() - trial.seconds.getMin()))
                .map(Trial::pattern);
    }

    private static Stream<String> candidates(String line) {
        Matcher time = TIME.matcher(line);
        if (!time.find()
                || time.start() > LONGEST_PREFIX
                || line.substring(0, time.start()).matches(".*['%].*")) {
            return Stream.empty();
        }
        List<String> dates = time.group(1).length() == 4
                ? List.of("%Y/%m/%d")
                : time.group(3).length() == 4
                        ? List.of("%d/%m/%Y", "%m/%d/%Y")
                        : List.of("%d/%m/%y", "%m/%d/%y", "%y/%m/%d");
        String clock = (time.group(7) == null ? "%H:%M" : "%I:%M")
                + (time.group(5) == null ? "" : ":%S")
                + (time.group(6) == null ? "" : time.group(6).charAt(0) + "%f")
                + (time.group(7) == null ? "" : " %p");
        int zoneEnd = time.end() + zoneLength(line.substring(time.end()));
        String zone = zoneEnd == time.end() ? "" : line.charAt(time.end()) == ' ' ? " %Z" : "%Z";
        String rest = afterTime(line.substring(zoneEnd));
        boolean namesMonth = Character.isLetter(line.charAt(time.end(2)));
        return dates.stream()
                .filter(date -> !(namesMonth && date.startsWith("%m")))
                .map(date -> namesMonth ? date.replace("%m", "%b") : date)
                .map(date -> prefix(line.substring(0, time.start())) + "%{time:" + date.replace("/", time.group(2))
                        + time.group(4) + clock + zone + "}" + rest);
    }

    /** Returns the length of the zone that starts the text after a clock, or 0. */
    private static int zoneLength(String text) {
        byte[] time = Bytes.of(ANY_TIME + text);
        return text.matches("(?s)[ Z+-].*")
                ? Math.max(0, new Times(ZoneOffset.UTC, Instant.EPOCH).scan(time, 0, time.length) - ANY_TIME.length())
                : 0;
    }

    private static String prefix(String text) {
        int[] count = {0};
        return TOKEN.matcher(text)
                .replaceAll(token -> token.group().equals("-")
                        ? "-"
                        : Levels.isName(token.group()) ? "%{level}" : "%{field" + ++count[0] + "}");
    }

    private static String afterTime(String text) {
        Matcher level = Pattern.compile("([\\s\\[\\]|:,-]*+)(?:([A-Za-z]++)([]\\s|:-]++))?")
                .matcher(text);
        return level.lookingAt() && level.group(2) != null && Levels.isName(level.group(2))
                ? level.group(1) + "%{level}" + level.group(3) + "%{message}"
                : text.replaceFirst("(?s)[^]\\s|:,].*", "") + "%{message}";
    }

    private static LongSummaryStatistics timesBy(String pattern, List<String> lines) {
        LongSummaryStatistics seconds = new LongSummaryStatistics();
        ReadOptions options;
        try {
            options = ReadOptions.NONE.withPattern(pattern);
        } catch (LogledgerException notAPattern) {
            return seconds;
        }
        ChunkParser parser = new ChunkParser(new ParseSetup(options, DetectedFormats.UNSEEN, ""), Instant.now());
        RecordSink sink = new RecordSink() {
            @Override
            public void row(Row row, long end) {
                if (row.has(Column.TIMESTAMP)) {
                    seconds.accept(row.epochSecond());
                }
            }

            @Override
            public void reject(Reject reject, long end) {}

            @Override
            public void skip(long end) {}
        };
        lines.forEach(line -> parser.parseAlone(Bytes.of(line), 1, 0, sink));
        return seconds;
    }
}
