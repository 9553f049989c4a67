package dev.logledger.parse.formats;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/**
 * The result of format detection on a source's first lines.
 *
 * @param accessLog whether most lines are requests, so that a line of no format is rejected and not read as text
 * @param formats the commonest request format or "", then the other patterns that were seen, and the layouts that were
 *     seen and whose lines resemble truncated longer ones
 * @param width the number of values per line of the commonest format, if the format lets it vary and the source keeps
 *     it constant; else 0
 */
public record DetectedFormats(boolean accessLog, List<String> formats, int width, SourceTraits traits)
        implements Serializable {
    /** Among the formats while the first lines are surveyed. */
    public static final String ANY_FORMAT = "*";

    public static final DetectedFormats UNSEEN = new DetectedFormats(true, List.of(), 0, SourceTraits.NONE);

    public static DetectedFormats parse(String text) {
        List<String> words = List.of(text.split(" "));
        return new DetectedFormats(
                words.get(0).startsWith("access"),
                words.subList(2, words.size()),
                Integer.parseInt(words.get(1)),
                SourceTraits.parse(words.get(0).replaceFirst("^[a-z]+", "")));
    }

    public DetectedFormats with(SourceTraits others) {
        return new DetectedFormats(accessLog, formats, width, others);
    }

    public DetectedFormats withOrphanLines(List<Long> lines) {
        return with(traits.withOrphanLines(lines));
    }

    /** Returns this result, with the kind of log that the user's formats make it, if they do. */
    public DetectedFormats withAccessLog(Optional<Boolean> given) {
        return new DetectedFormats(given.orElse(accessLog), formats, width, traits);
    }

    /** Whether lines such as a stack trace's continue the entry before them. */
    public boolean joinsTraces() {
        return (!accessLog || traits.holding() == SourceTraits.Holding.SOME_ENTRIES)
                && traits.header().isEmpty();
    }

    /** Whether the log is one of requests alone, which it is then expected to stay after a rotation. */
    public boolean holdsOnlyRequests() {
        return accessLog
                && (traits.holding() == SourceTraits.Holding.REQUESTS_STOPPED
                        || (hasUsualFormat() && traits.holding() == SourceTraits.Holding.NO_ENTRIES));
    }

    /** Whether the lines that were parsed under {@code earlier} can stay as they are. */
    public boolean parsesLike(DetectedFormats earlier) {
        boolean sameDrift = (traits.holding() == SourceTraits.Holding.REQUESTS_STOPPED)
                == (earlier.traits.holding() == SourceTraits.Holding.REQUESTS_STOPPED);
        return sameDrift
                && joinsTraces() == earlier.joinsTraces()
                && with(traits.with(earlier.traits.holding(), earlier.traits.localTimes()))
                        .equals(earlier);
    }

    public boolean hasUsualFormat() {
        return !formats.isEmpty() && !formats.get(0).isEmpty();
    }

    public boolean has(Format format) {
        return formats.contains(format.name());
    }

    /** Whether the source's first lines are being parsed to detect its formats. */
    public boolean isSurvey() {
        return formats.contains(ANY_FORMAT);
    }

    public boolean isUsual(Format format) {
        return formats.indexOf(format.name()) == 0;
    }

    @Override
    public String toString() {
        return ((accessLog ? "access" : "application") + traits + " " + width + " " + String.join(" ", formats))
                .strip();
    }
}
