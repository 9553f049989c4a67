package dev.logledger.parse.redaction;

import dev.logledger.parse.bytes.Bytes;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The ways in which text is escaped to go inside other text. */
enum Unescaping {
    /** JSON's escapes, and the {@code \xHH} of web servers. */
    BACKSLASH('\\'),
    PERCENT('%'),
    /** CSV's two quotes for one. */
    DOUBLED_QUOTE('"');

    private static final String LETTERS = "\"\\/'nrt";
    private static final String ESCAPED = "\"\\/'\n\r\t";

    private final int mark;

    Unescaping(int mark) {
        this.mark = mark;
    }

    /** Returns the layer with this escaping undone, or null if it has none. */
    @Nullable
    Layer undo(Layer below) {
        int first = Bytes.indexOf(below.bytes, below.from, below.to, mark);
        while (first < below.to && lengthAt(below, first) == 1) {
            first = Bytes.indexOf(below.bytes, first + 1, below.to, mark);
        }
        if (first == below.to) {
            return null;
        }
        Layer layer = Layer.derived(below.to - below.from, true);
        for (int at = below.from; at < below.to; ) {
            int length = at < first || below.bytes[at] != mark ? 1 : lengthAt(below, at);
            int value = length == 1 ? below.bytes[at] : valueAt(below, at, length);
            if (length == "\\u00e9".length() && value > 0x7f) {
                for (byte part : Bytes.of(Character.toString(value))) {
                    layer.append(part, below, at, at + length);
                }
            } else {
                layer.append(value, below, at, at + length);
            }
            at += length;
        }
        return layer;
    }

    /** Returns the length of the escape that starts with the mark at {@code at}, or 1 if it is none. */
    int lengthAt(Layer layer, int at) {
        int next = layer.at(at + 1);
        return switch (this) {
            case PERCENT -> hex(layer, at + 1, 2) >= 0 ? 3 : 1;
            case DOUBLED_QUOTE -> next == '"' ? 2 : 1;
            case BACKSLASH ->
                next == 'x' && hex(layer, at + 2, 2) >= 0
                        ? 4
                        : next == 'u' && hex(layer, at + 2, 4) >= 0 ? 6 : LETTERS.indexOf(next) >= 0 ? 2 : 1;
        };
    }

    int valueAt(Layer layer, int at, int length) {
        return length == 2
                ? ESCAPED.charAt(LETTERS.indexOf(layer.at(at + 1)))
                : this == PERCENT ? hex(layer, at + 1, 2) : hex(layer, at + 2, length - 2);
    }

    private static int hex(Layer layer, int from, int digits) {
        int value = 0;
        for (int at = from; at < from + digits && value >= 0; at++) {
            value = layer.at(at) >= 0 && HexFormat.isHexDigit(layer.at(at))
                    ? value << 4 | HexFormat.fromHexDigit(layer.at(at))
                    : -1;
        }
        return value;
    }
}
