package dev.logledger.parse.redaction;

import dev.logledger.parse.bytes.Bytes;
import java.util.List;
import java.util.stream.Stream;

/** Takes a terminal's colour codes out of a text, as the parser does later, so that none parts a name from its value. */
final class Colours {
    static final int ESCAPE = 0x1b;

    /** The ways to write the escape character after a backslash. */
    private static final List<byte[]> SPELLINGS =
            Stream.of("u001b", "u001B", "x1b", "x1B", "033").map(Bytes::of).toList();

    private Colours() {}

    /** Returns the layer itself if it has no code. */
    static Layer removeFrom(Layer below) {
        Layer layer = null;
        int copied = below.from;
        for (int bracket = Bytes.indexOf(below.bytes, below.from, below.to, '[');
                bracket < below.to;
                bracket = Bytes.indexOf(below.bytes, bracket + 1, below.to, '[')) {
            int end = codeEnd(below, bracket);
            int start = end < 0 ? -1 : codeStart(below, bracket);
            if (start >= copied) {
                layer = layer != null ? layer : Layer.derived(below.to - below.from, false);
                copy(below, copied, start, layer);
                copied = end;
            }
        }
        if (layer == null) {
            return below;
        }
        copy(below, copied, below.to, layer);
        return layer;
    }

    /** Returns the end of the numbers and the letter that follow a code's bracket, or -1. */
    private static int codeEnd(Layer text, int bracket) {
        int at = bracket + 1;
        while (Bytes.isDigit(text.at(at)) || text.at(at) == ';') {
            at++;
        }
        return text.at(at) == 'm' || text.at(at) == 'K' ? at + 1 : -1;
    }

    /** Returns the start of the escape character before a bracket, or -1. Each JSON around it doubles its backslashes. */
    private static int codeStart(Layer text, int bracket) {
        if (text.at(bracket - 1) == ESCAPE) {
            return bracket - 1;
        }
        for (byte[] spelling : SPELLINGS) {
            int start = bracket - spelling.length;
            if (text.at(start - 1) == '\\' && Bytes.startsWith(text.bytes, start, bracket, spelling)) {
                while (text.at(start - 1) == '\\') {
                    start--;
                }
                return start;
            }
        }
        return -1;
    }

    private static void copy(Layer below, int from, int to, Layer layer) {
        for (int at = from; at < to; at++) {
            layer.append(below.bytes[at], below, at, at + 1);
        }
    }
}
