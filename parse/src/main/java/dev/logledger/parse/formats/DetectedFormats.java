package dev.logledger.parse.formats;

import java.io.Serializable;
import java.util.List;

/**
 * What a source's opening lines show.
 *
 * @param accessLog whether most are requests, so that a line of no format is a reject and not text
 * @param formats the commonest request format, then those whose lines could pass for cut ones but are not
 * @param width how many values the lines of the commonest format have, if that is steady and could vary; else 0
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
