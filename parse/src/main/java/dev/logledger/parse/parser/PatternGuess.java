package dev.logledger.parse.parser;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.DetectedFormats;
import dev.logledger.parse.formats.field.Levels;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.row.Tally;
import dev.logledger.parse.text.LogledgerException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Works out a {@code --pattern} for lines of text whose time was not understood. It holds none of their words. */
public final class PatternGuess {
    private static final Pattern TIME = Pattern.compile(
            "(?<![\\w.-])(?:(\\d{1,4})([-/.])\\d\\d?\\2(\\d{1,4})([ T_,:-]{1,3}))\\d\\d?:\\d\\d(:\\d\\d)?([.,]\\d{3,9})?( ?[AP]M)?");
    private static final Pattern TOKEN = Pattern.compile("[^\\s\\[\\]()|,;:=\"]+");
    private static final int LONGEST_PREFIX = 200;

    private PatternGuess() {}

    /** Returns a pattern that gives a time to most of the lines. Where the day and month could be either way, the day is first. */
    public static Optional<String> of(List<String> lines) {
        return lines.stream()
                .limit(3)
                .flatMap(PatternGuess::candidates)
                .distinct()
                .filter(pattern -> timed(pattern, lines) * 2 > lines.size())
                .findFirst();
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
        String rest = afterTime(line.substring(time.end()));
        return dates.stream()
                .map(date -> prefix(line.substring(0, time.start())) + "%{time:" + date.replace("/", time.group(2))
                        + time.group(4) + clock + "}" + rest);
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

    private static long timed(String pattern, List<String> lines) {
        ReadOptions options;
        try {
            options = ReadOptions.NONE.withPattern(pattern);
        } catch (LogledgerException notAPattern) {
            return 0;
        }
        ChunkParser parser = new ChunkParser(new ParseSetup(options, DetectedFormats.UNSEEN, ""), Instant.now());
        Tally tally = new Tally();
        lines.forEach(line -> parser.parseAlone(Bytes.of(line), 1, 0, tally));
        return tally.rows() - tally.untimed();
    }
}
