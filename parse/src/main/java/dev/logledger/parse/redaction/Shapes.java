package dev.logledger.parse.redaction;

import dev.logledger.parse.bytes.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;

/** Finds the secrets that have a {@link Shape}. Thread-safe. */
final class Shapes {
    /** A trigger has the byte before an opening, and this many from the opening's start. */
    private static final int TRIGGER_BYTES = TriggerTable.WINDOW - 1;

    private record Opening(byte[] text, Shape shape) {}

    private final Opening[][] byFirstByte = new Opening[256][0];
    private final List<List<String>> triggers = new ArrayList<>();

    Shapes(List<Shape> shapes) {
        for (Shape shape : shapes) {
            for (String opening : shape.openings()) {
                int first = opening.charAt(0);
                byFirstByte[first] = Arrays.copyOf(byFirstByte[first], byFirstByte[first].length + 1);
                byFirstByte[first][byFirstByte[first].length - 1] = new Opening(Bytes.of(opening), shape);
                List<String> trigger = new ArrayList<>(List.of(TriggerTable.NO_LETTER_OR_DIGIT));
                for (int i = 0; i < TRIGGER_BYTES; i++) {
                    trigger.add(i < opening.length() ? opening.substring(i, i + 1) : TriggerTable.ANY);
                }
                triggers.add(trigger);
            }
        }
    }

    List<List<String>> triggers() {
        return triggers;
    }

    void find(Layer text, Findings findings) {
        String line = null;
        int covered = text.from;
        for (int at = nextCandidate(text, text.from);
                at + TRIGGER_BYTES <= text.to;
                at = nextCandidate(text, Math.max(covered, at + 1))) {
            if (Bytes.isLetter(text.at(at - 1)) || Bytes.isDigit(text.at(at - 1))) {
                continue;
            }
            for (Opening opening : byFirstByte[text.at(at)]) {
                if (Bytes.startsWith(text.bytes, at, text.to, opening.text)) {
                    line = line != null ? line : text.slice(text.from, text.to);
                    covered = Math.max(covered, findAt(at, opening, line, text, findings));
                }
            }
        }
    }

    private static int nextCandidate(Layer text, int from) {
        return text.next(Trigger.OPENING, from + TRIGGER_BYTES - 1) - (TRIGGER_BYTES - 1);
    }

    /** Returns the end of the secret, or its opening's position if there is none. */
    private static int findAt(int at, Opening opening, String line, Layer text, Findings findings) {
        Matcher rest = opening.shape
                .rest()
                .matcher(line)
                .region(at + opening.text.length - text.from, line.length())
                .useTransparentBounds(true);
        if (!rest.lookingAt() || !opening.shape.confirms().test(rest.group(rest.groupCount()))) {
            return at;
        }
        int end = text.from + rest.end(rest.groupCount());
        findings.add(text, rest.groupCount() == 0 ? at : text.from + rest.start(1), end, List.of(opening.shape.name()));
        return end;
    }
}
