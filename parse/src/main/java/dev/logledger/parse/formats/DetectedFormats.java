package dev.logledger.parse.formats;

import java.io.Serializable;
import java.util.List;

/**
 * The result of format detection on a source's first lines.
 *
 * @param accessLog whether most lines are requests, so that a line of no format is rejected and not read as text
 * @param formats the commonest request format, then the detected formats whose lines resemble truncated longer ones
 * @param width the number of values per line of the commonest format, if the format lets it vary and the source keeps
 *     it constant; else 0
 */
public record DetectedFormats(boolean accessLog, List<String> formats, int width) implements Serializable {
    public static final DetectedFormats UNSEEN = new DetectedFormats(true, List.of(), 0);

    public static DetectedFormats parse(String text) {
        List<String> words = List.of(text.split(" "));
        return new DetectedFormats(
                words.get(0).equals("access"), words.subList(2, words.size()), Integer.parseInt(words.get(1)));
    }

    public boolean hasUsualFormat() {
        return !formats.isEmpty() && !formats.get(0).isEmpty();
    }

    public boolean isUsual(Format format) {
        return formats.indexOf(format.name()) == 0;
    }

    @Override
    public String toString() {
        return ((accessLog ? "access " : "application ") + width + " " + String.join(" ", formats)).strip();
    }
}
